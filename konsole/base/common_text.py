"""Text that payloads and headers often hold. Compression refers to it in place of storing it again.

Stored rows cannot be read without exactly these bytes, so they must never change. A better text needs a new `MARK` in
`compression.py`, beside this one.
"""

_HEADERS = (
    b'["Strict-Transport-Security","max-age=31536000; includeSubDomains; preload"],["X-Frame-Options","SAMEORIGIN"],'
    b'["X-Content-Type-Options","nosniff"],["X-XSS-Protection","1; mode=block"],["Access-Control-Allow-Origin","*"],'
    b'["Referrer-Policy","strict-origin-when-cross-origin"],["Content-Security-Policy","default-src \'self\'"],'
    b'["Set-Cookie","PHPSESSID=; expires=; Max-Age=; path=/; secure; HttpOnly; SameSite=Lax"],["Pragma","no-cache"],'
    b'["Expires","Thu, 19 Nov 1981 08:52:00 GMT"],["Cache-Control","no-store, no-cache, must-revalidate, max-age=0"],'
    b'["Server","cloudflare"],["cf-cache-status","DYNAMIC"],["CF-RAY","-CDG"],["alt-svc","h3=\\":443\\"; ma=86400"],'
    b'["X-Powered-By","Express"],["X-Powered-By","PHP/8."],["ETag","W/\\""],["Keep-Alive","timeout=5, max=100"],'
    b'["Server","Apache/2.4."],["Server","nginx/1. (Ubuntu)"],["Vary","Accept-Encoding"],["X-Request-Id",""],'
    b'["Transfer-Encoding","chunked"],["Connection","keep-alive"],["Cache-Control","no-cache, private"],'
    b'["content-type","text/plain; charset=utf-8"],["content-length",""],["date",""],["server",""],'
    b'["Content-Type","text/html; charset=UTF-8"],["Content-Length","2"],["Date","Mon, 01 Jan 2027 00:00:00 GMT"]]]\n'
    b'{"received":true}{"success":true,"message":"OK"}{"status":"ok"}{"error":"Internal Server Error"}'
    b'<!DOCTYPE html><html lang="en"><head><meta charset="utf-8"><title></title></head><body><h1></h1></body></html>'
    b'["X-Konsole-Provider-Id",""],["X-Konsole-Signature",""],["X-Qvard-Delivery-Id",""],["X-Qvard-Signature",""],'
    b'[[["Content-Type","application/json"],["User-Agent","Konsole"],["Accept","*/*"],["Accept-Encoding","identity"],'
    b'["X-Wajub-Delivery-Id","whd_"],["webhook-id","evt_"],["webhook-timestamp","1"],["webhook-signature","v1,="],'
    b'["X-Wajub-Timestamp","1"],["X-Wajub-Signature","v1="]],[["Server","'
)
_PAYLOADS = (
    b'"object":"payment_intent","object":"charge","amount_received":0,"amount_refunded":0,"amount_captured":0,'
    b'"balance_transaction":"txn_","statement_descriptor":null,"client_reference_id":null,"subscription":null,'
    b'"invoice":null,"receipt_email":null,"receipt_number":null,"captured":true,"paid":true,"refunded":false,'
    b'"failure_code":null,"failure_message":null,"failure_reason":"insufficient_funds","reason":"requested_by_customer",'
    b'"payment_method_details":{"card":{"brand":"visa","last4":"","exp_month":1,"exp_year":202,"funding":"credit",'
    b'"fingerprint":"","network":"mastercard"},"type":"card"},"risk_level":"normal","risk_score":0,"authorization":'
    b'"ip_address":"","user_agent":"Mozilla/5.0 (","locale":"fr","source":"checkout","session_id":"","mode":"live",'
    b'"merchant":{"id":"","merchant_id":"","account_id":"","user_id":"","customer_id":"","product_id":"","order_id":"",'
    b'"billing_details":{"billing_address":{"shipping_address":{"shipping":{"first_name":"","last_name":"","street":"",'
    b'"address":{"line1":"","line2":null,"city":"","state":null,"postal_code":"","country":"CM"},"phone_number":"+",'
    b'"line_items":[{"items":[{"sku":"","name":"","quantity":1,"unit_price":0},{"price":0,"unit_amount":0}],"total":0,'
    b'"subtotal":0,"tax":0,"discount":0,"fees":0,"net_amount":0,"currency":"USD","currency":"EUR","currency":"XOF",'
    b'"payment_method":{"type":"mobile_money","provider":"orange","operator":"mtn","transaction_id":"bank_transfer"},'
    b'"callback_url":"https://www.","return_url":"https://","receipt_url":"https://pay.","status":"pending",'
    b'"expires_at":"","completed_at":"","paid_at":"","updated_at":"","created_at":"2027-01-01T00:00:00Z",'
    b'"customer":{"id":"cus_","name":"","email":"@gmail.com","phone":"+237"},"description":"Order ","metadata":{"'
    b'refund.succeeded","payout.succeeded","payment.processing","payment.completed","payment.failed","status":"failed",'
    b'{"id":"evt_","event":"payment.succeeded","type":"payment.succeeded","data":{"id":"pay_","reference":"",'
    b'"amount":1000,"fee":0,"currency":"XAF","status":"succeeded","channel":"mobile_money","livemode":false,'
    b'"}},"livemode":true,"pending_webhooks":1,"api_version":"2027-01-01","request":{"id":null,"idempotency_key":"idem_'
    b'"},"created":"2027-01-01T00:00:00.000+00:00"}'
)
COMMON_TEXT = _HEADERS + _PAYLOADS

"""An API client with the steps that most tests begin with."""

import re
import time

import httpx

PASSWORD = "correct horse battery"
LOOPBACK = ["127.0.0.0/8", "::1/128"]


def eventually(check, timeout=20):
    """Wait for another process or thread. Returns the first true value of `check`."""
    deadline = time.monotonic() + timeout
    while not (value := check()):
        assert time.monotonic() < deadline, f"still {value!r} after {timeout} s"
        time.sleep(0.02)
    return value


def ok(response, status=None):
    """The JSON of an answer that must be a success."""
    assert response.status_code == status if status else response.is_success, f"{response.status_code} {response.text}"
    return response.json()


def refused(response, status):
    """The message of an answer that must be this error."""
    assert response.status_code == status, f"{response.status_code} {response.text}"
    assert set(response.json()) == {"message", "error_code", "errors"}
    return response.json()["message"]


class Api(httpx.Client):
    """Paths are relative to /api/v1."""

    def __init__(self, url, key, account="acme", transport=None):
        self.key = key
        headers = {"Authorization": key, **({"Konsole-Account": account} if account else {})}
        plain = {"verify": False, "trust_env": False, "timeout": 30}
        super().__init__(base_url=f"{url}/api/v1", headers=headers, transport=transport, **plain)

    def build_request(self, *arguments, **options):
        """An empty Konsole-Account takes the client's own away."""
        request = super().build_request(*arguments, **options)
        if request.headers.get("Konsole-Account") == "":
            del request.headers["Konsole-Account"]
        return request

    def add_account(self, id="acme", plan="unlimited", **fields):
        body = {"id": id, "plan": plan, "allowed_networks": LOOPBACK, **fields}
        return ok(self.post("/accounts", json=body, headers={"Konsole-Account": ""}), 201)["account"]

    def change_account(self, id="acme", **fields):
        return ok(self.put(f"/accounts/{id}", json=fields, headers={"Konsole-Account": id}))["account"]

    def add_profile(self, id="quick", **fields):
        """By default three attempts, a moment apart."""
        body = {"id": id, "first_wait": 0.05, "jitter": 0, "max_attempts": 3, **fields}
        return ok(self.post("/profiles", json=body), 201)["profile"]["id"]

    def add_endpoint(self, url, account=None, **fields):
        answer = self.post("/webhooks", json={"url": url, **fields}, headers=_for(account))
        return ok(answer, 201)["endpoint"]

    def change_endpoint(self, endpoint, **fields):
        return ok(self.put(f"/webhooks/{endpoint['id']}", json=fields, headers=_for(endpoint["account"])))["endpoint"]

    def publish(self, event="payment.succeeded", data=None, account=None, **fields):
        body = {"event": event, "data": {"reference": "A-1042"} if data is None else data, **fields}
        return ok(self.post("/events", json=body, headers=_for(account)), 202)["event"]

    def publish_many(self, count, event="payment.succeeded", account=None):
        events = [{"event": event, "data": {"reference": f"A-{number}"}} for number in range(count)]
        answer = self.post("/events/batch", json={"events": events}, headers=_for(account))
        return [item["id"] for item in ok(answer, 202)["items"]]

    def everything(self, path, account=None, **filters):
        items, cursor = [], ""
        while cursor is not None:
            page = ok(self.get(path, params={"per_page": 100, "cursor": cursor, **filters}, headers=_for(account)))
            items += page["items"]
            cursor = page["meta"]["next_cursor"]
        return items

    def deliveries(self, account=None, **filters):
        return self.everything("/deliveries", account, **filters)

    def delivery(self, **filters):
        """The one delivery that matches, with its attempts."""
        (found,) = self.deliveries(**filters)
        return ok(self.get(f"/deliveries/{found['id']}", headers=_for(found["account"])))["delivery"]

    def replay(self, deliveries, **fields):
        body = {"ids": [one["id"] for one in deliveries], **fields}
        return self.post("/deliveries/replay", json=body, headers={"Konsole-Account": ""})

    def portal_link(self, account="acme", **fields):
        return ok(self.post(f"/accounts/{account}/portal", json=fields, headers=_for(account)), 201)["portal"]["url"]

    def quota(self, account=None):
        return ok(self.get("/quota", headers=_for(account)))["quota"]


def _for(account):
    return {"Konsole-Account": account} if account else {}


class Console(httpx.Client):
    """The console over plain HTTP, for what needs no browser. It sends the CSRF token of the last page it saw."""

    # The path under which a portal's pages are.
    root = ""

    def __init__(self, url, transport=None):
        hooks = {"response": [self._note_token]}
        super().__init__(base_url=url, transport=transport, event_hooks=hooks, verify=False, trust_env=False)

    def _note_token(self, response):
        if "text/html" in response.headers.get("content-type", ""):
            response.read()
            if token := re.search(r'name="csrf_token" value="([^"]+)"', response.text):
                self.headers["X-CSRFToken"] = token[1]

    def enter(self, link):
        """Open a portal link as its page's script does. From then on, paths are relative to that portal."""
        address, _, token = link.partition("#")
        self.base_url = address.removesuffix("/enter")
        self.root = self.base_url.path.rstrip("/")
        return self.post("/enter", data={"token": token}, follow_redirects=True)

    def sign_in(self, email, password=PASSWORD):
        self.get("/login")
        return self.post("/login", data={"email": email, "password": password}, follow_redirects=True)

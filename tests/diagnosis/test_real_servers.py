"""Answers from a real PHP and a real nginx, each started on loopback."""

from tests.support.programs import needs, start
from tests.support.server import free_port

SCRIPTS = {
    "<?php echo 'OK';": ("succeeded", None, None),
    "<?php echo file_get_contents('php://input');": ("succeeded", None, None),
    "<?php header('Content-Length: 2'); echo 'OK, and more';": ("succeeded", None, None),
    "<?php header('Content-Length: 500'); echo 'OK';": ("succeeded", None, None),
    "<?php http_response_code(204); echo 'OK';": ("succeeded", None, None),
    "<?php mark_as_paid();": ("succeeded", None, "crash"),
    "<?php if (true) {": ("succeeded", None, "crash"),
    "<?php http_response_code(400); echo 'Signature invalide';": ("retrying", "signature", None),
}
NGINX = """
daemon off; master_process off; pid nginx.pid; events {}
http {
  access_log off;
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
  server {
    listen 127.0.0.1:%d;
    location /password { auth_basic "Staging"; auth_basic_user_file /dev/null; }
    location /static { return 405; }
    location /ok { return 204; }
  }
}
"""


def outcomes(konsole, urls):
    endpoints = [konsole.api.add_endpoint(url) for url in urls]
    konsole.api.publish()
    konsole.deliver()
    found = (konsole.api.delivery(endpoint=one["id"]) for one in endpoints)
    return [(one["status"], one["cause"], one["doubt"]) for one in found]


@needs("php")
def test_php(konsole, cleanup, tmp_path):
    for number, script in enumerate(SCRIPTS):
        (tmp_path / f"{number}.php").write_text(script)
    port = free_port()
    start(cleanup, port, "php", "-n", "-d", "display_errors=1", "-S", f"127.0.0.1:{port}", "-t", tmp_path)
    urls = [f"http://127.0.0.1:{port}/{number}.php" for number in range(len(SCRIPTS))]
    assert dict(zip(SCRIPTS, outcomes(konsole, urls), strict=True)) == SCRIPTS


@needs("nginx")
def test_nginx(konsole, cleanup, tmp_path):
    port = free_port()
    (tmp_path / "nginx.conf").write_text(NGINX % port)
    start(cleanup, port, "nginx", "-e", "stderr", "-p", tmp_path, "-c", "nginx.conf")
    urls = [f"http://127.0.0.1:{port}/{path}" for path in ("password", "static", "ok")]
    assert [cause for _, cause, _ in outcomes(konsole, urls)] == ["sign_in", "not_found", None]

"""A body is read whole or its request is refused, and HEAD gets none, under `pitbook serve` and under gunicorn."""

import json
import socket
import subprocess
import sys
from http.client import HTTPResponse
from urllib.parse import urlsplit
from uuid import uuid4

from django.test import Client

from tests.floor import PASSWORD
from tests.services import free_port, wait_for
from tests.site import ROOT

CHUNKED = "Transfer-Encoding: chunked"
CSRF = "a" * 32
FORM = ["Content-Type: application/x-www-form-urlencoded", f"Cookie: csrftoken={CSRF}"]
SIGN_IN = f"csrfmiddlewaretoken={CSRF}&username=admin&password={PASSWORD}&next=/start".encode()
SETTINGS = "/api/v1/settings"  # it is done without a body too


def chunks(body):
    return b"".join(b"%x\r\n%s\r\n" % (len(part), part) for part in (body[:5], body[5:], b""))


def post(site, path, headers, body, version="1.1", cut_short=False):
    """The status and the answer, or None and nothing if the server hangs up."""
    head = [f"POST {path} HTTP/{version}", "Host: localhost", f"Idempotency-Key: {uuid4()}", *headers, "", ""]
    with socket.create_connection(("127.0.0.1", urlsplit(site.url).port), timeout=60) as line:
        line.sendall("\r\n".join(head).encode() + body)
        if cut_short:
            line.shutdown(socket.SHUT_WR)
        with HTTPResponse(line) as response:
            try:
                response.begin()
            except ConnectionError:
                return None, b""
            return response.status, response.read()


def head(site, path):
    """All that the server sends, as headers and body."""
    with socket.create_connection(("127.0.0.1", urlsplit(site.url).port), timeout=60) as line:
        line.sendall(f"HEAD {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n".encode())
        with line.makefile("rb") as answer:
            return answer.read().split(b"\r\n\r\n", 1)


def start_gunicorn(site):
    port = free_port()
    site.url = f"http://127.0.0.1:{port}"
    env = site.env | {"PITBOOK_BIND": f"127.0.0.1:{port}", "PITBOOK_WEB_PROCESSES": "1"}
    command = [sys.executable, "-m", "gunicorn", "--config", ROOT / "deploy" / "gunicorn.conf.py"]
    server = subprocess.Popen(command, env=env, cwd=site.folder)
    site.stack.callback(server.wait)
    site.stack.callback(server.terminate)
    wait_for(lambda: site.request("/healthz")[0] == 200, 120, errors=OSError)


def check(site, token, name, *, cut_short_gets):
    bearer = f"Authorization: Bearer {token}"
    body = json.dumps({"name": name}).encode()
    status, answer = post(site, SETTINGS, [bearer, CHUNKED], chunks(body))
    assert (status, json.loads(answer)["facts"]["name"]) == (201, name)
    assert post(site, "/sign-in", [*FORM, CHUNKED], chunks(SIGN_IN))[0] == 302
    assert post(site, SETTINGS, [bearer, CHUNKED], chunks(b" " * 70_000 + body))[0] == 413
    assert post(site, SETTINGS, [bearer, CHUNKED], b"zz\r\n{}\r\n0\r\n\r\n")[0] == 400
    assert post(site, SETTINGS, [bearer, CHUNKED], chunks(body), version="1.0")[0] in (400, 411)
    for path, headers, sent in [
        (SETTINGS, [bearer, f"Content-Length: {len(body)}"], b""),
        (SETTINGS, [bearer, CHUNKED], b""),
        (SETTINGS, [bearer, CHUNKED], chunks(body)[:-5]),
        ("/sign-in", [*FORM, f"Content-Length: {len(SIGN_IN)}"], SIGN_IN[:-3]),
        ("/sign-in", [*FORM, CHUNKED], chunks(SIGN_IN)[:-10]),
    ]:
        status, answer = post(site, path, headers, sent, cut_short=True)
        assert status == cut_short_gets, (headers, sent)
        assert status is None or b"did not arrive whole" in answer
    for path in "/healthz", "/sign-in":
        told, after = head(site, path)
        assert (told.split()[1], after) == (b"200", b"")


def test_a_body_is_read_whole_or_nothing_is_done(site):
    site.env["PITBOOK_ADMIN_PASSWORD"] = PASSWORD
    site.init()
    token = site.run("token", "admin").stdout.strip()
    site.start("serve")
    check(site, token, "By waitress", cut_short_gets=None)  # it hangs up before Pitbook is called
    start_gunicorn(site)
    check(site, token, "By gunicorn", cut_short_gets=400)
    trail = json.loads(site.run("report", "trail", "--format", "json").stdout)
    kinds = [row["kind"] for row in trail["rows"]]
    assert (kinds.count("settings_changed"), kinds.count("signed_in")) == (2, 2)


def test_a_server_that_does_not_join_chunks_asks_for_the_length(floor):
    headers = {"Authorization": f"Bearer {floor.token('pit')}", "Idempotency-Key": "k", "Transfer-Encoding": "chunked"}
    answer = Client().generic("POST", "/api/v1/tables/BJ1/seats/1/sit", headers=headers)
    assert (answer.status_code, answer.json()["code"]) == (411, "length_required")

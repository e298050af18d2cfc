"""The embedded web server: many connections, and a real TLS proxy in front."""

import re
import resource
import socket
import ssl
import subprocess
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPSConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from urllib.parse import urlencode

import pytest
from django.core.handlers.wsgi import WSGIHandler
from waitress import wasyncore

from casino.serving import web_server
from tables import tries
from tables.models import Casino
from tests.casino.deploy.files import Installed
from tests.floor import PASSWORD, Floor
from tests.services import NotInstalled, wait_for

ONE, ANOTHER = "127.0.0.2", "127.0.0.3"


@pytest.fixture
def stack(settings):
    settings.ALLOWED_HOSTS = ["127.0.0.1"]
    with ExitStack() as stack:
        stack.callback(resource.setrlimit, resource.RLIMIT_NOFILE, resource.getrlimit(resource.RLIMIT_NOFILE))
        yield stack


@pytest.fixture
def casino(transactional_db, time, monkeypatch):
    monkeypatch.setattr(tries, "FROM_ONE_SOURCE", 2)
    return Floor()


def serve(stack, proxy=None):
    listener = socket.create_server(("127.0.0.1", 0))
    server = web_server.create(WSGIHandler(), listener, proxy)
    thread = Thread(target=server.run, daemon=True)
    thread.start()
    stack.callback(thread.join, 30)
    stack.callback(server.trigger.pull_trigger, lambda: wasyncore.close_all(server._map))
    stack.callback(server.task_dispatcher.shutdown)
    return listener.getsockname()[1]


def behind_nginx(stack, port):
    """Gives a way to connect from an address, through the site of deploy/nginx.conf."""
    files = Installed(Path(stack.enter_context(TemporaryDirectory())))
    try:
        command = files.nginx()
    except NotInstalled as missing:
        pytest.skip(str(missing))
    site = files.folder / "nginx.conf"
    site.write_text(re.sub("unix:[^;]+", f"127.0.0.1:{port}", site.read_text()))
    stack.callback(stack.enter_context(subprocess.Popen(command)).terminate)
    wait_for(lambda: socket.create_connection(("127.0.0.1", files.https)), errors=OSError).close()
    context = ssl.create_default_context(cafile=files.certificate)
    return lambda address: HTTPSConnection("127.0.0.1", files.https, context=context, source_address=(address, 0))


def sign_in(connection, name, claims="192.0.2.1"):
    scheme = "https" if isinstance(connection, HTTPSConnection) else "http"
    headers = {
        "Origin": f"{scheme}://127.0.0.1:{connection.port}",
        "Cookie": f"csrftoken={'x' * 32}",
        "Content-Type": "application/x-www-form-urlencoded",
        "X-Forwarded-For": claims,
        "X-Real-IP": claims,
    }
    form = urlencode({"username": name, "password": PASSWORD, "csrfmiddlewaretoken": "x" * 32})
    with closing(connection):
        connection.request("POST", "/sign-in", form, headers)
        return connection.getresponse().status


def test_it_answers_beside_the_connections_of_a_hundred_tablets(stack):
    resource.setrlimit(resource.RLIMIT_NOFILE, (1024, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    port = serve(stack)
    for _ in range(600):  # both ends are in this process, which takes it past select()'s 1,024 files
        stack.enter_context(socket.create_connection(("127.0.0.1", port), timeout=30))
    last = stack.enter_context(closing(HTTPConnection("127.0.0.1", port, timeout=30)))
    last.request("GET", "/healthz")
    assert last.getresponse().status == 200


@pytest.mark.parametrize(("proxy", "another_gets"), [("127.0.0.1", 302), (None, 429)])
def test_behind_a_tls_proxy_staff_sign_in_and_nobody_chooses_their_address(casino, stack, proxy, another_gets):
    connect = behind_nginx(stack, serve(stack, proxy))
    assert sign_in(connect(ONE), "pit") == 302
    assert [sign_in(connect(ONE), "nobody", f"192.0.2.{n}") for n in range(3)] == [200, 200, 429]
    assert sign_in(connect(ANOTHER), "pit") == another_gets


def test_a_caller_that_is_not_the_proxy_is_not_believed(casino, stack):
    port = serve(stack, "127.0.0.1")
    direct = [HTTPConnection("127.0.0.1", port, source_address=(ONE, 0)) for _ in range(3)]
    assert [sign_in(one, "nobody", f"192.0.2.{n}") for n, one in enumerate(direct)] == [200, 200, 429]


def test_the_demo_sees_that_a_visitor_came_through_a_proxy(casino, stack, settings):
    settings.PITBOOK_DEMO = True
    Casino.objects.update(simulated=True)
    visitor = stack.enter_context(closing(HTTPConnection("127.0.0.1", serve(stack))))

    def door(**headers):
        visitor.request("GET", "/demo", headers=headers)
        response = visitor.getresponse()
        response.read()
        return response.status

    assert door() == 200
    assert door(**{"X-Forwarded-For": "192.0.2.1"}) == 404

"""`rediss://` against a real Redis, whose certificate is from a private authority and for 127.0.0.1 alone."""

import subprocess
from runpy import run_module

import pytest
from celery import Celery
from kombu.exceptions import OperationalError

from casino.celery import app
from tests.casino.deploy.files import program
from tests.services import NotInstalled, Redis, free_port


@pytest.fixture(scope="module")
def tls(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("tls"), free_port()
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    request = "req -x509 -newkey ed25519 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    options = f"--tls-port {port} --tls-auth-clients no --tls-cert-file {certificate} --tls-key-file {key}"
    try:
        openssl = [program("openssl", "openssl"), *request.split(), "-keyout", key, "-out", certificate]
        redis = Redis(*options.split())
    except NotInstalled as missing:
        pytest.skip(str(missing))
    subprocess.run(openssl, check=True, capture_output=True)
    with redis:
        yield {"port": port, "ca": certificate}


@pytest.fixture
def connect(tls, settings):
    def connect(url):
        settings.REDIS_URL = url.format(**tls)
        configured: Celery = run_module("casino.celery", run_name="again")["app"]
        with configured.connection_for_write() as connection:
            return connection.default_channel.client.ping()

    yield connect
    app.set_default()
    app.set_current()


pytestmark = pytest.mark.filterwarnings("ignore:'casino.celery' found in sys.modules")


@pytest.mark.parametrize("options", ["ssl_ca_certs={ca}", "ssl_cert_reqs=none", "ssl_cert_reqs=CERT_NONE"])
def test_a_private_authority_can_be_named_or_the_check_turned_off(connect, options):
    assert connect(f"rediss://127.0.0.1:{{port}}/0?{options}")


@pytest.mark.parametrize(
    ("url", "reason"),
    [
        ("rediss://127.0.0.1:{port}/0", "self.signed certificate"),
        ("rediss://127.0.0.1:{port}/0?ssl_cert_reqs=requierd", "self.signed certificate"),
        ("rediss://localhost:{port}/0?ssl_ca_certs={ca}", "Hostname mismatch"),
    ],
)
def test_an_unknown_authority_or_another_name_is_refused(connect, url, reason):
    with pytest.raises(OperationalError, match=reason):
        connect(url)

"""The files of deploy/, with their paths and ports moved into a scratch folder and onto loopback."""

import os
import shlex
import shutil
import subprocess
import sys

from tests.services import NotInstalled, free_port
from tests.site import ROOT

DEPLOY = ROOT / "deploy"
PROCESSES = ("web", "worker", "beat")


def program(name, package):
    if found := shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin"):
        return found
    raise NotInstalled(f"Install {name} to run this (Debian: apt-get install {package}).")


def unit(process):
    return DEPLOY / "systemd" / f"pitbook-{process}.service"


def assignments(text):
    return dict(line.split("=", 1) for line in text.splitlines() if "=" in line and not line.startswith("#"))


class Installed:
    """`folder` stands for the server's root. Keep its path short, since a socket's may not pass 100 bytes."""

    def __init__(self, folder, checkout=ROOT):
        self.folder, self.http, self.https = folder, free_port(), free_port()
        self.certificate = folder / "etc/pitbook/tls/certificate.pem"
        for path in "opt/pitbook/.venv/bin", "run/pitbook", "etc/pitbook/tls", "var/log/nginx":
            (folder / path).mkdir(parents=True)
        self.install(checkout)

    def install(self, checkout):
        deploy = self.folder / "opt/pitbook/deploy"
        deploy.unlink(missing_ok=True)
        deploy.symlink_to(checkout / "deploy")
        for name, module in {"pitbook": "casino", "gunicorn": "gunicorn"}.items():
            script = self.folder / "opt/pitbook/.venv/bin" / name
            python = f"env PYTHONPATH={shlex.quote(str(checkout))} {shlex.quote(sys.executable)} -P"
            script.write_text(f'#!/bin/sh\nexec {python} -m {module} "$@"\n')
            script.chmod(0o755)

    def text(self, path):
        text = path.read_text()
        for absolute in "/opt/pitbook", "/run/pitbook", "/etc/pitbook", "/var/lib/pitbook", "/var/log/nginx":
            text = text.replace(absolute, f"{self.folder}{absolute}")
        for port, free in {80: self.http, 443: self.https}.items():
            text = text.replace(f"listen {port} ", f"listen 127.0.0.1:{free} ")
        return text

    def nginx(self):
        """The command that runs the site, with a certificate for 127.0.0.1."""
        nginx, key = program("nginx", "nginx"), self.certificate.with_name("key.pem")
        request = "req -x509 -newkey ed25519 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
        openssl = [program("openssl", "openssl"), *request.split(), "-keyout", key, "-out", self.certificate]
        subprocess.run(openssl, check=True, capture_output=True)
        scratch = "".join(f"{use}_temp_path {use};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        user = "user root;" * (os.geteuid() == 0)  # or its workers could not enter the folder
        http = f"access_log off; {scratch}\n{self.text(DEPLOY / 'nginx.conf')}"
        (self.folder / "nginx.conf").write_text(f"{user} daemon off; pid nginx.pid; events {{}} http {{ {http} }}")
        return [nginx, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]

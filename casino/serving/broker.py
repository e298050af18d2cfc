"""Makes `rediss://` check the server's certificate and name. Left to itself, Celery checks neither."""

from urllib.parse import parse_qsl, urlencode, urlsplit

UNCHECKED = ("none", "CERT_NONE")


def verifying(urls: str) -> str:
    """In the address, since one option there, such as `ssl_ca_certs`, makes Celery drop all of `broker_use_ssl`."""
    return ";".join(map(_verifying, urls.split(";")))  # Celery's way to list a stand-by


def _verifying(url: str) -> str:
    parts = urlsplit(url)
    options = dict(parse_qsl(parts.query))
    if parts.scheme != "rediss" or options.get("ssl_cert_reqs") in UNCHECKED:
        return url
    options["ssl_cert_reqs"] = "required"  # Celery takes a misspelt value for none
    options.setdefault("ssl_check_hostname", "true")
    return parts._replace(query=urlencode(options)).geturl()

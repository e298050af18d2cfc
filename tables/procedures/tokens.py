"""Making a bearer token."""

import secrets
from datetime import datetime

from tables import clock
from tables.digests import digest
from tables.models import Staff, Token


def new_token(
    holder: Staff, *, device: int | None = None, role: str = "", expires: datetime | None = None
) -> tuple[Token, str]:
    """The row, and the secret that it keeps only a digest of."""
    secret = f"pbt_{secrets.token_urlsafe(32)}"
    token = Token.objects.create(
        staff=holder, digest=digest(secret), device_id=device, role=role, issued_at=clock.now(), expires=expires
    )
    return token, secret

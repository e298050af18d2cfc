"""What is stored in place of a token, a device's secret or a pairing code."""

from hashlib import sha256


def digest(secret: str) -> str:
    """Enough for secrets that are made at random. PINs and passwords get a slow hash."""
    return sha256(secret.encode(errors="replace")).hexdigest()


def fingerprint(stored: str) -> str:
    """What a record holds of a stored digest. Only for 256 random bits: a pairing code could be guessed from it."""
    return digest(f"pitbook fingerprint\n{stored}")

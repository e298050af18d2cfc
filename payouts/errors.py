"""The two ways to say no: this cannot be read, and this is not legal here."""

from decimal import Decimal


class Invalid(ValueError):
    """A rule set, bet, amount or card that cannot be read, or is out of range."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message


class Refusal(Exception):
    """An act against the rules: a stable code, and a sentence that a dealer can act on."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.at: int | None = None

    def __str__(self) -> str:
        return self.message


def quote(value: object) -> str:
    """Someone's input as a message may repeat it: short, printable and in JSON's words."""
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, str):
        return repr(value if len(value) <= 40 else value[:40] + "…")
    if isinstance(value, int | float | Decimal):
        digits = str(Decimal(value) if isinstance(value, int) else value)
        return digits if len(digits) <= 40 else digits[:40] + "…"
    return "a list" if isinstance(value, list | tuple) else "an object"

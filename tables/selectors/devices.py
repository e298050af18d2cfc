"""Finding a device by its pairing code."""

from tables import clock
from tables.digests import digest
from tables.models import Device


def device_waiting_for(pairing_code: str) -> Device | None:
    """A code that was made by a clock far ahead does not last until then."""
    now = clock.now()
    typed = digest("".join(filter(str.isalnum, pairing_code.upper())))
    waiting = Device.objects.filter(code_expires__gt=now, code_expires__lt=now + clock.DAY / 2, revoked=False)
    return waiting.filter(code=typed).first()

"""The database's note of the last seal, by which a folder that has lost its seals is told from a new casino's."""

import logging

from django.db import Error

from audit.evidence import seal_files
from audit.evidence.files import seals_folder
from audit.evidence.signed import Seal
from audit.evidence.verdict import Broken
from audit.models import NotedSeal
from tables.facts.troubles import SealsLost
from tables.journal.encoding import decode
from tables.models import HOUSE, Record

log = logging.getLogger(__name__)


class SealsMissing(Broken):
    """The folder lacks a seal that was made."""


def note(seal: Seal) -> None:
    """The seal stands without its note, which the next sealing makes up for."""
    said = {"number": seal.number, "hash": seal.hash}
    try:
        noted, _ = NotedSeal.objects.get_or_create(pk=NotedSeal.ONLY, defaults=said)
        if noted.number < seal.number:
            NotedSeal.objects.filter(number__lt=seal.number).update(**said)
    except Error as error:
        log.warning("Seal %s is not noted in the database: %s", seal.number, error)


def require_seals() -> None:
    """It needs no turn: a seal is in its file before it is noted, and the note is read first."""
    noted = NotedSeal.objects.first()
    if not noted:
        return
    last = seal_files.latest()
    if not last:
        fault = "holds no seals"
    elif last.seal.number < noted.number:
        fault = f"ends at seal {last.seal.number}"
    elif last.seal.number == noted.number and noted.hash not in ("", last.seal.hash):
        fault = "holds another under that number"
    else:
        return
    raise SealsMissing(
        f"The seals are missing: seal {noted.number} was made, but {seals_folder()} {fault}. Mount their disk, or bring"
        " them back. If they are gone for good, run `pitbook declare-loss --seals --reason TEXT`."
    )


def declared_losses() -> list[str]:
    """A warning for each time that seals were given up."""
    warnings = []
    for record in Record.objects.filter(stream=HOUSE, kind=SealsLost.kind).order_by("seq"):
        lost = SealsLost.from_json(decode(record.body).facts)
        warnings.append(
            f"Record {record.seq} of the house, of {record.at:%Y-%m-%d}, declares seals {lost.kept + 1} to {lost.made}"
            f" lost: {lost.reason!r}. What they covered is vouched for only as it stood then."
        )
    return warnings

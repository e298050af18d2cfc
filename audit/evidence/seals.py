"""Makes seals: of what has changed, of a new key, and of what a restore has lost.

Call these outside any transaction, since a seal must not cover records that may yet be rolled back.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.db import Error, transaction

from audit.evidence import journal_rows, keys, noted, seal_files, signed
from audit.evidence.chain import Chain
from audit.evidence.files import keys_folder, seals_folder
from audit.evidence.signed import EMPTY, Head, Heads, Kind, Loss, Seal
from audit.evidence.verdict import Broken, Progress, quietly
from audit.models import NotedSeal
from payouts import Invalid
from tables import clock, troubles
from tables.actions.oversight import flag
from tables.actions.troubles import give_up_seals
from tables.actor import SYSTEM, Actor
from tables.errors import Problem
from tables.facts.oversight import AlertRaised
from tables.facts.troubles import SealsLost
from tables.models import Casino

TOPIC = "evidence"
TROUBLE = "sealing"


def seal_now() -> Seal:
    """Seal what is new, and return the latest seal. A stream that contradicts its seal gets an alert instead."""
    with _sealing() as sealer:
        return sealer.add_if_due(sealer.key(), sealer.survey())


def seal_at_leisure(progress: Progress) -> Seal:
    """As `seal_now`, but it follows the streams before its turn, so `progress` may rest and keep nobody waiting."""
    try:
        noted.require_seals()  # without them it would follow the whole journal, each minute
        last = seal_files.latest()
    except (Broken, OSError):
        return seal_now()  # which reports it
    ahead = _Sealer(last, dict(last.heads) if last else {})
    changed = ahead.survey(progress)
    with _sealing() as sealer:
        key = sealer.key()
        if sealer.last != last:
            return sealer.add_if_due(key, sealer.survey())
        sealer.heads = ahead.heads
        sealer.alerts |= ahead.alerts
        return sealer.add_if_due(key, changed)


def replace_key(*, lost: bool = False, reason: str = "") -> Seal:
    """Go on with a new key. The old one signs the handover and is destroyed, unless it is `lost`."""
    with _sealing() as sealer:
        old = sealer.last.seal.key_after if sealer.last else None
        if lost and (not old or keys.find(old)):
            raise Invalid("No key is lost. Replace it without --lost, so that the old key vouches for the new.")
        sealer.survey()
        if lost:
            seal = sealer.add(Kind.KEY_LOST, keys.make(), reason=reason)
        else:
            key = sealer.key()
            new = keys.make()
            sealer.add(Kind.HANDOVER, key, next_key=keys.public(new), reason=reason)
            seal = sealer.add(Kind.ALL, new)
        how = "lost and replaced" if lost else "replaced"
        text = f"The signing key was {how}, at seal {seal.number}. Auditors need the new one."
        sealer.alerts[f"key:{seal.key}"] = text
        return seal


def lost_since_last_seal() -> dict[int, Loss]:
    """The streams that no longer hold what was sealed, as after an older backup was restored. It changes nothing."""
    last = seal_files.latest()
    if not last:
        return {}
    _require_own(last.seal)
    now = journal_rows.heads()
    broken = {stream: head for stream, head in last.heads.items() if not journal_rows.holds(stream, head)}
    kept = {stream: now.get(stream, EMPTY).length for stream in broken}
    unsure = set(broken)
    for path in reversed(seal_files.files()):
        if not unsure:
            break
        # A stream may have grown again since. It is kept only up to the first seal that it contradicts.
        for state in reversed(list(seal_files.states(path))):
            for stream in unsure & state.seal.heads.keys():
                head = state.seal.heads[stream]
                if head.length > kept[stream]:
                    continue
                if journal_rows.holds(stream, head):
                    unsure.remove(stream)
                else:
                    kept[stream] = head.length - 1
    return {stream: Loss(kept[stream], head.length) for stream, head in broken.items()}


def declare_loss(reason: str, by: Actor) -> Seal:
    """State under seal which sealed records are gone, so that their streams can go on. Verification reports it."""
    if not reason.strip():
        raise Invalid("Say why the records were lost.")
    with _sealing() as sealer:
        losses = lost_since_last_seal()
        if not losses:
            raise Invalid("No sealed record is lost.")
        now = journal_rows.heads()
        for stream in losses:
            sealer.heads[stream] = _follow(stream, EMPTY, now.get(stream, EMPTY))
        sealer.survey()
        lost = {str(stream): loss for stream, loss in losses.items()}
        seal = sealer.add(Kind.RESTORE, sealer.key(), lost=lost, reason=reason.strip(), by=by.id)
        count = sum(loss.sealed - loss.kept for loss in losses.values())
        sealer.alerts[f"restore:{seal.hash}"] = f"Seal {seal.number} declares {count:,} sealed records lost."
        return seal


def declare_seals_lost(reason: str, by: Actor) -> Seal:
    """Record that the missing seals are gone for good, and go on from those that are left, or else from seal 1."""
    if not reason.strip():
        raise Invalid("Say why the seals were lost.")
    try:
        noted.require_seals()
    except noted.SealsMissing:
        last = seal_files.latest()
    else:
        raise Invalid("No seal is missing.")
    with transaction.atomic():
        made = NotedSeal.objects.get()
        kept = min(last.seal.number, made.number - 1) if last else 0
        give_up_seals(SealsLost(kept=kept, made=made.number, hash=made.hash, reason=reason.strip()), by=by)
        raise_alert("", f"Seals {kept + 1} to {made.number} were declared lost. Auditors may need a new public key.")
        made.delete()
    return seal_now()


def raise_alert(subject: str, text: str) -> None:
    flag(None, by=SYSTEM, finding=AlertRaised(topic=TOPIC, subject=subject, text=text))


@dataclass
class _Sealer:
    last: seal_files.Sealed | None = None
    heads: Heads = field(default_factory=dict)
    alerts: dict[str, str] = field(default_factory=dict)

    def key(self) -> Ed25519PrivateKey:
        """A signature vouches for all before it, so a key goes on only from a seal that was signed here."""
        if not self.last:
            if held := keys.held():
                text = "The seals are gone, so sealing began again with a new key. If they were moved, bring them back."
                self.alerts[f"seals gone:{clock.now().date()}:{held[0]}"] = text
            return keys.make()
        seal = self.last.seal
        signer = keys.find(seal.key)
        key = keys.find(seal.key_after)
        if signer and key:
            return key
        if key:
            raise Broken(f"Seal {seal.number} is forged: a key from elsewhere hands over to this casino's.")
        raise Broken(
            f"The signing key {seal.key_after[:16]} is not in {keys_folder()}. Put it back, point PITBOOK_KEYS at it,"
            " or run `pitbook key --replace --lost`."
        )

    def survey(self, progress: Progress = quietly) -> Heads:
        """Move on the heads of the streams that have grown from where they were sealed, and return those."""
        now = journal_rows.heads()
        grown = {}
        streams = sorted(now.keys() | self.heads.keys())
        for done, stream in enumerate(streams):
            progress(done, len(streams))
            was = self.heads.get(stream, EMPTY)
            try:
                head = _follow(stream, was, now.get(stream, EMPTY))
            except Broken as error:
                self.alerts[f"seal:{stream}:{was.hash}"] = f"{error.message} The stream is no longer being sealed."
                continue
            if head != was:
                grown[stream] = head
        self.heads.update(grown)
        return grown

    def add_if_due(self, key: Ed25519PrivateKey, changed: Heads) -> Seal:
        """Returns the latest seal, new or not."""
        if not self.last or self.last.opening.at.date() != clock.now().date():
            return self.add(Kind.ALL, key)
        return self.add(Kind.CHANGES, key, changed) if changed else self.last.seal

    def add(self, kind: Kind, key: Ed25519PrivateKey, changed: Heads | None = None, **more: Any) -> Seal:
        """Seal the streams that have `changed`, or else all of them."""
        before = self.last.seal if self.last else None
        seal = Seal(
            v=1,
            casino=Casino.objects.get().uid,
            number=before.number + 1 if before else 1,
            previous=before.hash if before else EMPTY.hash,
            at=clock.now(),
            kind=kind,
            key=keys.public(key),
            streams={str(stream): head for stream, head in (changed or self.heads).items()},
            **more,
        )
        try:
            seal_files.append(seal, signed.sign(seal, key))
        except OSError:
            if not (before or seal_files.files()):  # or each try at a first seal would leave a key behind
                keys.destroy(seal.key)
            raise
        if before and before.next_key:
            keys.destroy(before.key)
        opening = self.last.opening if self.last and changed else seal
        self.last = seal_files.Sealed(seal, opening, dict(self.heads))
        return seal


@contextmanager
def _sealing() -> Iterator[_Sealer]:
    """Raises `Broken` for a fault of the disk too. The database is written to only once the turn is over."""
    sealer = _Sealer()
    try:
        with _blaming_the_disk():
            noted.require_seals()  # before the turn, which would make a folder where the missing one belongs
            with seal_files.turn():
                noted.require_seals()
                if last := seal_files.latest():
                    _require_own(last.seal)
                    sealer.last = last
                    sealer.heads = dict(last.heads)
                yield sealer
    except Broken as error:
        text = f"Nothing is being sealed. {error.message}"
        troubles.report(TROUBLE, text)
        with suppress(Error, Problem):  # the database may be on the same full disk
            raise_alert(f"sealing:{clock.now().date()}", text)
        raise
    else:
        if sealer.last:
            noted.note(sealer.last.seal)
        troubles.heal(TROUBLE)
    finally:
        for subject, text in sealer.alerts.items():
            raise_alert(subject, text)


@contextmanager
def _blaming_the_disk() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        in_keys = Path(error.filename or "").is_relative_to(keys_folder()) and keys_folder() != seals_folder()
        folder = keys_folder() if in_keys else seals_folder()
        advice = "See that its disk is mounted, has room and can be written to."
        raise Broken(f"{folder} cannot be used: {error.strerror}. {advice}") from None


def _require_own(seal: Seal) -> None:
    if seal.casino != Casino.objects.get().uid:
        raise Broken(f"The seals in {seals_folder()} are another casino's. Point PITBOOK_SEALS at this one's.")


def _follow(stream: int, was: Head, now: Head) -> Head:
    """`now`, if the records lead there from `was`."""
    chain = Chain(stream, journal_rows.name(stream), was)
    if now.length < was.length or not journal_rows.holds(stream, was):
        raise chain.broken(was.length, "is no longer as it was sealed")
    journal_rows.scan(stream, was.length, now.length, chain.follow)
    if chain.head != now:
        raise chain.broken(now.length, "is not the one that the books end on")
    return now

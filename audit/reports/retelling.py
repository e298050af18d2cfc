"""Records as a page or a PDF tells them. Programs read `sentences`, some of which were released with inner names."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import Any

from audit.reports.phrases import OMISSIONS, Names, when
from audit.reports.sentences import F, sentence
from payouts.money import shown as cash
from tables import wording
from tables.facts import Fact, exports, house, oversight, reader, rounds, table
from tables.models import Player
from tables.models.fields import RECORDS_IN_A_STREAM
from tables.models.table import FaceDown, FewerTaps, Shuffle
from tables.reader.stops import Remedy

RETOLD: dict[type[Fact], Callable[[Any, Names], str]] = {}
DETAILS = {
    "is_active": "whether active",
    "pin": "PIN",
    "username": "user name",
    "born": "date of birth",
    "bar_until": "end of the bar",
}
READER_REMEDIES: dict[str, str] = {
    Remedy.KEY: "keying the card",
    Remedy.BURN: "burning the card",
    Remedy.RESHUFFLE: "shuffling the discards",
    Remedy.GO_ON: "going on",
    Remedy.DISCARD: "discarding what it read",
    Remedy.MISSED: "noting a card that it missed",
}


def retold(fact: Fact, names: Names) -> str:
    tell = RETOLD.get(type(fact), sentence)
    return wording.prose(tell(fact, names))


def retells(tell: Callable[[F, Names], str], *kinds: type[F]) -> None:
    RETOLD.update(dict.fromkeys(kinds, tell))


def _entry(fact: rounds.Entered | rounds.Undone | oversight.Refused, names: Names) -> str:
    return sentence(fact, names).replace(fact.entry, wording.entry_words(fact.entry), 1)


def _table(fact: table.TableChanged, names: Names) -> str:
    parts = [
        f"{fact.game} with {fact.seat_count} seats",
        f"bets of {cash(fact.min_bet)} to {cash(fact.max_bet)}",
        f"side bets of {cash(fact.min_side)} to {cash(fact.max_side)}",
        "hands are entered" if fact.enters_hands and fact.rule_set else "no hands are entered",
        when(fact.rule_set, f"shuffled {_label(Shuffle.choices, fact.shuffle)}"),
        when(fact.rule_set, f"cut {fact.cut_percent} % in, burning {fact.burn}"),
        when(fact.face_down, f"players' cards face down: {_label(FaceDown.choices, fact.face_down)}"),
        when(fact.fee, f"a fee of {cash(fact.fee)} for banking"),
        f"estimated ratings at an edge of {Decimal(fact.edge).scaleb(-4).normalize():f} %"
        f" and {fact.pace:,} rounds an hour",
        when(fact.retired, "retired"),
    ]
    rules = when(fact.rule_set, f", under {names.rules(fact.rule_set)}")
    return f"Set the table up in the pit {names.pit(fact.pit)}{rules}: {'; '.join(filter(None, parts))}."


def _settings(fact: house.SettingsChanged, _: Names) -> str:
    parts = [
        f"time zone {fact.time_zone.replace('_', ' ')}",
        f"chips of {' · '.join(map(cash, fact.chips))}",
        f"shifts from {', '.join(fact.shifts)}",
        f"tables rolled over each {'shift' if fact.count_each_shift else 'day'}",
        f"a roll-over up to {fact.early_count_minutes} minutes early",
        f"{fact.undo_seconds} seconds to undo",
        f"a break after {fact.relief_minutes} minutes",
        f"penetration of {fact.least_penetration} to {fact.most_penetration} %",
        f"exceptions for a variance over {cash(fact.variance_limit)} and a swing in hold over {fact.hold_swing} points",
        f"cash alerts at {cash(fact.cash_alert)} and above {cash(fact.cash_report)}",
        f"a lock-out of {fact.lockout_minutes:,} minutes after {fact.lockout_tries} wrong tries",
    ]
    if isinstance(fact, house.CasinoFounded):
        done = f"Set up the{when(fact.simulated, ' simulated')} casino {fact.name}, in {fact.currency}"
    else:
        done = f"Changed the settings of {fact.name} to"
    return f"{done}: {'; '.join(parts)}."


def _staff(fact: house.StaffSaved, names: Names) -> str:
    standing = when(not fact.active, ", inactive")
    return f"Saved {names.staff(fact.staff)} as {wording.words(fact.role).lower()}{standing}.{_changed(fact.changed)}"


def _player(fact: house.PlayerSaved, names: Names) -> str:
    bar = when(fact.bar, f", {_label(Player.Bar.choices, fact.bar)}")
    return f"Saved the player {names.player(fact.player)}{bar}.{_changed(fact.changed)}"


def _changed(fields: list[str]) -> str:
    return when(fields, f" Changed: {', '.join(DETAILS.get(name, name.replace('_', ' ')) for name in fields)}.")


def _answer(fact: oversight.ApprovalAnswered, names: Names) -> str:
    told = sentence(fact, names).replace(f"Request {fact.approval}", f"The request {_in_record(fact.approval)}", 1)
    return told.replace("declined", "withdrawn", 1) if fact.approval in names.withdrawn else told


def _alert_answered(fact: oversight.AlertAnswered, names: Names) -> str:
    return sentence(fact, names).replace(f"alert {fact.alert}", f"the alert {_in_record(fact.alert)}", 1)


def _finding(fact: oversight.FindingWritten, names: Names) -> str:
    told = sentence(fact, names)
    return told.replace(f"exception {fact.exception}", f"the exception {_in_record(fact.exception)}", 1)


def _in_record(id: int) -> str:
    """A row's id is that of the record that made it, which the trail numbers within its stream."""
    return f"in record {id % RECORDS_IN_A_STREAM}"


def _export(fact: exports.ExportAsked | exports.Exported, names: Names) -> str:
    told = sentence(fact, names)
    for name, value in fact.filters.items():
        if name == "person" and value.isdecimal():
            told = told.replace(f"person {value}", names.staff(int(value)))
        elif name in ("since", "until"):
            told = told.replace(value, names.time(value))
        elif name == "omit":
            told = told.replace(f"omit {value}", f"leaving out {OMISSIONS.get(value, value)}")
        elif name in ("kind", "by", "status"):
            told = told.replace(value, value.replace("_", " "))
    return told


def _fewer_taps(fact: table.FewerTapsSet, _: Names) -> str:
    return f"Set what a dealer's tap implies: {_label(FewerTaps.choices, fact.fewer_taps) or 'nothing'}."


def _reader_mended(fact: reader.ReaderMended, _: Names) -> str:
    return f"Put the card reader back in step by {READER_REMEDIES.get(fact.remedy, fact.remedy)}."


def _label(choices: Iterable[tuple[str, Any]], value: str) -> str:
    return str(dict(choices).get(value, value)).lower()


retells(_entry, rounds.Entered, rounds.Implied)
retells(_entry, rounds.Undone, rounds.ImpliedUndone)
retells(_entry, oversight.Refused)
retells(_table, table.TableChanged)
retells(_fewer_taps, table.FewerTapsSet)
retells(_settings, house.SettingsChanged, house.CasinoFounded)
retells(_staff, house.StaffSaved)
retells(_player, house.PlayerSaved)
retells(_answer, oversight.ApprovalAnswered)
retells(_alert_answered, oversight.AlertAnswered)
retells(_finding, oversight.FindingWritten)
retells(_export, exports.ExportAsked)
retells(_export, exports.Exported)
retells(_reader_mended, reader.ReaderMended)

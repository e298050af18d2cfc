"""What the database holds that verification cannot check, and why. A test tampers with every other field."""

from typing import NamedTuple


class Unchecked(NamedTuple):
    """`fields` has models, and fields of others. Of those in `in_part`, all but `what` is checked."""

    what: str
    why: str
    fields: str
    in_part: str = ""


UNCHECKED = (
    Unchecked(
        "names, badges, cards, birth dates, licence numbers and other details of people and devices",
        "no record holds them, so that they can be erased",
        "Staff.username Staff.name Staff.badge Staff.badge_key Staff.erased_as Dealer.licence Device.name Player.born"
        " Player.bar_until Player.by_name_alone Player.guest_on Player.met_on Player.seat",
        in_part="Player.name Player.other_names Player.card Player.description",
    ),
    Unchecked(
        "which password, PIN or secret a person, token or device has",
        "no record holds a secret or its hash, since the journal is handed out",
        "Staff.password Staff.pin Token.digest",
        in_part="Device.code Device.secret",
    ),
    Unchecked(
        "browser sessions, counts of wrong tries, and when someone was last seen",
        "they change with no record",
        "Session Staff.roles_ended Lockout Tries Staff.last_login Token.used_at Device.seen_at",
    ),
    Unchecked(
        "the keys by which a repeated request is known",
        "they are stored beside a record, outside its hash",
        "Record.key Record.request",
    ),
    Unchecked(
        "a card reader's waiting cards",
        "they enter the journal only as they are turned",
        "Feed",
    ),
    Unchecked(
        "what game protection has gathered, and Set-up's strategy charts",
        "no report reads them",
        "Watch",
        in_part="Odds.analysis",
    ),
    Unchecked(
        "the notes of the last seal and of the clock",
        "they only warn of lost seals and of a leap, and prove nothing",
        "NotedSeal ClockWatch",
    ),
    Unchecked(
        "the list of jobs, with the results of earlier verifications",
        "only exports are on record, and old jobs are pruned",
        "Job.name Job.status Job.progress Job.attempts Job.error Job.queued_at Job.touched_at",
        in_part="Job.key Job.arguments Job.asked_by Job.result",
    ),
)

"""What the database holds that verification cannot check, and why. A test tampers with every other field."""

from typing import NamedTuple


class Unchecked(NamedTuple):
    """`fields` has models, and fields of others. Of those in `in_part`, all but `what` is checked.

    A verdict names each that `matters`: a report shows it, or it lets someone in.
    """

    what: str
    why: str
    fields: str
    in_part: str = ""
    matters: bool = False


UNCHECKED = (
    Unchecked(
        "names, badges and other details of people and devices",
        "no record holds them, so that they can be erased",
        "Staff.username Staff.name Staff.badge Staff.badge_key Staff.erased_as Dealer.licence Device.name Player.born"
        " Player.bar_until Player.by_name_alone Player.guest_on Player.met_on Player.seat",
        in_part="Player.name Player.other_names Player.card Player.description",
        matters=True,
    ),
    Unchecked(
        "passwords, PINs and pairing codes",
        "the journal is handed out, and they could be guessed from a hash in it",
        "Staff.password Staff.pin",
        in_part="Device.code",
        matters=True,
    ),
    Unchecked(
        "browser sessions and lockouts",
        "they change with no record",
        "Session Staff.roles_ended Lockout Tries",
        matters=True,
    ),
    Unchecked(
        "the results of earlier verifications, and other jobs",
        "only exports are on record, and old jobs are pruned",
        "Job.name Job.status Job.progress Job.attempts Job.error Job.queued_at Job.touched_at",
        in_part="Job.key Job.arguments Job.asked_by Job.result",
        matters=True,
    ),
    Unchecked(
        "when someone was last seen",
        "it changes with no record",
        "Staff.last_login Token.used_at Device.seen_at",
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
)

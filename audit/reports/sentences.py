"""Each kind of record as a plain sentence. A new kind needs a line here."""

from collections.abc import Callable
from typing import Any, TypeVar

from audit.reports import phrases
from audit.reports.phrases import Names, bets, each_seat, export, remedy, settings, when, with_stop, words
from audit.reports.rounds import bets_in_words
from payouts.money import text as cash
from tables.facts import (
    Fact,
    cards,
    clock,
    counts,
    exports,
    house,
    imports,
    markers,
    oversight,
    periods,
    players,
    printings,
    pruning,
    ratings,
    reader,
    remedies,
    rounds,
    seats,
    shoes,
    slips,
    table,
    troubles,
    verifications,
)

F = TypeVar("F", bound=Fact)


SENTENCES: dict[type[Fact], Callable[[Any, Names], str]] = {}


def sentence(fact: Fact, names: Names) -> str:
    tell = SENTENCES.get(type(fact))
    text = tell(fact, names).rstrip() if tell else f"Recorded {words(fact.kind)}: {fact.as_json()}"
    return text if text[-1] in ".!?" else f"{text}."


def says(kind: type[F], tell: Callable[[F, Names], str]) -> None:
    SENTENCES[kind] = tell


# Play
says(rounds.RoundStarted, lambda f, n: f"Started round {f.round} {bets(f)}")
says(rounds.BetsChanged, lambda f, n: f"Changed the bets of round {f.round} {bets(f)}")
says(rounds.Entered, lambda f, n: f"Entered {f.entry} in round {f.round}{when(f.reader, ', from the card reader')}")
says(
    rounds.Implied,
    lambda f, n: f"Entered {f.entry} in round {f.round}, implied by {'a card that was read' if f.reader else 'a tap'}",
)
says(reader.ReaderTakenUp, lambda f, n: f"The table's cards now come from {n.device(f.device)}")
says(reader.ReaderSetAside, lambda f, n: f"Set {n.device(f.device)} aside, with {f.waiting} cards waiting")
says(reader.ReaderMended, lambda f, n: f"Put the card reader back in step ({words(*filter(None, (f.stop, f.remedy)))})")
says(rounds.Undone, lambda f, n: f"Undid {f.entry} in round {f.round}{when(f.reopens, ', which had ended it')}")
says(
    rounds.ImpliedUndone,
    lambda f, n: f"Undid the implied {f.entry} in round {f.round}{when(f.reopens, ', which had ended it')}",
)
says(rounds.RoundSettled, lambda f, n: f"Round {f.round} was settled ({each_seat(f.due)})")
says(
    remedies.RoundCorrected, lambda f, n: remedy(f"Corrected round {f.round} to {f.play} ({bets_in_words(f.bets)})", f)
)
says(remedies.RoundVoided, lambda f, n: remedy(f"Voided round {f.round}", f))
says(remedies.RoundClosed, lambda f, n: remedy(f"Closed round {f.round} as paid ({each_seat(f.net)})", f))
says(remedies.RoundClosedWithOwners, phrases.closed_with_owners)
says(remedies.RoundAbandoned, lambda f, n: remedy(f"Left round {f.round} unfinished", f))
says(remedies.WrongPayout, lambda f, n: remedy(f"Recorded a wrong payout in round {f.round}", f))

# Shoes
says(
    shoes.ShoeStarted,
    lambda f, n: (
        f"Started shoe {f.number} of {f.cards} cards, burning {f.burn}"
        + when(f.cut_card, f", with the cut card after {f.cut_card}")
    ),
)
says(shoes.Burned, lambda f, n: f"Burned {' '.join(f.cards)}")
says(shoes.BurnUndone, lambda f, n: f"Undid the burn of {' '.join(f.cards)}")
says(shoes.CutCardOut, lambda f, n: "The cut card showed" if f.out else "The cut card had not shown after all")
says(shoes.ShoeEnded, lambda f, n: f"Ended the shoe{when(f.early, ' early')}: {f.reason}")
says(cards.CardsChanged, phrases.cards_changed)
says(cards.DealtFromSet, lambda f, n: f"Set how the table's cards are dealt: {words(f.dealt_from)}")
says(
    cards.CardHoursSet,
    lambda f, n: f"Cards are now changed every {f.card_hours} hours, or {f.hand_dealt_card_hours} where dealt by hand",
)

# Seats
says(seats.PlayerSat, lambda f, n: f"{n.player(f.player)} took seat {f.seat}")
says(seats.BuyInsSeated, lambda f, n: f"The chips that {n.player(f.player)} had bought went with them to their seat")
says(ratings.BetBehindRated, lambda f, n: f"{n.player(f.player)} is rated for betting behind in round {f.round}")
says(ratings.RatingsInterrupted, lambda f, n: "The ratings of those betting behind no longer have every hand")
says(seats.PlayerMoved, lambda f, n: f"{n.player(f.player)} moved from seat {f.seat} to seat {f.to}")
says(seats.PlayerLeft, lambda f, n: f"{n.player(f.player)} left seat {f.seat}")
says(
    seats.PlayerRated,
    lambda f, n: (
        f"Rated {n.player(f.player)} at an average bet of {cash(f.average_bet)}"
        + when(f.result is not None, f" and a result of {cash(f.result or 0)}")
    ),
)
says(seats.ChipsNoted, phrases.chips_noted)

# Money
says(periods.PeriodOpened, lambda f, n: f"Opened period {f.number}, of {f.day}, with {cash(f.opener)} in the tray")
says(
    periods.PeriodClosed,
    lambda f, n: f"{'Rolled over' if f.rolled_over else 'Closed'} period {f.number} with {cash(f.closer)} in the tray",
)
says(periods.BoughtIn, phrases.bought_in)
says(periods.BoughtInOnDay, phrases.bought_in)
says(
    periods.DropCounted,
    lambda f, n: f"Counted the box of period {f.number}: {cash(f.cash)} in cash and {cash(f.markers)} in markers",
)
says(counts.DropItemised, phrases.drop_itemised)
says(periods.Superseded, phrases.superseded)
says(counts.DropRecounted, phrases.drop_recounted)
says(counts.InterimCounted, lambda f, n: f"Took an interim count of {cash(f.tray)}")
says(counts.InterimCorrected, lambda f, n: f"Changed an interim count from {cash(f.was)} to {cash(f.tray)}: {f.reason}")
says(counts.InterimStruckOut, lambda f, n: f"Struck out an interim count of {cash(f.was)}: {f.reason}")
says(counts.RunningWinStated, phrases.running_win)
says(clock.ClockConfirmed, lambda f, n: "Confirmed that the clock is right")
says(
    clock.ClockWasAhead,
    lambda f, n: f"Found the clock {round(f.milliseconds / 3_600_000):,} hours ahead in records {f.first} to {f.last}",
)
says(clock.PeriodRebooked, lambda f, n: f"Rebooked period {f.number} from {f.was} to {f.day}")
says(clock.CashRedated, lambda f, n: f"Moved cash that a wrong clock had dated to {f.clock_day}")
says(pruning.PruningSet, phrases.pruning_set)
says(pruning.Pruned, phrases.pruned)
says(counts.CountingSet, phrases.counting_set)
says(slips.SlipRequested, lambda f, n: f"Requested a {f.direction} of {cash(f.amount)} on slip {f.number}")
says(slips.SlipIssued, lambda f, n: f"Issued slip {f.number}")
says(slips.SlipCarried, lambda f, n: f"{n.staff(f.carrier)} signed as carrier that the chips match slip {f.number}")
says(slips.SlipSigned, phrases.slip_signed)
says(slips.SlipVoided, lambda f, n: f"Voided slip {f.number}: {f.reason}")
says(printings.SlipPrinted, phrases.slip_printed)

# Markers
says(markers.MarkerNumbered, lambda f, n: f"Marker {f.number} took the next number of the sequence")
says(
    markers.MarkerRepaid,
    lambda f, n: f"{n.player(f.player)} repaid {cash(f.amount)} of marker {f.number} in {f.paid_in}",
)
says(
    markers.RepaymentSuperseded,
    lambda f, n: (
        f"Changed a repayment of marker {f.number} {f.change_in_words}"
        f"{when(f.adjusts, ', after its gaming day was closed')}: {f.reason}"
    ),
)
says(markers.MarkerTransferred, lambda f, n: f"Transferred marker {f.number} to the cage, with {cash(f.amount)} owed")
says(
    markers.MarkerReturned,
    lambda f, n: f"Returned marker {f.number} to the pit, with {cash(f.amount)} owed: {f.reason}",
)
says(
    markers.CreditLimitSet,
    lambda f, n: f"Set the credit limit of {n.player(f.player)} at {cash(f.amount)}: {f.reason}",
)

# Tables
says(table.TableAdded, lambda f, n: f"Began the books of table {f.code}")
says(
    table.TableChanged,
    lambda f, n: (
        f"Set the table up in the pit {n.pit(f.pit)}{when(f.rule_set, f', under {n.rules(f.rule_set)}')}:"
        f" {settings(f, 'pit', 'rule_set')}"
    ),
)
says(table.FewerTapsSet, lambda f, n: f"Set what a dealer's tap implies: {f.fewer_taps or 'nothing'}")
says(table.RulesAdopted, lambda f, n: f"The table took up {n.rules(f.rule_set)}")
says(
    table.LimitsChanged,
    lambda f, n: (
        f"Set the limits at {cash(f.min_bet)} to {cash(f.max_bet)}, and for side bets {cash(f.min_side)} to"
        f" {cash(f.max_side)}{when(f.keep_seated, '. Those seated may keep a lower minimum')}"
    ),
)
says(table.SideLimitsSet, phrases.side_limits)
says(table.BoxLimitSet, lambda f, n: f"Turned the limit on a box {'on' if f.box_limit else 'off'}")
says(table.DealerArrived, lambda f, n: f"{n.staff(f.dealer)} took the table")
says(table.DealerLeft, lambda f, n: f"{n.staff(f.dealer)} left the table")
says(table.ReliefAsked, lambda f, n: f"{n.staff(f.dealer)} is to take the table when the round ends")
says(
    table.ReliefEnded,
    lambda f, n: f"The relief by {n.staff(f.dealer)} {'was called off' if f.called_off else 'fell due'}",
)
says(table.EntrySuspended, lambda f, n: f"Suspended the entry of hands: {f.reason}")
says(table.EntryResumed, lambda f, n: "Resumed the entry of hands")

# Oversight
says(oversight.Refused, lambda f, n: f"Was refused{when(f.entry, f' {f.entry}')}: {f.message}")
says(oversight.AlertRaised, lambda f, n: f"Raised an alert ({words(f.topic)}): {f.text}")
says(oversight.AlertAnswered, lambda f, n: f"Answered alert {f.alert}{when(f.answer, f': {f.answer}')}")
says(oversight.ApprovalAsked, lambda f, n: f"Asked for approval: {f.summary}")
says(
    oversight.ApprovalAnswered,
    lambda f, n: f"Request {f.approval} was {'granted' if f.granted else 'declined'}{when(f.answer, f': {f.answer}')}",
)
says(oversight.ExceptionNoted, lambda f, n: f"Noted an exception for {f.day} ({words(f.topic)}): {f.text}")
says(oversight.FindingWritten, lambda f, n: f"Wrote a finding on exception {f.exception}: {f.text}")
says(troubles.TroubleBegan, lambda f, n: f"Found a trouble ({words(f.key)}): {f.text}")
says(troubles.TroubleEnded, lambda f, n: f"Found that the trouble ({words(f.key)}) was over")
says(troubles.SealsLost, lambda f, n: f"Declared seals {f.kept + 1} to {f.made} lost: {f.reason}")
says(verifications.VerificationAsked, lambda f, n: "Asked for the journal to be verified")

# The house
says(house.CasinoFounded, lambda f, n: f"Set the casino up: {settings(f)}")
says(house.SettingsChanged, lambda f, n: f"Changed the casino's settings to: {settings(f)}")
says(house.ControlsChanged, phrases.controls)
says(house.PitNamed, lambda f, n: f"{'Renamed a pit' if f.pit else 'Added the pit'} {f.name}")
says(house.RuleSetSaved, lambda f, n: f"Saved version {f.number} of the rule set {f.name}")
says(house.TableListed, lambda f, n: f"Added table {f.code}")
says(house.DayClosed, lambda f, n: f"Closed the gaming day {f.day}")
says(house.StaffSaved, phrases.staff_saved)
says(house.DealerLicensed, lambda f, n: f"Licensed {n.staff(f.staff)} until {f.expires} for: {', '.join(f.games)}")
says(house.PlayerSaved, phrases.player_saved)
says(players.PlayersJoined, lambda f, n: f"Joined {n.player(f.player)} (player {f.player}) to {n.player(f.into)}")
says(players.PlayerParted, lambda f, n: f"Parted {n.player(f.player)} from {n.player(f.person)}: {f.reason}")
says(players.MatchCleared, lambda f, n: f"Saw by their ID that {n.player(f.player)} is not barred player {f.listed}")
says(
    players.ExclusionsLoaded,
    lambda f, n: f"Loaded {f.rows:,} rows of the exclusion list, barring {f.barred:,} on file and adding {f.added:,}",
)
says(
    house.PersonErased,
    lambda f, n: f"Erased the details of {'staff' if f.staff else 'player'} {f.staff or f.player or ''}",
)
says(house.DeviceAdded, lambda f, n: f"Added the {f.use} {n.device(f.device)} for {n.table(f.table)}")
says(house.DevicePaired, lambda f, n: f"{n.device(f.device)} was paired to {n.table(f.table)}")
says(house.DeviceRevoked, lambda f, n: f"Revoked the device {n.device(f.device)}")
says(house.TokenIssued, lambda f, n: f"Issued token {f.token} to {n.staff(f.staff)}")
says(house.ServiceTokenIssued, phrases.service_token_issued)
says(house.TokenRevoked, lambda f, n: f"Revoked token {f.token} of {n.staff(f.staff)}")
says(house.SignedIn, lambda f, n: f"{n.staff(f.staff)} signed in by {f.using}")
says(house.DevicePairedWithPrint, SENTENCES[house.DevicePaired])
says(house.TokenIssuedWithPrint, SENTENCES[house.TokenIssued])
says(house.ServiceTokenIssuedWithPrint, SENTENCES[house.ServiceTokenIssued])
says(house.SignedInWithPrint, SENTENCES[house.SignedIn])
says(house.SignInFailed, phrases.sign_in_failed)

# Files
says(exports.ExportAsked, lambda f, n: f"Asked for an export of {export(f)}")
says(exports.Exported, lambda f, n: f"Exported {export(f)}: {f.size:,} bytes with the SHA-256 {f.sha256}")
says(imports.FileImported, lambda f, n: f"Imported {f.of} from a file, adding {f.added:,} of {f.rows:,} rows")
says(imports.FileImportedWithCounts, SENTENCES[imports.FileImported])
says(
    imports.DayImported,
    lambda f, n: f"Imported the gaming day {f.day}: {settings(f, 'number', 'day', 'opened_at', 'closed_at')}",
)
says(
    imports.DayTotalsImported,
    lambda f, n: f"Imported the gaming day {f.day}: {settings(f, 'number', 'day', 'opened_at', 'closed_at')}",
)
says(
    imports.ImportedDaySuperseded,
    lambda f, n: (
        f"Superseded the imported day {f.day} ({settings(f, 'period', 'day', 'reason')}): {with_stop(f.reason)}"
    ),
)

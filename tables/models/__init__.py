"""The current state, which pages query and only actions change."""

from tables.models.casino import HOUSE, Casino, ClosedDay, Odds, Pit, RuleSet, Stream
from tables.models.clock import ClockWatch
from tables.models.fields import Booked, MoneyField, record_id, stream_of
from tables.models.guesses import Lockout, Tries
from tables.models.interims import InterimCount
from tables.models.job import Job
from tables.models.markers import CreditLimit, Repayment, Transfer
from tables.models.money import Adjustment, BuyIn, Figure, Period, Slip
from tables.models.oversight import Alert, Approval, FloorException
from tables.models.paper import CardChange, Printing
from tables.models.people import Dealer, Device, Staff, Token
from tables.models.play import Round, Shoe
from tables.models.players import Alias, Clearance, Match, Player
from tables.models.rating_changes import RatingChange
from tables.models.reader import Feed
from tables.models.record import Record
from tables.models.table import Assignment, Seat, Shuffle, Sitting, Table
from tables.models.troubles import Trouble

__all__ = [
    "HOUSE",
    "Adjustment",
    "Alert",
    "Alias",
    "Approval",
    "Assignment",
    "Booked",
    "BuyIn",
    "CardChange",
    "Casino",
    "Clearance",
    "ClockWatch",
    "ClosedDay",
    "CreditLimit",
    "Dealer",
    "Device",
    "Feed",
    "Figure",
    "FloorException",
    "InterimCount",
    "Job",
    "Lockout",
    "Match",
    "MoneyField",
    "Odds",
    "Period",
    "Pit",
    "Player",
    "Printing",
    "RatingChange",
    "Record",
    "Repayment",
    "Round",
    "RuleSet",
    "Seat",
    "Shoe",
    "Shuffle",
    "Sitting",
    "Slip",
    "Staff",
    "Stream",
    "Table",
    "Token",
    "Transfer",
    "Tries",
    "Trouble",
    "record_id",
    "stream_of",
]

"""How large things may be: well above real use, and small enough that a table's sums stay under 2^53."""

SEATS = 9
MOST = 10**12  # an amount that is set or bought, in hundredths
MOST_TOTAL = 10**15  # one that play comes to, such as a seat's win, a tray or a drop, when someone keys it
MOST_BET = 10**10
MOST_ODDS = 1000  # either side of the colon
MOST_PAYS = 10_000  # to 1, on a paytable's line
MOST_RIDERS = 8  # on one seat
MOST_ID = 2**53 - 1
MOST_ENTRIES = 1000  # in one round
LONGEST_ENTRY = 200  # characters
LONGEST_LINE = 1_000_000  # characters, of a round written as JSON

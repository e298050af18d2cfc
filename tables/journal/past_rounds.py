"""Works out from its records how a round stood at an earlier moment."""

from tables.books import Books, M
from tables.journal import encoding, sql
from tables.models import Record, Round, record_id

# By hand, since the roll-ups ask this for every round that is dealt.
_ID = "SELECT id FROM tables_round WHERE table_id = %s AND number = %s"
_BODIES = """SELECT body FROM tables_record WHERE stream = %s AND seq BETWEEN %s AND %s AND round = %s
    AND kind NOT IN ('alert_raised', 'bet_behind_rated', 'refused') ORDER BY seq"""


def round_as_of(record: Record) -> Round:
    """A round as it stood just after one of its records."""
    assert record.round is not None
    ((id,),) = sql.fetch(_ID, [record.stream, record.round])
    first_seq = id - record_id(record.stream, 0)
    books = _OneRound.blank(record.stream)
    for (raw,) in sql.fetch(_BODIES, [record.stream, first_seq, record.seq, record.round]):
        body = encoding.decode(raw)
        body.fact.apply(books.at(body.stamp))
    return books.get(Round, id)


class _OneRound(Books):
    """Books in which every row but the round's is a blank that takes changes and is thrown away."""

    def load(self, model: type[M], id: int) -> M:
        return model(id=id)

"""Faults of the network, which the next request of every table meets."""


def lose_replies(drill):
    _trouble(drill, lambda line: line.lose_reply)


def hang_up(drill):
    _trouble(drill, lambda line: line.hang_up)


def send_duplicates(drill):
    _trouble(drill, lambda line: line.duplicate)


def _trouble(drill, which):
    tables = drill.tables
    for table in tables:
        table.line.trouble = which(table.line)
    drill.until("the troubled requests", lambda: not any(table.line.trouble for table in tables), brisk=tables)

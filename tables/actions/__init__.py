"""Everything that a person or a job can do, one function each. Nothing else writes to the books.

An action takes a table's code (if it has a table) and `by`, the actor. Amounts are in hundredths.
It raises `Invalid` for what cannot be read, `Denied` for who may not, and `Refusal` for what the rules forbid.
"""

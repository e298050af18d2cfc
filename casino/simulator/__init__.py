"""A made-up casino. `shoe`, `players`, `betting` and `dealing` need no database; the rest keys what they deal."""

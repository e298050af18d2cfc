"""Lets `python -m casino` stand in for `pitbook`."""

from casino.cli import main

main()

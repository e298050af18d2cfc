"""Bring the database up to this version of Pitbook."""

from argparse import ArgumentParser, Namespace

from casino import database


def add_arguments(parser: ArgumentParser) -> None:
    """It has no options."""


def run(args: Namespace) -> None:
    database.prepare()

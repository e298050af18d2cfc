"""One module for each `pitbook` command.

A module's docstring is its help, `add_arguments(parser)` declares its options and `run(args)` does the work.
"""


class CommandError(Exception):
    """The command failed, for a reason that fits on one line."""

"""What gunicorn serves in the benchmark. Run as a module, it is `pitbook serve` with the same extra route."""

from importlib import import_module

from casino.wsgi import application

__all__ = ["application"]

import_module("tests.benchmarks.load.empty")

if __name__ == "__main__":
    from casino.cli import main

    main()

"""Serve the database as it is, with its jobs, in one process."""

from argparse import ArgumentParser, Namespace
from ipaddress import ip_address

from casino import database, startup
from casino.serving import embedded


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: loopback)")
    parser.add_argument("--port", type=int, default=8000, help="default: 8000")
    parser.add_argument(
        "--proxy", metavar="ADDRESS", type=ip_address, help="the IP address that a TLS proxy in front calls from"
    )


def run(args: Namespace) -> None:
    listener = embedded.listen(args.host, args.port)
    startup.check()
    database.prepare()
    embedded.serve(listener, proxy=args.proxy and str(args.proxy))

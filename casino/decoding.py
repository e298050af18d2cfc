"""The encoding of a text that someone saved, for every command and page that reads one."""

import codecs
from argparse import ArgumentParser, ArgumentTypeError

import chardet

from payouts import Invalid

# No detector tells the Windows code pages apart on a short file, so all but the Western one must be named.
RECOGNISED = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be cp1252".split()  # noqa: SIM905


def encoding_of(raw: bytes) -> str:
    """UTF-8, unless the bytes show another."""
    found = chardet.detect(raw, max_bytes=len(raw) + 1, include_encodings=RECOGNISED, compat_names=False)["encoding"]
    return "utf-8" if found is None or found == "ascii" else found


def text_of(raw: bytes) -> str:
    """A byte that cannot be read becomes U+FFFD."""
    return raw.decode(encoding_of(raw), errors="replace")


def add_encoding_option(parser: ArgumentParser) -> None:
    about = "of a text that is neither Unicode nor Windows-1252, such as cp1250"
    parser.add_argument("--encoding", metavar="NAME", type=_codec, help=about)


def codec_named(name: str) -> str:
    try:
        "a".encode(name)  # which refuses codecs that are not for text, such as zip
    except (LookupError, ValueError):
        raise Invalid(f"There is no encoding called {name!r}. Name one like cp1250.") from None
    return codecs.lookup(name).name


def _codec(name: str) -> str:
    try:
        return codec_named(name)
    except Invalid as error:
        raise ArgumentTypeError(error.message) from None

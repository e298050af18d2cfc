"""A damaged bundle is refused in words, or says just what it said. A forger's own is read without a crash."""

import json
from contextlib import suppress

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from audit.evidence import keys, manifest, signed
from audit.evidence.bundle import write_bundle
from audit.evidence.verdict import Broken
from audit.evidence.verify_bundle import verify_bundle
from tests.audit.evidence.tampering import chained, members, repack
from tests.floor import LOSE, WIN
from tests.fuzz.effort import fuzz
from tests.fuzz.mutations import changed, spliced


@pytest.fixture
def bundle(floor, tmp_path):
    floor.deal(WIN)
    floor.deal(f"AS undo {LOSE}")
    write_bundle(path := tmp_path / "bundle.zip")
    return path


@pytest.fixture
def intact(bundle):
    return verify_bundle(bundle)


@fuzz(100)
@given(st.data())
def test_a_damaged_zip(bundle, intact, data):
    (damaged := bundle.with_name("damaged.zip")).write_bytes(data.draw(spliced(bundle.read_bytes())))
    with suppress(Broken):
        assert verify_bundle(damaged) == intact


@fuzz(100)
@given(st.data())
def test_a_damaged_member(bundle, intact, data):
    files = members(bundle)
    name = data.draw(st.sampled_from(sorted(files)))
    files[name] = data.draw(spliced(files[name], [b"\n", b"\r", b"[" * 2000, b"\\u", b'"']))
    with suppress(Broken):
        assert verify_bundle(repack(bundle.with_name("damaged.zip"), files)) == intact


def forged(files, stream=1, change=lambda what, value: value):
    """The bundle, hashed and signed again around whatever `change` makes of a stream, the seal and the manifest."""
    name, key = manifest.member(stream), keys.find(keys.held()[0])
    rows = chained(map(written, change("records", [json.loads(line)["record"] for line in files[name].splitlines()])))
    lines = b"".join(b'{"hash":"%s","record":%s}\n' % (hash.hex().encode(), raw) for raw, hash in rows)
    seal, stated = (json.loads(files[member])["signed"] for member in (manifest.SEALS, manifest.MANIFEST))
    seal["streams"][str(stream)] = [len(rows), rows[-1][1].hex()]
    seal = written(change("seal", seal))
    with suppress(ValueError, msgspec.DecodeError):
        stated["seal_hash"] = msgspec.json.decode(seal, type=signed.Seal).hash

    def line(kind, body):
        return b'{"signature":"%s","signed":%s}\n' % (key.sign(b"pitbook %s\n" % kind + body).hex().encode(), body)

    stated = written(change("manifest", stated))
    return files | {name: lines, manifest.SEALS: line(b"seal", seal), manifest.MANIFEST: line(b"manifest", stated)}


def written(value):
    return json.dumps(value, sort_keys=True, separators=(",", ":")).encode()


def test_the_forger_can_make_a_good_bundle(bundle, intact):
    assert verify_bundle(repack(bundle, forged(members(bundle)))) == intact


@fuzz(200)
@given(st.sampled_from(["records", "records", "seal", "manifest"]), st.integers(0, 1), st.data())
def test_anything_under_a_good_signature(bundle, target, stream, data):
    files = forged(members(bundle), stream, lambda what, value: data.draw(changed(value)) if what == target else value)
    with suppress(Broken):
        assert list(verify_bundle(repack(bundle.with_name("forged.zip"), files))[1].lines())

"""A verifier of bundles that follows docs/journal.md, and uses nothing of Pitbook's."""

import json
from hashlib import sha256
from zipfile import ZipFile

import rfc8785
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

ZEROS = "00" * 32


def statement(line, prefix):
    outer = json.loads(line)
    key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(outer["signed"]["key"]))
    key.verify(bytes.fromhex(outer["signature"]), prefix + rfc8785.dumps(outer["signed"]))
    return outer["signed"]


def verify(path, key):
    """Returns the number of records."""
    with ZipFile(path) as bundle:
        files = {name: bundle.read(name) for name in bundle.namelist()}
    manifest = statement(files["manifest.json"], b"pitbook manifest\n")
    assert all(sha256(files[name]).hexdigest() == digest for name, digest in manifest["files"].items())
    trusted = {key}
    for handover in (statement(line, b"pitbook seal\n") for line in files["handovers.jsonl"].splitlines()):
        if handover["key"] in trusted:
            trusted.add(handover["next_key"])
    assert manifest["key"] in trusted

    heads, starts, points, last, last_hash = {}, {}, set(), None, None
    for number, line in enumerate(files["seals.jsonl"].splitlines(), manifest["first_seal"]):
        seal = statement(line, b"pitbook seal\n")
        assert (seal["number"], seal["casino"]) == (number, manifest["casino"])
        if last:
            assert seal["previous"] == last_hash
            assert seal["kind"] == "key_lost" or seal["key"] == last.get("next_key", last["key"])
        for stream, loss in seal.get("lost", {}).items():
            points = {point for point in points if point[0] != stream or point[1] <= loss["kept"]}
        heads = heads | seal["streams"]
        points |= {(stream, *head) for stream, head in seal["streams"].items()}
        if number == manifest["after"]:
            starts = heads
        last, last_hash = seal, sha256(rfc8785.dumps(seal)).hexdigest()
    assert (last["number"], last_hash) == (manifest["through"], manifest["seal_hash"])

    count = 0
    for stream, (length, _) in heads.items():
        seq, head = starts.get(stream, (0, ZEROS))
        hashes = {}
        for line in map(json.loads, files[f"streams/{stream}.jsonl"].splitlines() if length else []):
            seq, head = seq + 1, sha256(bytes.fromhex(head) + rfc8785.dumps(line["record"])).hexdigest()
            assert (line["record"]["stream"], line["record"]["seq"], line["hash"]) == (int(stream), seq, head)
            hashes[seq] = head
        assert seq == length
        assert all(hashes.get(at, hash) == hash for name, at, hash in points if name == stream)
        count += len(hashes)
    return count

"""`pitbook key`, `export` and `verify`, as real processes."""

import json
from hashlib import sha256

from tests.audit.evidence import tampering


def test_a_bundle_is_exported_recorded_and_verified_with_no_database(site):
    site.init()
    (site.folder / "casino.pem").write_text(site.run("key").stdout)
    printed = site.run("export", "first.zip").stdout.split()[0]
    assert printed == sha256((site.folder / "first.zip").read_bytes()).hexdigest()
    assert "Records newer than the last seal: 1." in site.run("verify").stdout
    site.run("export", "second.zip")
    files = tampering.members(site.folder / "second.zip")
    assert json.loads(files["streams/0.jsonl"].splitlines()[-1])["record"]["facts"]["sha256"] == printed

    site.env.pop("DATABASE_URL", None)
    site.env["PITBOOK_DATA"] = str(site.folder / "nowhere")
    assert "The signer was checked" in site.run("verify", "second.zip", "--key", "casino.pem").stdout
    files["streams/0.jsonl"] = files["streams/0.jsonl"].replace(b"USD", b"EUR")
    failed = site.run("verify", tampering.repack(site.folder / "second.zip", files), status=1)
    assert (
        failed.stderr
        == "pitbook verify: Record 1 of stream 0 (the house) was changed or added: its hash does not fit.\n"
    )
    assert not (site.folder / "nowhere").exists()

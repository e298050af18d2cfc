import pytest

from casino import cli


def one_line(done):
    assert (done.stdout, done.stderr.count("\n")) == ("", 1)
    return done.stderr


@pytest.mark.parametrize("name", cli.COMMANDS)
def test_every_command_has_help(name, capsys):
    with pytest.raises(SystemExit) as exit:
        cli.run(name, ["--help"])
    assert exit.value.code == 0
    assert capsys.readouterr().out.startswith(f"usage: pitbook {name}")


def test_from_an_empty_folder_to_a_served_casino(site):
    assert "pitbook init" in one_line(site.run("token", "boss", status=1))
    assert not (site.folder / "data").exists()
    assert "tz database" in one_line(site.run("init", "--time-zone", "Nowhere", status=1))

    options = ["--name", "Made-up Casino", "--currency", "eur", "--chips", "5, 1", "--shifts", "7:00,19:00"]
    assert "password: " in site.run("init", *options, "--admin", "boss").stdout
    assert (site.folder / "data" / "secret-key").stat().st_mode & 0o077 == 0
    assert "already" in one_line(site.run("init", status=1))

    token = site.run("token", "boss").stdout.strip()
    site.start("serve")
    _, me = site.request("/api/v1/me", token)
    assert (me["casino"], me["currency"], me["chips"]) == ("Made-up Casino", "EUR", ["1.00", "5.00"])
    assert "Choose another" in one_line(site.run("serve", "--port", site.url.rpartition(":")[2], status=1))
    site.run("token", "boss", "--revoke")
    assert site.request("/api/v1/me", token)[0] == 401

from argparse import Namespace
from dataclasses import replace
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from casino.commands import CommandError, import_
from casino.imports.importing import KINDS, import_file, remarks, summary
from tables.actions import buy_ins, house, people
from tables.actions.house import found_casino
from tables.actor import SYSTEM
from tables.journal import encoding
from tables.models import FloorException, Period, Player, Record, Staff, Table
from tests.floor import PIN, signed

HISTORY = "gaming_day,table,game,opener,fills,credits,closer,drop\n2025-03-10,R1,Roulette,20000,5000,1000,17500,8000\n"
FILES = {
    "history": HISTORY + "2025-03-10,BJ1,blackjack,100,0,0,90,50\n",
    "staff": "name,badge,role,expires,games\nDemo A,007,Dealer,2030-01-31,blackjack; Craps\nDemo B,8,Pit Boss,,\n",
    "tables": "code,pit,rule_set,game,min_bet\nBJ2,north,bj1 rules,,12.50\nR1,North,,Roulette,\n",
    "players": "name,card,bar\n=1+1,12,\nDemo C,,Self-excluded\n",
}


def take(kind, content, **options):
    return import_file(KINDS[kind], content.encode(), by=SYSTEM, **options)


def causes(batch):
    return {fault.place.line: fault.cause for fault in batch.faults}


@pytest.mark.parametrize("kind", FILES)
def test_a_file_is_recorded_once_however_often_it_is_imported(floor, kind):
    before = Record.objects.count()
    assert (take(kind, FILES[kind], dry_run=True).added, Record.objects.count()) == (2, before)
    assert take(kind, FILES[kind]).added == 2
    after = Record.objects.count()
    again = take(kind, "A title\n" + FILES[kind].replace(",", "\t"))
    assert (again.added, again.known, again.faults, Record.objects.count()) == (0, 2, [], after)
    noted = encoding.decode(Record.objects.get(stream=0, kind="file_imported").body).fact
    assert (noted.of, noted.added) == (kind, 2)
    assert floor.differences() == []


def test_a_dry_run_only_reads(live_floor):
    files = FILES | {"counts": f"table,day,cash\nBJ1,{live_floor.close().day},5"}
    with CaptureQueriesContext(connection) as statements:
        batches = [take(kind, content, dry_run=True) for kind, content in files.items()]
    assert all(batch.added and not batch.faults for batch in batches)
    assert {statement["sql"].split()[0] for statement in statements} == {"SELECT"}
    assert not any("UPDATE" in statement["sql"] for statement in statements)


@pytest.mark.parametrize(
    ("kind", "content", "words"),
    [
        ("staff", "name,badge,role,username\nDemo A,7,dealer,a\nDemo B,8,dealer,a", "line 2 has it too"),
        ("staff", "name,badge,role,username\nDemo A,7,dealer,a\nDemo B,8,dealer,pit", "already exists"),
        ("staff", "name,badge,role,expires\nDemo A,7,dealer,\nDemo B,8,cashier,2030-01-31", "role of dealer"),
        ("players", f"name\nDemo A\n{'x' * 101}", "at most 100"),
        ("tables", "table,game,min,max\nR1,Roulette,1,2\nR2,Roulette,2,1", "above the maximum"),
        ("tables", f"table,game,pit\nR1,Roulette,\nR2,Roulette,{'x' * 61}", "at most 60"),
        ("counts", "table,day,cash,period\nBJ1,2026-03-10,5,\nBJ1,2026-03-10,6,1", "has been counted"),
    ],
)
def test_a_dry_run_finds_what_the_actions_would_refuse(floor, kind, content, words):
    floor.close()
    ((line, cause),) = causes(take(kind, content, dry_run=True)).items()
    assert line == 3
    assert words in cause


def test_a_change_between_checking_and_storing_stops_the_whole_file(floor):
    def check_then_change(batch):
        KINDS["history"].take(batch)
        floor.add_table("R1", game="Craps")

    batch = import_file(replace(KINDS["history"], take=check_then_change), FILES["history"].encode(), by=SYSTEM)
    assert "already exists" in causes(batch)[2]
    assert not Period.objects.filter(imported=True).exists()


def test_what_is_stored(floor):
    for kind in "staff", "tables", "players":
        take(kind, FILES[kind])
    dealer, table = Staff.objects.get(badge="007").dealer, floor.table("BJ2")
    assert (dealer.expires, dealer.games) == (date(2030, 1, 31), ["Blackjack", "Craps"])
    assert (table.min_bet, table.rule_set.name, table.pit) == (12_50, "BJ1 rules", floor.table("R1").pit)
    assert dict(Player.objects.values_list("name", "bar")) == {"=1+1": "", "Demo C": "self_excluded"}


def test_a_table_comes_with_its_side_bets_limits_and_the_box(floor):
    file = "table,game,box limit,Buster max,Minimum 21+3\nBJ2,Blackjack,yes,25,2\nBJ3,Blackjack,,,\n"
    assert "cannot be above its maximum" in causes(take("tables", file.replace(",2\n", ",200\n"), dry_run=True))[2]
    assert (take("tables", file).added, take("tables", file).known) == (2, 2)
    held, plain = floor.table("BJ2"), floor.table("BJ3")
    assert (held.box_limit, held.side_limits) == (True, {"buster": {"max": 25_00}, "21+3": {"min": 2_00}})
    assert (plain.box_limit, plain.side_limits) == (False, {})
    assert "buster_max 25.00, not 30.00" in causes(take("tables", file.replace("25", "30")))[2]


def test_history_goes_into_a_casino_with_no_pit(db):
    found_casino(by=SYSTEM)
    take("history", HISTORY)
    table = Table.objects.get()
    assert (table.code, table.game, table.pit.name, table.period) == ("R1", "Roulette", "Main", None)
    assert Period.objects.get().win == 1500_00


def test_one_bad_row_stops_them_all_and_each_is_named(floor):
    take("history", HISTORY)
    before = Record.objects.count()
    rows = ["2025-03-11,N1,X,1,0,0,1,1", "2025-03-11,N1,X,1,0,0,1,2", "2026-03-10,BJ1,X,1,0,0,1,1"]
    rows += ["2025-03-12,N1,X,1,(500),0,1,1", "2025-03-12,a b,X,1,0,0,1,1", "2025-03-12,N2,,1,0,0,1,1"]
    found = causes(take("history", HISTORY.replace("8000", "8001") + "\n".join(rows)))
    assert found[2] == "R1 on 2025-03-10 is stored with drop 8000.00, not 8001.00."
    for line, words in {4: "as line 3", 5: "itself", 6: "-500.00", 7: "Use capitals", 8: "name its game"}.items():
        assert words in found[line]
    assert (len(found), Record.objects.count(), Table.objects.count()) == (6, before, 2)


def test_a_row_that_contradicts_a_person_or_a_table_is_named(floor):
    assert "role dealer, not cashier" in causes(take("staff", "name,badge,role\nTest dealer,dealer,cashier"))[2]
    assert "min_bet 5.00, not 10.00" in causes(take("tables", "table,game,min\nbj1,Blackjack,10"))[2]


def test_another_spelling_of_a_name_is_the_same_player(floor):
    take("players", "name\nDemo O'B")
    assert take("players", "name\nDEMO O’B").known == 1


def upload(client, user, content, **fields):
    client.force_login(Staff.objects.get(username=user))
    return client.post("/imports", {"file": SimpleUploadedFile("f.csv", content.encode()), "import": "", **fields})


def test_counts_need_a_second_cashier_and_stay_blind(floor, client):
    floor.close()
    counts = "table,day,cash,markers\nBJ1,2026-03-10,700,77\n"
    assert b"second cashier&#x27;s badge and PIN" in upload(client, "cashier", counts, kind="counts").content
    for badge, refusal in ("cashier", b"their own act"), ("pit", b"signature of a cashier"):
        assert refusal in upload(client, "cashier", counts, kind="counts", badge=badge, pin=PIN).content
    assert floor.period().counted is None
    page = upload(client, "cashier", counts, kind="counts", badge="cashier2", pin=PIN)
    assert (page.context["summary"], page.context["remarks"]) == ("1 row added, 0 there already.", [])
    assert floor.period().counted == 777_00
    assert encoding.decode(Record.objects.get(kind="drop_counted").body).approver == floor.cashier2.id
    assert take("counts", "table,day,drop\nBJ1,2026-03-10,777").known == 1
    assert "777" not in causes(take("counts", "table,day,drop\nBJ1,2026-03-10,5"))[2]


@pytest.mark.parametrize(
    ("columns", "cells", "is_divided", "exceptions"),
    [
        ("100 notes,notes_20,notes_500,coin,markers,drop", "1,2,0,3.50,500,643.50", True, 0),
        ("drop", "643.50", False, 0),
        ("drop,markers", "643.50,", False, 0),
        ("drop,markers", "643.50,0", True, 1),
        ("cash", "643.50", True, 1),
    ],
)
def test_a_count_is_held_to_the_parts_that_its_row_gives(floor, columns, cells, is_divided, exceptions):
    player = people.save_player(by=floor.pit, name="Ann Lee", card="1")
    buy_ins.buy_in("BJ1", by=floor.pit, amount=500_00, player=player.pk, marker="M-1")
    buy_ins.buy_in("BJ1", by=floor.pit, amount=143_50)
    floor.close()
    assert "come to 200.00" in causes(take("counts", "table,day,notes_100,cash\nBJ1,2026-03-10,2,100"))[2]
    counts = f"table,day,{columns}\nBJ1,2026-03-10,{cells}"
    assert (take("counts", counts).added, take("counts", counts).known) == (1, 1)
    assert (floor.period().counted, FloorException.objects.filter(kind="variance").count()) == (643_50, exceptions)
    swapped = take("counts", "table,day,cash,markers\nBJ1,2026-03-10,600,43.50")
    assert bool(swapped.faults) == is_divided


@pytest.mark.parametrize(
    ("count", "coin"), [("1,250", "3.50"), ("1.250", "3,50"), ("1 250", "3,50"), ("1250.000", "3.50")]
)
def test_a_count_of_notes_is_written_as_the_files_amounts_are(floor, count, coin):
    house.change_settings(by=floor.admin, notes=[20_00, 10_000_00])
    floor.close()
    taken = take("counts", f"table;day;notes_20;notes_10000;coin\nBJ1;2026-03-10;{count};2;{coin}\n;;{count};2;{coin}")
    assert (taken.faults, floor.period().counted) == ([], 45_003_50)


@pytest.mark.parametrize(
    ("count", "cause"),
    [("1.000", "may be 1 or 1000"), ("$200", "is an amount"), ("2.5", "not a whole"), ("some", "not a whole")],
)
def test_a_count_of_notes_that_may_be_something_else_is_not_guessed_at(floor, count, cause):
    floor.close()
    assert cause in causes(take("counts", f"table;day;notes_20\nBJ1;2026-03-10;{count}"))[2]


@pytest.mark.parametrize("dry_run", [True, False])
def test_a_cashier_cannot_try_a_guess_against_a_counted_box(floor, dry_run):
    floor.close()
    floor.count("777")
    before = Record.objects.count()
    told = []
    for guess in 777, 778:
        raw = f"table,day,drop\nBJ1,2026-03-10,{guess}".encode()
        batch = import_file(KINDS["counts"], raw, by=signed(floor.cashier, floor.cashier2), dry_run=dry_run)
        told.append((summary(batch), remarks(batch), batch.faults))
    assert told[0] == told[1]
    assert "a new figure is a recount" in remarks(batch)[0]
    assert (batch.added, batch.known, Record.objects.count()) == (0, 1, before)


def test_a_day_with_two_boxes_needs_the_period(floor):
    floor.roll_over()
    assert "period column: 1, 2" in causes(take("counts", "table,day,cash\nBJ1,2026-03-10,5"))[2]
    assert "still on the table" in causes(take("counts", "table,day,cash,period\nBJ1,2026-03-10,5,2"))[2]
    assert take("counts", "table,day,cash,period\nBJ1,2026-03-10,5,1").added == 1


def test_each_role_imports_only_its_own_kinds(floor, client):
    assert upload(client, "auditor", HISTORY, kind="history").status_code == 403
    for user, kind in (
        ("pit", "history"),
        ("pit", "players"),
        ("cashier", "exclusions"),
        ("cashier", "history"),
        ("admin", "counts"),
    ):
        assert "kind" in upload(client, user, HISTORY, kind=kind).context["form"].errors
    assert not Period.objects.filter(imported=True).exists()


def test_the_command_offers_a_flag_for_an_ambiguous_date(floor, tmp_path, capsys):
    (file := tmp_path / "days.csv").write_text(HISTORY.replace("2025-03-10", "03/04/2025"))
    arguments = {"kind": "history", "file": str(file), "dry_run": False, "decimal": None}
    arguments |= {"encoding": None, "column": [], "supersede": ""}
    with pytest.raises(CommandError, match="Nothing was imported"):
        import_.run(Namespace(dates=None, **arguments))
    assert "Give --dates day-first or --dates month-first." in capsys.readouterr().err
    import_.run(Namespace(dates="day-first", **arguments))
    assert Period.objects.get(imported=True).day == date(2025, 4, 3)

import json

import pytest
from django.core.management import call_command
from drf_spectacular.generators import SchemaGenerator
from jsonschema import Draft202012Validator

import payouts
from audit import tasks
from audit.formats import FORMATS
from tables import jobs
from tables.actions import people, verifications
from tables.api import components
from tables.models import Job
from tests.floor import WIN

OPEN_ENDED = {"Facts", "ReportRow", "AlertView.evidence"}
"""Their keys go by a record's kind, a report's columns and an alert's topic."""


@pytest.fixture(scope="module")
def schema():
    return SchemaGenerator().get_schema(public=True)


@pytest.fixture(scope="module")
def check(schema):
    """Holds a value to a shape, and allows it no key that the shape does not name."""

    def closed(part):
        return part | {"additionalProperties": False} if part.get("type") == "object" and "properties" in part else part

    strict = json.loads(json.dumps(schema["components"]), object_hook=closed)

    def check(name, value):
        Draft202012Validator({"$ref": f"#/components/schemas/{name}", "components": strict}).validate(value)

    return check


def test_the_schema_is_valid_and_made_without_a_warning(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")
    assert "/api/v1/tables/{code}/rounds/{number}/entries" in (tmp_path / "schema.yaml").read_text()


def test_two_shapes_of_one_name_are_warned_of(monkeypatch):
    warnings = []
    monkeypatch.setattr(components, "warn", warnings.append)
    components.add_components({"components": {"schemas": {"Waiting": {"type": "object", "properties": {}}}}})
    assert warnings == ["Two different shapes are called Waiting."]


def untyped(part, place):
    if part.get("type") == "object" and "properties" not in part and "additionalProperties" not in part:
        yield place
    for name, inner in part.get("properties", {}).items():
        yield from untyped(inner, f"{place}.{name}")
    for inner in part.get("items"), part.get("additionalProperties"), *part.get("anyOf", ()):
        if inner:
            yield from untyped(inner, place)


def test_only_what_has_no_fixed_shape_is_untyped(schema):
    shapes = schema["components"]["schemas"]
    assert {place for name, shape in shapes.items() for place in untyped(shape, name)} == OPEN_ENDED


def test_a_download_names_its_media_types(schema):
    content = schema["paths"]["/api/v1/exports/{export}/file"]["get"]["responses"]["200"]["content"]
    assert content.keys() > {"application/zip", *(format.media_type for format in FORMATS.values())}


@pytest.mark.parametrize("name", ["Bet", "Rider"])
def test_a_request_has_the_keys_of_an_answer(schema, name):
    shapes = schema["components"]["schemas"]
    assert shapes[f"New{name}"]["properties"].keys() == shapes[name]["properties"].keys()


def test_the_rules_of_every_game_fit(check):
    for game in payouts.GAMES:
        check("Rules", payouts.read_rules({"game": game}).as_json())


def test_a_table_fits_at_each_step_of_a_round_with_riders(floor, check):
    ann = people.save_player(by=floor.pit, name="Ann Example")
    riders = [{"kind": "bystander", "amount": "5", "player": ann.pk}, {"kind": "coupon", "amount": "5", "evens": True}]
    round = floor.deal(bets=[{"seat": 1, "main": "10", "side": {"21+3": "5"}, "riders": riders}])
    check("NewBet", round.bets[0])
    dealer = floor.api("dealer")
    for entry in WIN.split():
        floor.enter(entry)
        table = dealer.get("tables/BJ1").json()
        check("TableView", table)
    assert ann.pk in [line.get("player") for line in table["round"]["lines"]]


def test_a_verification_fits_before_and_after_it_is_done(floor, check):
    auditor = floor.api("auditor")
    auditor.post("verifications")
    check("Verifications", auditor.get("verifications").json())
    jobs.run(Job.objects.get(name=verifications.JOB).pk, tasks.verify)
    done = auditor.get("verifications").json()
    check("Verifications", done)
    assert done["verifications"][0]["result"]["intact"]


def test_the_schema_can_be_browsed_and_tried(live_floor, screens):
    live_floor.deal(WIN)
    page = screens.open("/api/v1/docs", user="pit")
    page.get_by_role("link", name="access", exact=True).click()
    page.get_by_text("Who the caller is").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    assert '"Test pit"' in page.locator(".live-responses-table").inner_text()

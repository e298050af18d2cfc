from django.core.management import call_command

from tests.floor import WIN


def test_the_schema_is_valid_and_made_without_a_warning(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")
    assert "/api/v1/tables/{code}/rounds/{number}/entries" in (tmp_path / "schema.yaml").read_text()


def test_the_schema_can_be_browsed_and_tried(live_floor, screens):
    live_floor.deal(WIN)
    page = screens.open("/api/v1/docs", user="pit")
    page.get_by_text("Who the caller is").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    assert '"Test pit"' in page.locator(".live-responses-table").inner_text()

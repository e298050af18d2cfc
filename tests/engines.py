"""Which tests run on which database. To run them all on both takes longer than CI has."""

SQLITE, POSTGRES = "sqlite", "postgresql"
BOTH = {SQLITE, POSTGRES}

USES_A_DATABASE = {"db", "transactional_db", "site"}
NEEDS_POSTGRES = {"production", "postgres"}
"""Fixtures."""
WHOLE_DAY = "tests/casino/dashboard/test_whole_day.py"
"""The other browser tests are about the pages, and SQLite alone can run them."""
ABOUT_SQLITE = "tests/casino/test_checkpoints.py"

USUAL = {
    "tests/": BOTH,
    # These are about something other than the database. The drills and the fuzzer put every act to PostgreSQL.
    "tests/audit/clocks/": {SQLITE},
    "tests/audit/clocks/test_leaps.py::test_a_process_": {POSTGRES},
    "tests/audit/clocks/test_rebooking.py::test_a_leap_in_mid_play_": BOTH,
    "tests/audit/clocks/test_rebooking.py::test_nights_and_packs_": BOTH,
    "tests/audit/evidence/test_bundles.py": {SQLITE},
    "tests/audit/evidence/test_commands.py": {SQLITE},
    "tests/audit/evidence/test_disk_faults.py": {SQLITE},
    "tests/audit/evidence/test_every_field.py": {SQLITE},
    "tests/audit/evidence/test_in_turn.py": {SQLITE},
    "tests/audit/evidence/test_settling_again.py": {SQLITE},
    "tests/audit/evidence/test_what_people_read.py": {SQLITE},
    "tests/audit/protection/test_simulated.py": {SQLITE},
    "tests/audit/test_exports.py": {SQLITE},
    "tests/audit/test_luck.py": {SQLITE},
    "tests/audit/test_pruning.py": {SQLITE},
    "tests/casino/admin/test_pages.py": {SQLITE},
    "tests/casino/admin/test_rule_sets.py": {SQLITE},
    "tests/casino/admin/test_unknown_odds.py": {SQLITE},
    "tests/casino/dashboard/test_demo_door.py": {SQLITE},
    "tests/casino/dashboard/test_floor_changes.py::test_after_every_act": {SQLITE},
    "tests/casino/dashboard/test_observer.py": {SQLITE},
    "tests/casino/dashboard/test_words.py": {SQLITE},
    "tests/casino/imports/test_columns.py": {SQLITE},
    "tests/casino/simulator/": {SQLITE},
    "tests/casino/test_a_new_game.py": {SQLITE},
    "tests/casino/test_commands.py": {SQLITE},
    "tests/casino/test_demo.py": {SQLITE},
    "tests/casino/test_end_to_end.py": {SQLITE},
    "tests/casino/test_generated_client.py": {SQLITE},
    "tests/casino/test_recipes.py": {SQLITE},
    "tests/casino/test_schema.py": {SQLITE},
    "tests/casino/test_troubles_shown.py": {SQLITE},
    "tests/casino/test_typed_figures.py": {SQLITE},
    "tests/casino/test_web_server.py": {SQLITE},
    "tests/casino/test_who_may.py": {SQLITE},
    "tests/casino/test_whole_bodies.py": {SQLITE},
    "tests/fuzz/test_bundles.py": {SQLITE},
    "tests/tables/": {SQLITE},
    # But these are about locks, triggers, sums, ranges and the order of text.
    "tests/tables/test_api_rounds.py": BOTH,
    "tests/tables/test_approvals.py": BOTH,
    "tests/tables/test_bad_requests.py": BOTH,
    "tests/tables/test_cash.py": BOTH,
    "tests/tables/test_ending_access.py::test_a_leaver_is_never_left_at_a_table_that_they_took_at_that_moment": BOTH,
    "tests/tables/test_ending_access.py::test_no_sign_in_with_the_old_pin_outlives_a_change_made_at_once": BOTH,
    "tests/tables/test_jobs.py": BOTH,
    "tests/tables/test_journal.py": BOTH,
    "tests/tables/test_large_amounts.py::test_it_is_filled_counted_reported_and_verified": BOTH,
    "tests/tables/test_lockouts.py": BOTH,
    "tests/tables/test_markers.py": BOTH,
    "tests/tables/test_players.py": BOTH,
    "tests/tables/test_polls.py": BOTH,
    "tests/tables/test_polls.py::test_no_act_changes_a_table_and_leaves_its_tag": {SQLITE},
    "tests/tables/test_races.py": BOTH,
    "tests/tables/test_reader.py::test_a_card_and_its_tap_at_the_same_moment_make_one_round": BOTH,
    "tests/tables/test_slips.py": BOTH,
    "tests/tables/test_upgrading_players.py": BOTH,
    "tests/tables/test_who_is_who.py": BOTH,
    # These are slow, and PostgreSQL is the stricter about what it is sent.
    "tests/audit/test_at_a_glance.py": {POSTGRES},
    "tests/audit/test_edge_unknown.py": {POSTGRES},
    "tests/audit/test_expected.py": {POSTGRES},
    "tests/audit/test_floor_bets.py": {POSTGRES},
    "tests/audit/test_report_command.py::test_a_real_worker": {POSTGRES},
    "tests/casino/dashboard/test_pages.py": {POSTGRES},
    "tests/casino/imports/test_importing.py": {POSTGRES},
    "tests/casino/imports/test_people.py": {POSTGRES},
    "tests/casino/imports/test_route.py": {POSTGRES},
    "tests/casino/imports/test_route.py::test_one_key_sent_twice_at_once": BOTH,
    "tests/casino/one_figure/": {POSTGRES},
    "tests/casino/test_nobody_barred_plays.py": {POSTGRES},
    "tests/casino/test_paging.py": {POSTGRES},
    "tests/drills/test_failing_statements.py": {POSTGRES},
    "tests/fuzz/test_api.py": {POSTGRES},
    "tests/fuzz/test_imports.py": {POSTGRES},
    WHOLE_DAY: {POSTGRES},
}
"""By the start of a test's id. The longest that fits decides."""


def can_run(test, engine):
    if engine == SQLITE:
        return NEEDS_POSTGRES.isdisjoint(test.fixturenames)
    if test.nodeid.startswith(ABOUT_SQLITE):
        return False
    if "screens" in test.fixturenames:
        return test.nodeid.startswith(WHOLE_DAY)
    return bool((USES_A_DATABASE | NEEDS_POSTGRES) & set(test.fixturenames) or test.get_closest_marker("django_db"))


def usual(test):
    """In a run of the whole suite. It is never none."""
    able = {engine for engine in BOTH if can_run(test, engine)}
    listed = USUAL[max(filter(test.nodeid.startswith, USUAL), key=len)]
    return able & listed or able

"""The pages for the casino's settings, its pits and its tables."""

import json
from collections.abc import Mapping, Sequence
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from casino.admin.fields import Amount, Chips, Percentage, Shifts
from casino.admin.pages import ActionAdmin, RowForm
from casino.admin.sites import site
from casino.web.choices import RowChoice
from payouts import SIDE_BETS, money
from tables.actions import house
from tables.actor import Actor
from tables.models import HOUSE, Casino, Pit, RuleSet, Table
from tables.procedures.limits import ENDS, SideChanges

OWN_LIMITS = "Side bets with limits of their own"


class SettingsForm(RowForm):
    SECTIONS = {
        "The casino": ["name", "time_zone", "chips"],
        "The gaming day": ["shifts", "count_each_shift", "early_count_minutes"],
        "At the table": ["undo_seconds", "relief_minutes", "least_penetration", "most_penetration"],
        "Changing the cards": ["card_hours", "hand_dealt_card_hours"],
        "Counts": ["notes", "interim_minutes"],
        "Exceptions and alerts": ["variance_limit", "hold_swing", "cash_alert", "cash_report"],
        "Controls": house.CONTROLS,
        "Signing in": ["lockout_tries", "lockout_minutes"],
        "Pruning": ["prune_days"],
    }

    time_zone = forms.ChoiceField(choices=lambda: [(name, name) for name in sorted(available_timezones())])
    chips = Chips(help_text="What each is worth, as in 0.50, 1, 2.50, 5.")
    notes = Chips(label="Banknotes", required=False, help_text="As in 5, 10, 20. Empty for the currency's usual ones.")
    shifts = Shifts(help_text="When each starts, as in 06:00, 14:00, 22:00. The first starts the gaming day.")
    variance_limit = Amount(help_text="A larger variance is an exception.")
    cash_alert = Amount(least=1, help_text="Alert when a player's cash in a gaming day reaches this.")
    cash_report = Amount(least=1, help_text="Alert again when it is above this.")

    class Meta:
        model = Casino
        fields = house.SETTINGS

    def act(self, by: Actor) -> Casino:
        return house.change_settings(by=by, **self.changes())


@admin.register(Casino, site=site)
class SettingsAdmin(ActionAdmin):
    action_form_class = SettingsForm

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, *_: object, **__: object) -> HttpResponse:
        return redirect("admin:tables_casino_change", HOUSE)

    add_view = changelist_view

    def about(self, request: HttpRequest, row: Casino) -> dict[str, Any]:
        return {"facts": {"Currency": row.currency, "Gaming day": row.calendar.today().isoformat(), "Id": row.uid}}


class PitForm(RowForm):
    class Meta:
        model = Pit
        fields = ["name"]

    def act(self, by: Actor) -> Pit:
        return house.save_pit(self.instance.pk, by=by, name=self.cleaned_data["name"])


@admin.register(Pit, site=site)
class PitAdmin(ActionAdmin):
    action_form_class = PitForm
    list_display = ["name", "table_count"]
    named_by = "name"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Pit]:
        return Pit.objects.annotate(table_count=Count("tables"))

    @admin.display(description="tables")
    def table_count(self, pit: Any) -> int:
        return int(pit.table_count)


class TableForm(RowForm):
    SECTIONS = {
        "The table": ["code", "pit", "seat_count", "retired"],
        "The game": ["rule_set", "game", "enters_hands", "fewer_taps", "fee"],
        "Limits": ["min_bet", "max_bet", "min_side", "max_side", "box_limit"],
        OWN_LIMITS: [],
        "The shoe": ["dealt_from", "shuffle", "cut_percent", "burn", "face_down"],
        "Ratings where hands are not entered": ["edge", "pace"],
    }

    code = forms.CharField(max_length=12, help_text="Such as BJ1. It cannot change later.")
    rule_set = RowChoice(
        RuleSet.objects.filter(replaced_by=None), required=False, empty_label="None: a game that Pitbook does not know"
    )
    min_bet = Amount(least=1, label="Minimum bet")
    max_bet = Amount(least=1, label="Maximum bet")
    min_side = Amount(least=1, label="Minimum side bet")
    max_side = Amount(least=1, label="Maximum side bet")
    fee = Amount(help_text="What a player who banks pays the house a round.")
    edge = Percentage(label="House edge, in %", help_text="Used where it cannot be worked out from the rules.")

    class Meta:
        model = Table
        fields = ("code", *house.TABLE_SETTINGS)
        field_classes = {"pit": RowChoice}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["code"].disabled = not self.adding
        if rule_set := self.instance.rule_set:
            self.initial.update(game="", rule_set=rule_set.newest.pk)
        if self.adding:
            self._choose_if_alone("pit", Pit.objects.all())
            self._choose_if_alone("rule_set", RuleSet.objects.filter(replaced_by=None))
        if not self.initial.get("rule_set"):
            self.initial["enters_hands"] = False
        self.limit_fields: dict[str, tuple[str, str]] = {}  # the side bet and the end that each is for
        self._add_limit_fields()

    def _add_limit_fields(self) -> None:
        """For each side bet that some rule set offers. The page shows those of the one that is chosen."""
        rule_sets = RuleSet.objects.filter(replaced_by=None)
        for name, side_bet in SIDE_BETS.items():
            offering = [str(rule_set.pk) for rule_set in rule_sets if name in rule_set.rules.side_bets]
            own = self.instance.side_limits.get(name, {})
            if not (offering or own):
                continue
            for end, word in ENDS.items():
                field = Amount(least=1, required=False, label=f"{side_bet.title}: {word}", initial=own.get(end))
                field.show_hidden_initial = not self.adding
                field.widget.attrs["placeholder"] = f"The {word} side bet"
                field.widget.attrs["data-offered-by"] = json.dumps(offering)
                self.fields[f"{end}_of_{name}"] = field
                self.limit_fields[f"{end}_of_{name}"] = name, end

    def layout(self) -> Mapping[str, Sequence[str]]:
        sections = {**self.SECTIONS, OWN_LIMITS: list(self.limit_fields)}
        return {title: names for title, names in sections.items() if names}

    def _side_limits(self) -> SideChanges:
        changes: dict[str, dict[str, int | None]] = {}
        for field, (name, end) in self.limit_fields.items():
            if field in self.changed_data:
                changes.setdefault(name, {})[end] = self.cleaned_data[field]
        return changes

    def _choose_if_alone(self, field: str, choices: QuerySet[Any]) -> None:
        first_two = choices[:2]
        if len(first_two) == 1:
            self.initial[field] = first_two[0].pk

    def clean_code(self) -> str:
        return str(self.cleaned_data["code"]).upper()

    def act(self, by: Actor) -> Table:
        changes = self.changes()
        if not self.cleaned_data["rule_set"]:
            changes.pop("enters_hands", None)
        elif self.changed("rule_set"):
            changes["enters_hands"] = self.cleaned_data["enters_hands"]  # the box may not have shown what is stored
        if self.adding:
            return house.add_table(by=by, side_limits=self._side_limits(), **changes)
        if self.changed("rule_set"):
            changes["game"] = self.cleaned_data["game"]
        return house.change_table(self.instance.code, by=by, side_limits=self._side_limits(), **changes)


@admin.register(Table, site=site)
class TableAdmin(ActionAdmin):
    action_form_class = TableForm
    named_by = "code"
    page_template = "casino/admin/table.html"
    list_display = ["code", "pit", "game", "rule_set", "limits", "keys_hands", "state"]
    list_select_related = ["pit", "rule_set"]
    list_filter = ["pit", "retired"]
    search_fields = ["code", "game"]

    def limits(self, table: Table) -> str:
        return f"{money.shown(table.min_bet)} to {money.shown(table.max_bet)}"

    @admin.display(description="enters hands")
    def keys_hands(self, table: Table) -> str:
        return "Yes" if table.enters_hands and table.rule_set_id else "No"

    def state(self, table: Table) -> str:
        if table.retired:
            return "Retired"
        return "Open" if table.period_id else "Closed"

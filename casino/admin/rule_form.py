"""A rule set's form, made from its game's options."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Max

from casino.admin.pages import ActionForm
from casino.admin.rule_odds import edge_unknown, favours
from payouts import SIDE_BETS, Invalid, Option, Rules, money, read_rules
from payouts.limits import MOST_PAYS
from payouts.side_bets import SideBet
from tables import typed
from tables.actions.house import save_rule_set
from tables.actor import Actor
from tables.models import RuleSet


class Written(forms.CharField):
    """Odds or an amount, which the option itself reads."""

    def __init__(self, option: Option) -> None:
        help_text = "An amount, or 0 for no cap." if option.is_cap else f"Such as {option.default}."
        super().__init__(label=option.label, help_text=help_text)
        self.option = option

    def to_python(self, value: Any) -> str | None:
        text = super().to_python(value)
        return money.text(typed.amount(text)) if text and self.option.kind == "money" else text

    def validate(self, value: str) -> None:
        super().validate(value)
        try:
            self.option.read(value)
        except Invalid as error:
            raise ValidationError(error.message) from None


def field_for(option: Option) -> forms.Field:
    match option.kind:
        case "flag":
            return forms.BooleanField(label=option.label, required=False)
        case "number":
            return forms.TypedChoiceField(label=option.label, coerce=int, choices=[(n, n) for n in option.choices])
        case "choice":
            choices = [(value, option.word_for(value)) for value in option.choices]
            return forms.ChoiceField(label=option.label, choices=choices)
        case _:
            return Written(option)


def pay_field(bet: SideBet, line: str) -> str:
    """The name of the field for what one line of a side bet pays."""
    return f"{bet.name}-{line}"


class RulesForm(ActionForm, forms.Form):
    """It starts from `rules`. With a `name`, saving makes that rule set's next version.

    `preset` is the well-known table that the rules are from, and is offered as a new rule set's name.
    """

    name = forms.CharField(max_length=60)
    confirmed = forms.CharField(required=False)  # the rules that were warned of, so that a change asks again
    newest = forms.CharField(required=False, widget=forms.HiddenInput)  # the version that was, when the page opened

    def __init__(self, data: Any, rules: Rules, name: str = "", *, preset: str = "") -> None:
        written = rules.as_json()
        super().__init__(data, initial=written | {"name": name or preset})
        self.preset = preset
        self.initial["newest"] = RuleSet.objects.filter(name=name).aggregate(last=Max("version"))["last"]
        self.game = type(rules)
        self.edge_unknown = edge_unknown(rules)
        self.warnings: list[str] = []
        self.fields["name"].disabled = bool(name)
        self.options = [option for option in rules.options() if option.kind != "side_bets"]
        self.fields.update({option.name: field_for(option) for option in self.options})
        takes_side_bets = any(option.kind == "side_bets" for option in rules.options())
        self.side_bets = list(SIDE_BETS.values()) if takes_side_bets else []
        for bet in self.side_bets:
            self._add_side_bet(bet, rules.side_bets.get(bet.name))

    def _add_side_bet(self, bet: SideBet, offered_at: Mapping[str, int] | None) -> None:
        self.fields[bet.name] = forms.BooleanField(label=f"Offer {bet.title}", required=False)
        self.fields[bet.name].widget.attrs["data-offers"] = True
        self.initial[bet.name] = offered_at is not None
        pays = offered_at or next(iter(bet.paytables.values()), {})
        for line, label in bet.lines.items():
            self.fields[pay_field(bet, line)] = typed.Count(
                label=f"{label} pays, to 1", min_value=1, max_value=MOST_PAYS, required=False, initial=pays.get(line)
            )

    def layout(self) -> Mapping[str, Sequence[str]]:
        flags_last = sorted(self.options, key=lambda option: option.kind == "flag")
        sections = {self.game.title: ["name", *(option.name for option in flags_last)]}
        for bet in self.side_bets:
            sections[bet.title] = [bet.name, *(pay_field(bet, line) for line in bet.lines)]
        return sections

    def paytables(self) -> Iterator[tuple[SideBet, str, str]]:
        """Each usual paytable: its bet, its name, and the fields that it fills as JSON."""
        for bet in self.side_bets:
            for name, pays in bet.paytables.items():
                yield bet, name, json.dumps({pay_field(bet, line): pays[line] for line in pays})

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if not self.fields["name"].disabled and RuleSet.objects.filter(name=name).exists():
            raise ValidationError("A rule set has that name. Open it to make its next version, or choose another.")
        return name

    def clean(self) -> None:
        given = self.cleaned_data
        offered = [bet for bet in self.side_bets if given[bet.name]]
        for bet in self.side_bets:
            self._check_pays(bet, is_offered=bet in offered)
        if self.errors:
            return
        written = {"game": self.game.game} | {option.name: given[option.name] for option in self.options}
        if offered:
            written["side_bets"] = {
                bet.name: {line: given[pay_field(bet, line)] for line in bet.lines} for bet in offered
            }
        try:
            self.rules = read_rules(written)
            self.fingerprint = json.dumps(self.rules.as_json(), sort_keys=True)
            self.warnings = list(favours(self.rules))
        except Invalid as error:
            raise ValidationError(error.message) from None

    def _check_pays(self, bet: SideBet, *, is_offered: bool) -> None:
        for name in [pay_field(bet, line) for line in bet.lines]:
            if not is_offered:
                self.errors.pop(name, None)
            elif self.cleaned_data.get(name, 0) is None:
                self.add_error(name, "Say what it pays.")

    def is_valid(self) -> bool:
        if not super().is_valid():
            return False
        return not self.warnings or self.cleaned_data["confirmed"] == self.fingerprint

    def act(self, by: Actor) -> RuleSet:
        given = self.cleaned_data
        seen = {"version": given["newest"]} if "newest" in self.data else None
        return save_rule_set(by=by, name=given["name"], rules=self.rules.as_json(), seen=seen)

"""A rule set's form, made from its game's options."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from casino.admin.pages import ActionForm
from payouts import SIDE_BETS, Invalid, Option, Rules, odds, read_rules
from payouts.limits import MOST_ODDS
from tables.actions.house import save_rule_set
from tables.actor import Actor
from tables.models import RuleSet

WORDS = {"peek": "Peek: ace or ten", "peek_ace": "Peek: ace only", "any": "Any two cards"}


class Written(forms.CharField):
    """Odds or an amount, which the option itself reads."""

    def __init__(self, option: Option) -> None:
        super().__init__(label=option.label, help_text=f"Such as {option.default}.")
        self.option = option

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
            choices = [(value, WORDS.get(value, value.capitalize())) for value in option.choices]
            return forms.ChoiceField(label=option.label, choices=choices)
        case _:
            return Written(option)


class RulesForm(ActionForm, forms.Form):
    """It starts from `rules`. With a `name`, saving makes that rule set's next version."""

    name = forms.CharField(max_length=60)
    confirmed = forms.CharField(required=False)  # the rules that were warned of, so that a change asks again

    def __init__(self, data: Any, rules: Rules, name: str = "") -> None:
        written = rules.as_json()
        super().__init__(data, initial=written | {"name": name})
        self.game, self.warnings = rules, list[str]()
        self.fields["name"].disabled = bool(name)
        self.options = [option for option in rules.options() if option.kind != "side_bets"]
        self.fields.update({option.name: field_for(option) for option in self.options})
        offers = [option for option in rules.options() if option.kind == "side_bets"]
        self.side_bets = [SIDE_BETS[bet] for option in offers for bet in option.choices]
        for bet in self.side_bets:
            self.fields[bet.name] = forms.BooleanField(label=f"Offer {bet.name}", required=False)
            self.initial[bet.name] = bet.name in rules.side_bets
            pays = rules.side_bets.get(bet.name) or next(iter(bet.paytables.values()))
            for line, label in bet.lines.items():
                self.fields[f"{bet.name}-{line}"] = forms.IntegerField(
                    label=f"{label} pays, to 1", min_value=1, max_value=MOST_ODDS, required=False, initial=pays[line]
                )

    def layout(self) -> Mapping[str, Sequence[str]]:
        bets = {bet.name: [bet.name, *(f"{bet.name}-{line}" for line in bet.lines)] for bet in self.side_bets}
        flags_last = sorted(self.options, key=lambda option: option.kind == "flag")
        return {self.game.title: ["name", *(option.name for option in flags_last)], **bets}

    def paytables(self) -> Iterator[tuple[str, str, str]]:
        """Each usual paytable: its bet, its name, and the fields that it fills as JSON."""
        for bet in self.side_bets:
            for name, pays in bet.paytables.items():
                yield bet.name, name, json.dumps({f"{bet.name}-{line}": pays[line] for line in pays})

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if not self.fields["name"].disabled and RuleSet.objects.filter(name=name).exists():
            raise ValidationError("A rule set has that name. Open it to make its next version, or choose another.")
        return name

    def clean(self) -> None:
        typed = self.cleaned_data
        offered = [bet for bet in self.side_bets if typed[bet.name]]
        for name in [f"{bet.name}-{line}" for bet in offered for line in bet.lines]:
            if typed.get(name, 0) is None:
                self.add_error(name, "Say what it pays.")
        if self.errors:
            return
        written = {"game": self.game.game} | {option.name: typed[option.name] for option in self.options}
        if offered:
            written["side_bets"] = {b.name: {line: typed[f"{b.name}-{line}"] for line in b.lines} for b in offered}
        try:
            self.rules = read_rules(written)
            self.fingerprint = json.dumps(self.rules.as_json(), sort_keys=True)
            self.warnings = list(favours(self.rules))
        except Invalid as error:
            raise ValidationError(error.message) from None

    def is_valid(self) -> bool:
        return super().is_valid() and (not self.warnings or self.cleaned_data["confirmed"] == self.fingerprint)

    def act(self, by: Actor) -> RuleSet:
        return save_rule_set(by=by, name=self.cleaned_data["name"], rules=self.rules.as_json())


def favours(rules: Rules) -> Iterator[str]:
    """A sentence for each bet on which the house would lose."""
    if rules.player_banks:
        return
    analysis = odds.analyse(rules)
    edges = {rules.title: analysis.edge_percent} | {name: bet.edge_percent for name, bet in analysis.side_bets.items()}
    for name, edge in edges.items():
        if edge < 0:
            yield f"{name} favours the player: the house expects to lose {-edge:.2f} % of each bet."

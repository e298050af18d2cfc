"""The Python names that the docs and deploy/ give. List a name here when a page begins to give it."""

from inspect import Parameter, signature
from pkgutil import resolve_name

import payouts
from payouts import odds

# Functions, and classes that a program makes. Their parameters are held too.
CALLED = {
    "payouts": "play read_rules read_bets read_card needs_approval Bet Rider Odds Invalid Refusal",
    "payouts.money": "read text cut",
    "payouts.odds": "analyse values hand_values values_before_peek best cost_of_mistakes prepare_to_cost changes",
    "payouts.options": "option flag number choice odds paytables",
    "payouts.dealing": "deal_seats deal_bank deal_face_down deal_round peek play_hands turn_dealer draw_dealer "
    "showdown split_objection is_split_ace is_known",
    "payouts.lines": "win lose push bust compare",
    "payouts.side_bets": "SideBet",
    "audit.protection.findings": "findings",
    "casino.cli": "main",
    "casino.startup": "check_or_exit",
    "casino.simulator.shoe": "Shoe",
    "casino.simulator.dealing": "deal_shoe",
    "casino.simulator.betting": "counting flat at_random chasing pressing drifting raising_late",
}

# Names that need only be there. Those from `payouts.felt` to `payouts.steps` are what the game to copy imports.
IMPORTED = {
    "payouts": "GAMES SIDE_BETS RIDER_KINDS REVISION UNSEEN Rules Round Option Next Line Payment HandView",
    "payouts.odds": "Analysis Chart SideBetOdds",
    "payouts.felt": "Felt",
    "payouts.hands": "Hand",
    "payouts.lines": "Verdict",
    "payouts.ratios": "DOUBLE",
    "payouts.rules": "Rules",
    "payouts.steps": "Script",
    "audit.models": "Watch",
    "casino.logs": "Json",
    "casino.wsgi": "application",
    "casino.simulator.players": "Player",
}

ATTRIBUTES = {
    "payouts.Rules": "game title pack size player_banks banker_bets cards_before_bets side_bets target words as_json "
    "sign options script verdict terms count ends objection next_banker collector",
    "payouts.Round": "rules bets enter entries settled next legal_cards takes_unseen takes_bets unseen_places lines "
    "net payments next_banker hands cards returned answer face_down_due peek_entries",
    "payouts.Invalid": "message",
    "payouts.Refusal": "code message at",
    "payouts.Option": "name label kind default choices",
    "payouts.Odds": "win per ratio",
    "payouts.Bet": "seat main side riders",
    "payouts.Rider": "kind amount",
    "payouts.Next": "expect seat hand legal prompt turns",
    "payouts.Line": "seat hand bet stake odds amount outcome reason rider",
    "payouts.Payment": "payer payee amount",
    "payouts.HandView": "seat index cards total soft stake state face_down",
    "payouts.felt.Felt": "bank hands live played",
    "payouts.hands.Hand": "total natural bust unseen",
    "payouts.side_bets.SideBet": "name lines paytables best_line",
    "payouts.odds.Analysis": "edge_percent edge standard_deviation covariance side_bets chart as_json from_json",
    "payouts.odds.SideBetOdds": "edge_percent edge standard_deviation lines",
    "payouts.odds.Chart": "sections legend",
    "casino.simulator.players.Player": "betting hunches",
}

LISTS = ["payouts.GAMES", "payouts.SIDE_BETS", "payouts.RIDER_KINDS", "casino.simulator.betting.HONEST"]


def python_names():
    """A name that cannot be found is left out, so that the comparison reports it."""
    surface = {}
    for module, names in CALLED.items():
        surface |= {name: _parameters(found) for name, found in _found(module, names)}
    for module, names in IMPORTED.items():
        surface |= {name: {} for name, _ in _found(module, names)}
    for owner, names in ATTRIBUTES.items():
        for name, found in _found(*owner.rsplit(".", 1)):
            surface.setdefault(name, {})["attributes"] = _attributes(found, names)
    for owner in LISTS:
        for name, found in _found(*owner.rsplit(".", 1)):
            surface[name] = {"members": list(found)}
    return surface


def rule_options():
    """Each game's options with their defaults, which every rule set that leaves one out relies on."""
    return {game: payouts.read_rules({"game": game}).as_json() for game in payouts.GAMES}


def stored_analysis():
    return odds.analyse(payouts.read_rules({"game": "blackjack", "side_bets": {"21+3": "classic"}})).as_json()


def _found(module, names):
    for name in names.split():
        try:
            yield f"{module}.{name}", resolve_name(f"{module}:{name}")
        except (ImportError, AttributeError):
            continue


def _attributes(owner, names):
    holder = _example(owner)
    attributes = {}
    for name in names.split():
        if callable(getattr(holder, name, None)):
            attributes[name] = _parameters(getattr(holder, name))
        elif hasattr(holder, name) or any(name in vars(base).get("__annotations__", {}) for base in owner.__mro__):
            attributes[name] = {}
    return attributes


def _example(owner):
    """An error gets its attributes only when it is made. Any other class shows them itself."""
    if owner is payouts.Invalid:
        return owner("A message.")
    if owner is payouts.Refusal:
        return owner("a_code", "A message.")
    return owner


def _parameters(function):
    parameters = {}
    required = []
    for position, parameter in enumerate(signature(function).parameters.values()):
        held = {}
        if parameter.kind is not Parameter.KEYWORD_ONLY:
            held["position"] = position
        if parameter.kind is not Parameter.POSITIONAL_ONLY:
            held["by name"] = True
        if isinstance(parameter.default, str | int | float | None):
            held["default"] = parameter.default
        if parameter.default is Parameter.empty:
            required.append(parameter.name)
        parameters[parameter.name] = held
    return {"parameters": parameters, "required": required}

"""The schema's named shapes, which become the classes of a generated client."""

from collections import defaultdict
from typing import Any

import msgspec
from drf_spectacular.drainage import warn

from payouts import GAMES, Option

Schema = dict[str, Any]

REFERENCE = "#/components/schemas/{name}"
OF_ONE_USE = ("description", "example")
"""What is said of a shape where it is used, and stays there when the shape is named."""
OPTION_KINDS: dict[str, Schema] = {
    "flag": {"type": "boolean"},
    "number": {"type": "integer"},
    "choice": {"type": "string"},
    "odds": {"type": "string", "example": "3:2"},
    "money": {"type": "string", "example": "0.50"},
    "side_bets": {
        "type": "object",
        "additionalProperties": {
            "description": "An answer spells a paytable out. A request may give its name instead.",
            "anyOf": [
                {"title": "Paytable", "type": "object", "additionalProperties": {"type": "integer"}},
                {"type": "string"},
            ],
        },
    },
}

_answers: list[tuple[str, Schema]] = []


def schema_of(shape: Any) -> Schema:
    """Answers are msgspec's Structs, which drf-spectacular does not know."""
    (schema,), components = msgspec.json.schema_components([shape], ref_template=REFERENCE)
    _answers.extend(component for component in components.items() if component not in _answers)
    return schema


def add_components(result: Schema, **_: Any) -> Schema:
    """A post-processing hook. It adds the answers' shapes, and makes a component of each object that has a title."""
    waiting = [*result["components"]["schemas"].items(), *_answers]
    named: dict[str, Schema] = {}
    while waiting:
        name, given = waiting.pop()
        shape = _rules() if name == "Rules" else given
        schema = {keyword: _with_references(part, waiting) for keyword, part in shape.items()}
        if named.setdefault(name, schema) != schema:
            warn(f"Two different shapes are called {name}.")
    result["components"]["schemas"] = dict(sorted(named.items()))
    return result


def _with_references(part: Any, found: list[tuple[str, Schema]]) -> Any:
    """A copy in which each object with a title is a reference. Those objects are added to `found`."""
    match part:
        case {"type": "object", "title": str(name)}:
            found.append((name, {key: part[key] for key in part if key not in (*OF_ONE_USE, "default")}))
            return {"$ref": REFERENCE.format(name=name)} | {key: part[key] for key in OF_ONE_USE if key in part}
        case {"items": False}:  # a tuple. Its `maxItems` says as much, in a way that generators can read
            return {key: _with_references(part[key], found) for key in part if key != "items"}
        case dict():
            return {key: _with_references(inner, found) for key, inner in part.items()}
        case list():
            return [_with_references(inner, found) for inner in part]
    return part


def _rules() -> Schema:
    """One shape for all games, so that a client still reads the rules of a game that is added later."""
    options: dict[str, dict[str, Option]] = defaultdict(dict)
    for name, game in GAMES.items():
        for option in game.options():
            options[option.name][name] = option
    game_name = {"type": "string", "description": f"One of {', '.join(GAMES)}."}
    return {
        "title": "Rules",
        "description": "An answer has every option of its game. A request needs only those that are not the default.",
        "type": "object",
        "properties": {"game": game_name} | {name: _option(by_game) for name, by_game in options.items()},
        "required": ["game"],
    }


def _option(by_game: dict[str, Option]) -> Schema:
    first = next(iter(by_game.values()))
    description = f"{first.label}, in {', '.join(by_game)}."
    if first.kind == "choice":
        choices = dict.fromkeys(choice for option in by_game.values() for choice in option.choices)
        description += f" Its choices are among {', '.join(choices)}."
    return OPTION_KINDS[first.kind] | {"description": description}

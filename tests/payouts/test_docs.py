"""The manual keeps up with the rules service."""

import doctest
import re
from pathlib import Path

import payouts
from payouts import GAMES


def test_the_docs_name_every_game_option_refusal_and_public_name():
    root = Path(__file__).parents[2]
    source = "".join(path.read_text("utf-8") for path in (root / "payouts").rglob("*.py"))
    codes = re.findall(r'Refusal\(\s*"(\w+)"', source)
    options = [option.name for game in GAMES.values() for option in game.options()]
    for page, names in {"games": [*GAMES, *options, *codes], "rules-service": payouts.__all__}.items():
        text = (root / "docs" / f"{page}.md").read_text("utf-8")
        assert [name for name in names if not re.search(rf"`{name}\b", text)] == []


def test_the_docs_example_runs():
    page = Path(__file__).parents[2] / "docs" / "rules-service.md"
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)

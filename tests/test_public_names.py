"""What completion offers is a promise, so the manual must name it."""

import re
from pathlib import Path

import pytest

import mjstats as mj

PAGES = [page for page in (Path(__file__).parents[1] / "docs").rglob("*.md") if page.stem != "architecture"]
MANUAL = "\n".join(page.read_text("utf-8") for page in PAGES)
HAND = "123456m23p67888s1z"
THINGS = {
    "mj": lambda: mj,
    "batch": lambda: mj.batch,
    "plot": lambda: mj.plot,
    "solitaire": lambda: mj.solitaire,
    "widgets": lambda: mj.widgets,
    "Action": lambda: mj.Action("pass"),
    "Card": lambda: mj.load_rules("american").card,
    "Game": lambda: mj.Game(seed=1),
    "Hand": lambda: mj.Hand(HAND),
    "Meld": lambda: mj.Hand("11m[123p]").melds[0],
    "Position": lambda: mj.Position(HAND, "hong_kong"),
    "Results": lambda: mj.simulate(deals=1, progress=False),
    "Rules": lambda: mj.load_rules("riichi"),
    "Score": lambda: mj.score("123345789p11555z", "hong_kong", winning_tile="5z"),
    "Scoresheet": lambda: mj.Scoresheet("hong_kong", list("abcd")),
    "strategy": lambda: mj.strategy("balanced"),
    "StrategyError": lambda: mj.StrategyError(),
}


def is_in_the_manual(name):
    """As code: after a dot or a backtick."""
    return re.search(rf"(`|\.){name}\b", MANUAL) is not None


@pytest.mark.parametrize("thing", THINGS)
def test_every_name_on_offer_is_in_the_manual(thing):
    names = {name for name in dir(THINGS[thing]()) if name[0] != "_"} - set(dir(ValueError))
    assert names and not {name for name in names if not is_in_the_manual(name)}


def test_a_name_for_the_package_itself_would_be_noticed():
    assert not any(map(is_in_the_manual, ["lowest_kind", "compiled", "targets"]))

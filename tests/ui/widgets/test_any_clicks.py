"""Whatever is clicked or typed, a widget answers or says what is wrong, and names no keyword."""

import random
import re

import pytest

from mjstats import widgets
from tests.sizes import FULL
from tests.ui.widgets.page import Page

ACTIONS = 800 if FULL else 25
TEXTS = (
    "",
    " ",
    "2",
    "-1",
    "1e3",
    "x",
    "5m",
    "0p1f",
    "11j",
    "[123m]",
    "123456789m1122z",
    "12345678f",
    "9" * 30,
)


def act(page, chance):
    """Each action is equally likely, however many controls have it."""
    by_action = {}
    for node in page.root.iter():
        action = node.get("data-do") or node.get("data-input") or node.get("data-change")
        if action:
            by_action.setdefault(action.split(",")[0], []).append((node, action))
    node, action = chance.choice(chance.choice(list(by_action.values())))
    if node.tag == "button":
        values = ()
    elif node.tag == "select":
        values = (chance.choice(list(node)).get("value"),)
    elif node.get("type") == "checkbox":
        values = ("checked" not in node.attrib,)
    elif node.get("type") == "range":
        values = (str(chance.randint(0, int(node.get("max")))),)
    else:
        values = (chance.choice(TEXTS),)
    page.send(action, *values)
    return action, values


@pytest.mark.parametrize(
    "name", ["HandExplorer", "ScoreCalculator", "Trainer", "Replay", "Solitaire", "Play", "Adviser"]
)
def test_no_fault_reaches_the_page(name):
    page = Page(
        getattr(widgets, name)(**{} if name in ("ScoreCalculator", "Replay", "Adviser") else {"seed": 1})
    )
    chance, done = random.Random(1), []
    for _ in range(ACTIONS):
        done.append(act(page, chance))
        assert not re.search(r"\w+Error: |Working…|\bnan\b", page.text), done[-10:]
        said = re.sub(r"(?<!\w)'.*?'", "", page.says("message") + page.says("verdict"))
        assert not re.search(r"[a-z]_[a-z]|\w ?= ?\w|mj\.", said), (said, done[-10:])

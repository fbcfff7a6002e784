"""Playing a deal in `Play` through its page, with or without a browser."""

import re
from collections import Counter
from functools import cache

import mjstats as mj
from mjstats.scoring.explanation import WIND_NAMES
from mjstats.tiles.faces import MJAI_NAMES
from tests.ui.widgets.page import label_of

VERBS = {"discard": "Throw", "nuki": "Set aside", "abort": "Abort the deal", "blank": "Trade a blank for"}
DECLARATIONS = ("riichi",)
SHOWS_ITS_TILE = ("dahai", "flower", "nukidora", "kakan", "swap_joker", "hora")


def eager(position):
    """A win, or else a kong, or else what `fast` does."""
    wanted = (action for action in position.actions if action.kind == "win" or is_kong(action))
    return next(wanted, None) or mj.strategy("fast").choose(position, position.actions)


def is_kong(action):
    return action.kind == "kong" or (action.kind == "expose" and len(action.tiles) == 4)


def moves_of(rules, seed, choose=eager, seat=0, match=False):
    """One player's positions and actions against `balanced`, without the widget, and the results."""
    game, moves = mj.Game(rules, seed=seed, match=match), []
    while position := game.position:
        if position.player == seat:
            moves.append((position, choose(position)))
            game.push(moves[-1][1])
        else:
            game.push(mj.strategy("balanced").choose(position, position.actions))
    return moves, game.results


def first_seed(rules, is_wanted, choose=eager):
    return next(seed for seed in range(2000) if is_wanted(moves_of(rules, seed, choose)[0]))


@cache
def eventful_seed(preset):
    """That of a deal in which East claims a set, makes a kong and wins."""

    def is_eventful(moves):
        claims = any(
            position.offered and action.kind in ("chow", "pung", "expose") for position, action in moves
        )
        return claims and any(is_kong(action) for _, action in moves) and moves[-1][1].kind == "win"

    return first_seed(preset, is_eventful)


def click(page, position, action):
    """Take an action by the label that a person would look for."""
    verb = VERBS.get(action.kind, action.kind.replace("_", " ").capitalize())
    if action.kind in DECLARATIONS and not position.rules.has_sticks:
        verb = "Declare ready with"
    label = f"{verb} {', '.join(map(label_of, action.tiles))}".strip()
    if action.owner:
        label += f" for {WIND_NAMES[action.owner]}'s joker"
    if position.passing and action.kind == "pass":
        label = "Stop" if position.passing == "vote" else "Give no more"
    if action.kind in DECLARATIONS:
        page.click("Declare riichi" if position.rules.has_sticks else "Declare ready", within="Actions")
    if action.kind == "blank" and sum(one.kind == "blank" for one in position.actions) > 1:
        page.click(verb, within="Actions")
    page.click(label, within="Hand" if action.kind in ("discard", "give", *DECLARATIONS) else "Actions")


def seen_by_east(events):
    """How many of each face East has seen, from events in which no tile is hidden."""
    east = events[0]["oya"]
    names = [*events[0]["tehais"][east]]
    for event in events:
        names += [event["dora_marker"]] if "dora_marker" in event else []
        names += [gift["pai"] for gift in event.get("passes", ()) if gift["target"] == east]
        if event.get("actor") == east:
            names += [event["pai"]] if event["type"] == "tsumo" else []
        else:
            names += ["2j"] if event["type"] == "blank" else []
            names += event.get("consumed", []) * (event["type"] != "kakan")
            names += [event["pai"]] if event["type"] in SHOWS_ITS_TILE else []
    return Counter(map(MJAI_NAMES.index, names))


def faces_in(*nodes, without="mj-gone"):
    """The tiles that lie face up. A claimed discard is drawn faded, and again in its set."""
    classes = (node.get("class", "") for root in nodes for node in root.iter())
    found = (re.search(r"\bmj-f(\d+)\b", text) for text in classes if without not in text)
    return Counter(face for match in found if match and (face := int(match[1])) < len(MJAI_NAMES))


def check_nothing_is_hidden(page, position, events):
    """The table has only tiles that East has seen. The page has no other kind, but those it needs."""
    seen = seen_by_east(events[: len(position.events)])
    assert faces_in(*page.all("table-top"), *page.all("hand")) <= seen
    assert set(faces_in(page.root) - faces_in(*page.all("remarks"), *page.all("aims"))) <= set(seen)
    assert len(faces_in(*page.all("hand"))) >= len(set(position.hand.tiles))

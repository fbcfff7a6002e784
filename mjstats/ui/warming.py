"""`mjstats warm`: using each part once, so that it is compiled before anybody waits for it."""

from collections.abc import Callable, Iterator
from functools import partial

import mjstats as mj
from mjstats.base.second_core import second_core
from mjstats.styles import DEFAULT_PRESET, PRESET_FILES, style_names

HAND = "445679m45579933s"
"""It has two suits and no honours, so that every style plays with it."""
EXTRA_SET = "123p"
"""What makes that a hand for rules that deal 16 tiles."""


def warm_cache() -> Iterator[str]:
    """Compile what the notebooks use, the tour's needs first. Yields each part's name when it is done."""
    parts = _parts()
    with second_core(*reversed(parts.values())):
        for name, use in parts.items():
            use()
            yield name


def _parts() -> dict[str, Callable[[], object]]:
    presets = [mj.load_rules(style) for style in style_names() if style in PRESET_FILES]
    presets.sort(key=lambda rules: (rules.preset != DEFAULT_PRESET, not rules.has_riichi))
    return {
        "advice": _advice,
        **{rules.style: partial(_style, rules.preset) for rules in presets},
        "odds and rollouts": _odds,
        "positions": _positions,
        "solitaire": _solitaire,
    }


def _advice() -> None:
    mj.advise(HAND, DEFAULT_PRESET)
    mj.discards(HAND)
    mj.score(HAND, DEFAULT_PRESET, winning_tile=mj.Hand(HAND).tiles[0])


def _style(preset: str) -> None:
    rules = mj.load_rules(preset)
    hand = HAND + EXTRA_SET * (rules.hand_size > mj.Hand(HAND).size)
    mj.discards(hand, rules)
    mj.routes(hand, rules)
    mj.simulate(rules, 1, seed=0, progress=False).decisions()
    if rules.has_riichi:
        mj.odds(hand, rules)


def _odds() -> None:
    mj.odds(HAND)
    mj.rollout(HAND, DEFAULT_PRESET, trials=1, seed=0, progress=False)


def _positions() -> None:
    results = mj.simulate(DEFAULT_PRESET, 1, seed=0, progress=False)
    results.seats, results.review(0)
    position = mj.Position.from_text(results.position(0, step=0).to_text())
    mj.strategy("balanced").choose(position, position.actions)


def _solitaire() -> None:
    mj.solitaire.solve(mj.solitaire.deal(seed=0))

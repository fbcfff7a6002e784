"""`sweep`: one comparison at each of several settings, of a player's dial or of the rules."""

from collections.abc import Iterable
from typing import Any

from mjstats.base.errors import MahjongError, quote, suggest
from mjstats.base.frames import TileFrame
from mjstats.players.catalogue import BuiltIn, read_strategy
from mjstats.players.dials import DIALS
from mjstats.players.python_player import Strategy
from mjstats.rules.loading import load_rules
from mjstats.rules.options import Rules, RulesLike
from mjstats.simulation.compare import compare
from mjstats.simulation.rule_sweep import compare_rules
from mjstats.simulation.simulate import DEFAULT_DEALS
from mjstats.styles import DEFAULT_PRESET

PATTERN_PREFIX = "patterns."


def sweep(
    name: str | Strategy,
    dial: str,
    values: Iterable[Any],
    rules: RulesLike = DEFAULT_PRESET,
    deals: int = DEFAULT_DEALS,
    **options: Any,
) -> TileFrame:
    """`compare` one strategy at several values of one setting. `options` are `compare`'s keywords.

    `dial` is one of a built-in strategy's dials, a house option, or a pattern as in "patterns.all_pungs".
    It is the first column, and `gain` is measured from the first value. For the rules there are also the
    shares of deals `drawn` and `self_drawn`, their mean `turns`, the winners' mean `value`, and the `spread`
    of the strategy's points in a deal.

    >>> table = sweep("balanced", "min_fan", [0, 3], "hong_kong", 200, seed=1)
    >>> bool(table.drawn[0] < table.drawn[1])
    True
    """
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise MahjongError(f"values must be a list of the dial's values, not {quote(values)}.")
    settings, player, loaded = list(values), read_strategy(name), load_rules(rules)
    if not settings:
        raise MahjongError("values is empty. Give some values of the dial, as in [0, 1, 2].")
    dial = str(dial)
    if dial in DIALS or dial == "weights":  # the one setting of `expert`
        table = compare([_turned(player, dial, value) for value in settings], loaded, deals, **options)
    else:
        table = compare_rules(player, [_changed(loaded, dial, value) for value in settings], deals, **options)
    table.insert(0, dial, settings)
    return table


def _turned(player: Strategy, dial: str, value: Any) -> Strategy:
    if not isinstance(player, BuiltIn):
        raise MahjongError(
            f"{player.name} has no dials. Compare versions of it with mj.compare({{name: player}})."
        )
    return player.with_dials(**{dial: value})


def _changed(rules: Rules, name: str, value: Any) -> Rules:
    if name in rules.option_checks():
        return load_rules(rules, **{name: value})
    if name.startswith(PATTERN_PREFIX):
        return load_rules(rules, patterns={name.removeprefix(PATTERN_PREFIX): value})
    known = [*DIALS, *rules.option_checks(), *(PATTERN_PREFIX + pattern for pattern in rules.patterns)]
    hint = f"Did you mean '{PATTERN_PREFIX}{name}'?" if name in rules.patterns else suggest(name, known)
    raise MahjongError(f"{quote(name)} is no dial, and no option of {rules.preset}. {hint}")

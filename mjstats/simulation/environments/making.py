"""`env` and `vector_env`. They need the `rl` extra, which is imported only when one is called."""

from collections.abc import Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING

from mjstats.base.errors import MahjongError, quote, suggest, whole_number
from mjstats.players.catalogue import StrategyLike, all_compiled, read_strategies
from mjstats.rules.checks import true_or_false
from mjstats.rules.loading import load_rules
from mjstats.rules.options import RulesLike
from mjstats.styles import DEFAULT_PRESET

if TYPE_CHECKING:
    from mjstats.simulation.environments.by_turns import TableEnv
    from mjstats.simulation.environments.vectorised import TablesEnv

MOST_TABLES = 16_384


def env(
    rules: RulesLike = DEFAULT_PRESET, *, match: bool = False, render_mode: str | None = None
) -> "TableEnv":
    """A PettingZoo AEC environment in which every player is an agent. An episode is a deal, or a `match`.

    An observation is a dict of `observation` and `action_mask`. `.parts(observation)` names the first one's
    numbers, and `.action_names` the second one's.
    """
    _require("pettingzoo")
    from mjstats.simulation.environments.by_turns import TableEnv

    modes = TableEnv.metadata["render_modes"]
    if render_mode is not None and render_mode not in modes:
        raise MahjongError(f"There is no render_mode {quote(render_mode)}. {suggest(render_mode, modes)}")
    return TableEnv(load_rules(rules), true_or_false("match", match, MahjongError), render_mode)


def vector_env(
    rules: RulesLike = DEFAULT_PRESET,
    tables: int = 64,
    *,
    opponents: StrategyLike | Sequence[StrategyLike] = "balanced",
    match: bool = False,
) -> "TablesEnv":
    """A Gymnasium vector environment: `tables` at once, each with one learner among built-in `opponents`.

    Observations and actions are those of `env`, with a row for each table.
    """
    _require("gymnasium")
    from mjstats.simulation.environments.vectorised import TablesEnv

    loaded, others = load_rules(rules), read_strategies(opponents)
    if len(others) not in (1, loaded.players - 1):
        raise MahjongError(
            f"opponents has {len(others)} strategies, but the learner has {loaded.players - 1} opponents "
            f"under {loaded.preset} rules. Give one for each, or one for all."
        )
    if not all_compiled(others):
        raise MahjongError("The opponents must be built-in strategies. For players of your own, use mj.env.")
    count = whole_number("tables", tables, 1, MOST_TABLES)
    seated = others * ((loaded.players - 1) // len(others))
    return TablesEnv(loaded, count, seated, true_or_false("match", match, MahjongError))


def _require(package: str) -> None:
    if find_spec(package) is None:
        raise ModuleNotFoundError(
            f'The environments need {package}. From the folder of mjstats: pip install ".[rl]"', name=package
        )

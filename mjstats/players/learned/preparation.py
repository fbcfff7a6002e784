"""Turning rules and weights into the `MODEL` that the learned player reads."""

from functools import lru_cache, partial
from pathlib import Path

from mjstats.base.files import PathLike
from mjstats.base.native import Record, address_of
from mjstats.base.second_core import second_core
from mjstats.players.catalogue import strategy
from mjstats.players.learned.hand_rating import look_at_table, rate_hand
from mjstats.players.learned.judgement import HAND_RATER, RATER, TABLE_READER
from mjstats.players.learned.pricing import priced_model, set_weights
from mjstats.players.learned.rating import rate_moves
from mjstats.players.learned.suit_table import load_suit_table
from mjstats.players.learned.weights import load_weights, weights_path
from mjstats.players.player import PLAYER
from mjstats.players.style import players_of
from mjstats.rules.options import Rules


def load_model(rules: Rules, path: PathLike | None = None) -> Record:
    """The model for these rules, with the style's weights or those of a file. The caller keeps it alive."""
    found = weights_path(rules, path)
    return _load_model(rules, found, found.stat().st_mtime_ns if found.is_file() else 0)


@lru_cache(maxsize=64)
def _load_model(rules: Rules, path: Path, changed: int) -> Record:
    arrays = load_weights(rules, path).arrays
    model = untrained_model(rules)
    set_weights(model, arrays)
    return model


def untrained_model(rules: Rules) -> Record:
    # Whoever asks for a model soon needs a table, and `advise` the second opinion of `balanced`.
    with second_core(partial(strategy("balanced").compiled, rules), load_suit_table, _rater_address):
        model = priced_model(rules)
        model.table_reader = TABLE_READER.address(look_at_table)
        model.hand_rater = HAND_RATER.address(rate_hand)
        model.rater, model.suit_table = _rater_address(), address_of(load_suit_table())
    model.goes_on = "retired" in rules.situation_keys
    if opener := players_of(rules).opening():
        model.opener = PLAYER.address(opener)
    return model


def _rater_address() -> int:
    return RATER.address(rate_moves)

"""The rules of a logged game: what the file says, and Tenhou's for the rest."""

import tomllib
from functools import lru_cache
from typing import Any

from mjstats.base.errors import RulesError, quote
from mjstats.logs import events as ev
from mjstats.logs.events import Unreadable
from mjstats.logs.game import Game, LoggedDeal, PassedOver
from mjstats.logs.packed_deals import PackedDeals
from mjstats.rules.loading import load_rules
from mjstats.rules.options import Rules
from mjstats.table.hands import RED_FACE_OF_FIVE
from mjstats.table.hidden import PLACEHOLDER
from mjstats.tiles.faces import COPIES, FIRST_RED_FIVE

PRESETS = {4: "riichi", 3: "riichi_3p"}
ONLY_RIICHI = "only riichi logs can be read in this format; keep other results with save and load_results"
SORT_AND_ACTOR = ev.SORT_MASK | ev.POSITION_MASK << ev.ACTOR_SHIFT

Settings = tuple[tuple[str, Any], ...]


def style_of(game: Game) -> str:
    return load_rules(game.rules.preset).style if game.rules.preset else "riichi"


def rules_of(game: Game) -> Rules:
    if game.rules.toml is not None:
        return rules_from_toml(game.rules.toml)
    if game.rules.unplayed:
        raise PassedOver(f"the game has rules that mjstats doesn't play: {', '.join(game.rules.unplayed)}")
    options = dict(game.rules.options)
    if game.rules.preset:
        return _preset_with(game.rules.preset, tuple(options.items()), ())
    players = _players_at(game)
    if players == 3 and options.get("red_fives") == (0, 1, 1):
        del options["red_fives"]
    if "red_fives" not in options and _plays_without_reds(game):
        options["red_fives"] = False
    return _preset_with(PRESETS[players], tuple(options.items()), tuple(game.rules.patterns.items()))


def _players_at(game: Game) -> int:
    if isinstance(game.deals, PackedDeals):
        return int(game.deals.records["players"][0])
    return len(game.deals[0].hands) if game.deals else 4


@lru_cache(maxsize=256)
def _preset_with(preset: str, options: Settings, patterns: Settings) -> Rules:
    try:
        return load_rules(preset, **dict(options), patterns=dict(patterns))
    except RulesError as problem:
        raise Unreadable(f"the game's rules can't be used: {problem}") from None


@lru_cache(maxsize=16)
def rules_from_toml(text: str, any_style: bool = False) -> Rules:
    """The rules that `write_mjai` and `write_tenhou` put in a game's file."""
    try:
        settings = tomllib.loads(text)
        preset = settings.pop("preset", None)
        if preset not in PRESETS.values() and not any_style:
            raise Unreadable(f"the game's rules are {quote(preset)}, but {ONLY_RIICHI}")
        return load_rules(preset, **settings)
    except (RulesError, ValueError, TypeError, RecursionError) as problem:
        raise Unreadable(f"the game's rules can't be used: {problem}") from None


def _plays_without_reds(game: Game) -> bool:
    """Red fives are assumed, unless the game shows none, and four plain ones of a suit in one deal."""
    if isinstance(game.deals, PackedDeals) and game.deals.records["hands"].max() >= FIRST_RED_FIVE:
        return False
    plain_four = False
    for deal in game.deals:
        faces = _faces_shown(deal)
        if max(faces) >= FIRST_RED_FIVE:
            return False
        plain_four |= any(faces.count(five) == COPIES for five in RED_FACE_OF_FIVE)
    return plain_four


def _faces_shown(deal: LoggedDeal) -> list[int]:
    """A tile shows when it is drawn, or if that hand is hidden, when it is discarded."""
    showing = {
        ev.event(ev.DISCARD if PLACEHOLDER in hand else ev.DRAW, position, 0)
        for position, hand in enumerate(deal.hands)
    }
    drawn = [e >> ev.TILE_SHIFT & ev.TILE_MASK for e in deal.events if e & SORT_AND_ACTOR in showing]
    return [face for faces in (*deal.hands, deal.indicators, deal.ura_indicators, drawn) for face in faces]

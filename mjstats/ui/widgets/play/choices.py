"""The question that a position asks, and a control for each of its legal actions."""

from collections import Counter
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from mjstats.results.decisions import tiles_text
from mjstats.rules.words import declaration_name
from mjstats.scoring.explanation import WIND_NAMES
from mjstats.table.actions import Action
from mjstats.table.moves import DECLARE_RIICHI, DISCARD, GIVE, OWN_MOVE, unpack_move
from mjstats.table.position.position import Position
from mjstats.table.state import PASS_TILES
from mjstats.tiles.faces import FACE_BY_NAME
from mjstats.ui.art.tiles import LABELS
from mjstats.ui.html.tree import Child
from mjstats.ui.widgets.advice_view import action_words, verb_of
from mjstats.ui.widgets.parts import box, button, tile, tile_button, tile_keys
from mjstats.ui.widgets.words import words_of

FROM_THE_HAND = (DISCARD, DECLARE_RIICHI, GIVE)
"""The sorts of move that are made by clicking a tile of the hand."""
DIRECTIONS = {"right": " to your right", "across": " across", "left": " to your left", "courtesy": " across"}


class Choices:
    """Each control sends `act`, the `beat` of its page, and the action's place among the legal ones.

    A declaration, and a style's own move that could take one of several tiles, is two clicks: its kind, which
    is then the one `begun`, and the tile.
    """

    def __init__(self, position: Position, beat: int, begun: str, advised: Action | None) -> None:
        self._position, self._beat, self._begun, self._advised = position, beat, begun, advised
        self._actions = actions = position.actions
        self._rules = position.rules
        counts = Counter(action.kind for action in actions)
        self._in_two_clicks = dict.fromkeys(
            action.kind
            for action in actions
            if _sort(action) == DECLARE_RIICHI or (_sort(action) == OWN_MOVE and counts[action.kind] > 1)
        )
        usable = [
            one for one in actions if (one.kind == begun if begun else one.kind not in self._in_two_clicks)
        ]
        self._by_face = {FACE_BY_NAME[one.tiles[0]]: one for one in usable if _sort(one) in FROM_THE_HAND}
        self._by_button = [one for one in usable if _sort(one) not in FROM_THE_HAND]

    def click(self, action: Action) -> tuple[str, int, int]:
        return "act", self._beat, self._actions.index(action)

    def hand_tile(self, face: int) -> Element:
        action = self._by_face.get(face)
        return self._tile_key(action) if action else tile(face, "barred" * bool(self._by_face))

    def under_the_hand(self) -> list[Child]:
        buttons = [self._tile_key(one) if self._begun else self._button(one) for one in self._by_button]
        buttons += map(self._first_click, self._in_two_clicks)
        keys = offers(*buttons) if buttons else None
        return [box("ask", *self._question(), role="status"), keys]

    def _tile_key(self, action: Action) -> Element:
        advised = self._advised
        is_advised = advised == action or (
            advised is not None and _sort(advised) == DECLARE_RIICHI and advised.tiles == action.tiles
        )
        return tile_button(
            action.tiles[0], verb_of(self._rules, action.kind), *self.click(action), kinds="star" * is_advised
        )

    def _first_click(self, kind: str) -> Element:
        label = f"Declare {declaration_name(self._rules)}" if kind == "riichi" else verb_of(self._rules, kind)
        is_advised = self._advised is not None and self._advised.kind == kind
        pressed = str(kind == self._begun).lower()
        return button(
            label, "begin", self._beat, kind, kinds="offer" + " advised" * is_advised, aria_pressed=pressed
        )

    def _button(self, action: Action) -> Element:
        words = action_words(self._rules, action.kind, tiles_text(action), action.owner)
        names = ", ".join(LABELS[FACE_BY_NAME[name]] for name in action.tiles)
        label = f"{verb_of(self._rules, action.kind)} {names}"
        label += f" for {WIND_NAMES[action.owner]}'s joker" if action.owner else ""
        if action.kind == "pass" and self._position.passing:
            words = [label := "Give no more" if self._by_face else "Stop"]
        kinds = "offer" + " winning" * (action.kind == "win") + " advised" * (action == self._advised)
        key = "p" if action.kind == "pass" else None
        shown = box("choice", *words, tag="span")
        return button(shown, *self.click(action), kinds=kinds, aria_label=label.strip(), data_key=key)

    def _question(self) -> Sequence[Child]:
        position, may_win = self._position, self._actions[0].kind == "win"
        if position.passing:
            said = words_of(position.rules).step_words.get(position.passing, "")
            return [self._tiles_to_pass(position.passing) if self._by_face else "", said]
        if (offer := position.facts.offer) and position.discarder:
            verb = "throws" if offer.sort == DISCARD else "lays down"
            ending = " You can win!" if may_win else " Claim it?"
            return [f"{WIND_NAMES[position.discarder]} {verb} ", tile(offer.face), ending]
        if self._begun:
            return ["Now click the tile to throw." if self._by_face else "Which tile?"]
        return ["You can win!" if may_win else self._turn_words()]

    def _turn_words(self) -> str:
        facts = self._position.facts
        if set(facts.concealed()) <= self._by_face.keys():
            return "Your turn. Click a tile to throw it."
        if facts.own.riichi_turn:
            return "You have declared, so throw the tile that you drew."
        return f"Click a bright tile to throw it. {words_of(facts.rules).why_barred}"

    def _tiles_to_pass(self, step: str) -> str:
        is_optional = any(action.kind == "pass" for action in self._actions)
        left, where = PASS_TILES - len(self._position.given), DIRECTIONS.get(step.rpartition("_")[2], "")
        tiles = f"{left}{' more' * (left < PASS_TILES)} tile{'s' * (left > 1)}"
        return f"Click {'up to ' * is_optional}{tiles} to pass{where}. "


def offers(*buttons: Child) -> Element:
    """The buttons under the hand."""
    return tile_keys("Actions", *buttons, kinds="offers")


def _sort(action: Action) -> int:
    return unpack_move(action.move)[0]

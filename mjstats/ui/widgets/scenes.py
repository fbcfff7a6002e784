"""A deal as a list of scenes with every hand open, read off the engine's table as it plays the deal again."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from mjstats.results.positions import Replayed, action_for
from mjstats.results.results import Results
from mjstats.rules.constants import STICK
from mjstats.rules.words import declaration_name
from mjstats.scoring.records import NOBODY
from mjstats.table import history as h
from mjstats.table.actions import Action
from mjstats.table.hands import hand_of
from mjstats.table.moves import DECLARE_KONG, DECLARE_RIICHI, DISCARD, unpack_move
from mjstats.table.position.facts import SeatFacts, Thrown
from mjstats.table.position.position import Position
from mjstats.table.position.snapshot import indicators_of, seats_of
from mjstats.table.state import EXCHANGE, TURN
from mjstats.tiles.faces import BONUS_TILES, CONCEALED_KONG, KIND_OF_FACE, NORTH, SEAT_NAMES
from mjstats.tiles.hand import Hand
from mjstats.ui.art.svg import set_faces
from mjstats.ui.art.tiles import BACK
from mjstats.ui.widgets.commentary import (
    ACTS,
    Sentence,
    ending_words,
    pass_words,
    payment_words,
    turn_words,
    win_words,
)
from mjstats.ui.widgets.words import public_notes, wind_of


@dataclass(frozen=True)
class Place:
    """One seat's side of the table. No tile of a scene is in two places, but for a pile's claimed ones."""

    name: str
    seat: str
    score: int
    hand: Hand | None  # as it is analysed, unless a log hides it. Each of two winners has the tile here.
    concealed: tuple[int, ...]
    drawn: int | None  # it is in `concealed` too
    sets: tuple[Sequence[int], ...]  # as they lie
    aside: tuple[int, ...]  # flowers, or Norths
    pile: tuple[Thrown, ...]
    riichi_turn: int
    won: bool
    gain: int
    notes: tuple[str, ...] = ()  # what else all know of the hand, in words


class Choice(NamedTuple):
    """One decision of the deal, and what was done."""

    step: int
    seat: int
    position: Position
    action: Action


@dataclass(frozen=True)
class Scene:
    """The table after one step. Places are by seat."""

    places: tuple[Place, ...]
    indicators: tuple[int, ...]
    ura_indicators: tuple[int, ...]
    sticks: int
    words: Sentence
    actor: int | None = None
    discarded: bool = False
    choices: tuple[Choice, ...] = ()  # the decisions that are made from here to the next scene


def scenes_of(results: Results, deal: int) -> list[Scene]:
    scenes: list[Scene] = []
    for told in _Director(results, deal).story():
        if isinstance(told, Scene):
            scenes.append(told)
        else:
            scenes[-1] = replace(scenes[-1], choices=(*scenes[-1].choices, told))
    return scenes


def scene_of(scenes: Sequence[Scene], decision: int) -> int:
    """The number of the scene in which a decision is made."""
    return next(at for at, scene in enumerate(scenes) for choice in scene.choices if choice.step == decision)


def choices_at(scenes: Sequence[Scene], number: int) -> tuple[Choice, ...]:
    """The decisions that belong to a scene. A discard stays among them while it is answered."""
    scene = scenes[number]
    return (*(scenes[number - 1].choices if scene.discarded else ()), *scene.choices)


def seen_by(scene: Scene, seats: Container[int]) -> Scene:
    """The scene with the hands of all other seats face down, and their draws unnamed."""
    places = tuple(
        place if seat in seats else replace(place, concealed=(BACK,) * len(place.concealed), drawn=None)
        for seat, place in enumerate(scene.places)
    )
    words = scene.words
    if scene.actor is not None and (scene.actor not in seats or scene.places[scene.actor].hand is None):
        drawn = [at + 1 for at, word in enumerate(words) if str(word).endswith(ACTS[h.DRAWN])]
        words = tuple(BACK if at in drawn else word for at, word in enumerate(words))
    return replace(scene, places=places, words=words)


class Taking(NamedTuple):
    """One tile that was won on. The engine gives it to each winner, and leaves it where it was too."""

    face: int
    winners: list[int]  # the nearest first
    giver: int
    offer: int  # the sort of the giver's move, or NOBODY for a flower
    place_in_pile: int


class _Director:
    def __init__(self, results: Results, deal: int) -> None:
        self._replayed = Replayed(results, deal, as_dealt=True)
        self._start, self._rules = results.starts.for_mjai(deal), self._replayed.rules
        self._table, self._play = self._replayed.table, self._replayed.table["play"]
        self._told = 0  # events
        self._takings: list[Taking] = []

    def story(self) -> Iterator[Scene | Choice]:
        replayed = self._replayed
        has_flowers = any(sort == h.FLOWER for sort, *_ in _unpacked(self._news()))
        yield self._scene((f"The tiles are dealt{', and the flowers replaced' * has_flowers}.",))
        replayed.go_on()
        while (move := replayed.skip(0)) is not None:
            phase, actor = self._play["phase"], int(self._play["actor"])
            sort, face, _ = unpack_move(move)
            is_discard = phase == TURN and sort in (DISCARD, DECLARE_RIICHI)
            if phase == TURN:
                news = self._news()
                won = self._win_words(news)
                words = (*won, *payment_words(news, self._rules), *["Then"] * bool(won))
                yield self._scene((*words, *turn_words(actor, news, self._rules)), actor=actor)
            if not self._table["seats"][actor]["is_hidden"]:
                position = replayed.position
                yield Choice(replayed.step, actor, position, action_for(position, move))
            replayed.make(move)
            if is_discard:
                declares = f"declares {declaration_name(self._rules)} and"
                verb = f"{declares} discards" if sort == DECLARE_RIICHI else "discards"
                yield self._scene((f"{wind_of(actor)} {verb}", face), actor=actor, discarded=True)
            elif phase == EXCHANGE:
                yield from map(self._scene, pass_words(self._news(), self._rules))
            replayed.go_on()
        yield self._last_scene()

    def _news(self) -> list[int]:
        """The events since this was last asked."""
        start, self._told = self._told, int(self._play["event_count"])
        return self._table["events"][start : self._told].tolist()

    def _win_words(self, news: list[int]) -> Sentence:
        """Note the win among the news, if there is one, and tell it."""
        wins = [event for event in _unpacked(news) if event[0] == h.WON]
        if not wins:
            return ()
        _, _, face, giver = wins[0]
        place = int(self._table["seats"][giver]["pile_count"]) - 1
        is_flower = self._rules.record["flowers"] and BONUS_TILES >> face & 1
        offer = NOBODY if is_flower else int(self._play["offer"])
        taking = Taking(face, [seat for _, seat, *_ in wins], giver, offer, place)
        self._takings.append(taking)
        return win_words(taking.winners, face, giver, taking.offer)

    def _scene(self, words: Sentence, actor: int | None = None, discarded: bool = False) -> Scene:
        seats, table = seats_of(self._table, self._rules), self._table["seats"]
        drawn = int(self._play["drawn"]) if self._play["phase"] == TURN else NOBODY
        places = tuple(
            self._place(seat, facts, drawn if seat == actor else NOBODY) for seat, facts in enumerate(seats)
        )
        staked = int(((table["delta"] < 0) & (table["riichi_turn"] > 0)).sum()) * self._rules.has_sticks
        sticks = int(self._table["match"]["sticks"]) + staked
        return Scene(places, indicators_of(self._table), (), sticks, words, actor, discarded)

    def _place(self, seat: int, facts: SeatFacts, drawn: int) -> Place:
        own = self._table["seats"][seat]
        hand = None if own["is_hidden"] else hand_of(own)
        if hand is None:
            concealed = (BACK,) * int(own["hand"]["counts"].sum())
        else:
            concealed = hand.faces + (hand.flower_faces if self._rules.uses_card else ())
        place = Place(
            name=str(self._start.names[seat]),
            seat=SEAT_NAMES[seat],
            score=facts.score or 0,
            hand=hand,
            concealed=concealed,
            drawn=drawn if drawn in concealed else None,
            sets=tuple(set_faces(meld.faces, meld.sort) for meld in facts.melds or ()),
            aside=(*(facts.flowers or ()), *[NORTH] * facts.nuki),
            pile=facts.pile or (),
            riichi_turn=facts.riichi_turn,
            won=bool(own["won"]),
            gain=0,
            notes=public_notes(self._rules, facts),
        )
        for taking in self._takings:
            place = _after_taking(place, seat, facts, taking)
        return place

    def _last_scene(self) -> Scene:
        news = self._news()
        words = self._win_words(news)
        winner = self._takings[-1].winners[0] if words else None
        scene = self._scene((*words, *ending_words(news, bool(self._takings))), winner)
        events = _unpacked(self._table["events"][: self._told].tolist())
        staked = [seat for sort, seat, *_ in events if sort == h.RIICHI_ACCEPTED and self._rules.has_sticks]
        paid = zip(scene.places, self._start.scores, self._start.deltas, strict=True)
        places = tuple(  # the engine can't pay a hand that a log hides, so the changes are the tables'
            replace(place, score=start + delta, gain=delta + STICK * (seat in staked))
            for seat, (place, start, delta) in enumerate(paid)
        )
        ura = tuple(face for sort, _, face, _ in events if sort == h.URA_INDICATOR)
        sticks = 0 if self._takings else int(self._table["match"]["sticks"]) + len(staked)
        return replace(scene, places=places, ura_indicators=ura, sticks=sticks)


def _unpacked(events: Sequence[int]) -> list[tuple[int, int, int, int]]:
    return list(map(h.unpack_event, events))


def _after_taking(place: Place, seat: int, facts: SeatFacts, taking: Taking) -> Place:
    """A tile that is won on leaves its pile or kong, and lies with the winner who is nearest."""
    face = taking.face
    if seat == taking.winners[0]:
        return replace(place, drawn=face if face in place.concealed else None)
    if seat in taking.winners:
        at = 0 if place.hand is None else place.concealed.index(face)
        return replace(place, concealed=(*place.concealed[:at], *place.concealed[at + 1 :]))
    if seat != taking.giver:
        return place
    if taking.offer == DISCARD:
        pile = (
            one._replace(claimed=True) if at == taking.place_in_pile else one
            for at, one in enumerate(place.pile)
        )
        return replace(place, pile=tuple(pile))
    if taking.offer == DECLARE_KONG:
        robbed = [
            meld.sort == CONCEALED_KONG and meld.lowest_kind == KIND_OF_FACE[face]
            for meld in facts.melds or ()
        ]
        sets = ((face,) * 3 if is_it else faces for faces, is_it in zip(place.sets, robbed, strict=True))
        return replace(place, sets=tuple(sets))
    return place  # an added tile, a North or a flower has left without joining anything

"""`payment`: who pays what, from a hand's value alone."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from mjstats.base.errors import MahjongError, RulesError, quote, whole_number
from mjstats.evening.calls import Call, is_missing, read_call
from mjstats.evening.payments import StatedWin, payments_of
from mjstats.rules.checks import true_or_false
from mjstats.rules.constants import MOST_COUNTERS
from mjstats.rules.loading import RulesLike, load_rules
from mjstats.rules.options import Rules
from mjstats.rules.situation import read_retired, read_seat, require_meaning, seat_before, unknown_keyword
from mjstats.scoring.circumstances import KEYWORDS
from mjstats.scoring.records import NOBODY
from mjstats.scoring.score import Score
from mjstats.tiles.faces import SEAT_NAMES

COUNTERS = ("honba", "sticks", "streak")
OF_EVERY_STYLE = ("winning_tile", "self_draw", "discarder", "seat", "discarded", "visible")
USUAL_SEAT = "S"

SeatReader = Callable[[str, Any], int]
"""From a keyword's name and its value to a seat."""


def payment(
    rules: RulesLike, value: int | str | Score, *, fu: int | None = None, money: bool = False, **how: Any
) -> dict[str, Any]:
    """Each seat's gain from a win, given only its value: a number, a text such as "5 fan", or a `Score`.

    `how` are the keywords of `score`, with the same defaults. The value is the hand's whole value, so those
    that only add to it, such as `riichi`, change nothing. Where the losers' hands count, `losers` maps
    their seats to their values. With `money`, the gains are at the rules' `stake`.

    >>> payment("hong_kong", "5 fan off West")
    {'E': 0, 'S': 32, 'W': -32, 'N': 0}
    >>> payment("riichi", 3, fu=30, seat="E", self_draw=True, honba=1)
    {'E': 6300, 'S': -2100, 'W': -2100, 'N': -2100}
    """
    loaded = load_rules(rules)
    call = read_call(loaded, value, fu)
    how = {key: given for key, given in how.items() if not is_missing(given)}
    if isinstance(value, Score):
        how = _keywords_of(value, how)
    check_keywords(
        loaded, how, (*KEYWORDS, "losers", "liable_for", *(note.name for note in loaded.hand_notes))
    )

    def seat_of(key: str, wind: Any) -> int:
        return read_seat(key, wind, loaded)

    seat = seat_of("seat", how.get("seat", USUAL_SEAT))
    discarder = read_discarder(call, how.get("discarder"), seat_of)
    self_draw = true_or_false("self_draw", how.get("self_draw", bool(call.self_draw)), MahjongError)
    if self_draw and discarder != NOBODY:
        raise MahjongError("A win has either self_draw=True or a discarder, not both.")
    counters = read_counters(how, loaded, (seat, discarder))
    if not self_draw and discarder == NOBODY:
        discarder = seat_before(seat, counters["retired"], loaded)
    if true_or_false("robbing", how.get("robbing", False), MahjongError):
        call = call._replace(robbing=True)
    win = state_win(
        loaded, call, seat, discarder, seat_of, how.get("liable"), how.get("liable_for"), how.get("losers")
    )
    payments = payments_of(loaded).score(loaded, win, counters)["payments"][0]
    gains = dict(zip(SEAT_NAMES[: loaded.players], payments.tolist(), strict=False))
    return loaded.as_money(gains) if true_or_false("money", money, MahjongError) else gains


def _keywords_of(score: Score, how: Mapping[str, Any]) -> dict[str, Any]:
    """A score's own keywords, under those that are given."""
    assumed = score.assumed
    if "liable" in assumed:
        assumed["liable_for"] = payments_of(score.rules).fed_value(score)
    return assumed | dict(how)


def check_keywords(rules: Rules, given: Mapping[str, Any], known: tuple[str, ...]) -> None:
    """Refuse a keyword that is not `known`, and one of `score`'s that says what these rules don't have."""
    for key, value in given.items():
        if key not in known:
            raise unknown_keyword(key, known)
        if key in KEYWORDS and key not in OF_EVERY_STYLE and _says_something(key, value):
            require_meaning(key, value, rules)


def _says_something(key: str, value: Any) -> bool:
    return read_seat(key, value, None) != 0 if key == "prevailing" else bool(value)


def read_counters(given: Mapping[str, Any], rules: Rules, involved: Iterable[int]) -> dict[str, int]:
    """The counters, and the set of seats that have retired. The seats `involved` in the win have not."""
    retired = read_retired(given.get("retired"), rules)
    for seat in involved:
        if seat != NOBODY and retired >> seat & 1:
            raise MahjongError(f"retired has {SEAT_NAMES[seat]}, who takes part in this win.")
    counters = {key: whole_number(key, given[key], 0, MOST_COUNTERS) for key in COUNTERS if key in given}
    return counters | {"retired": retired}


def read_discarder(call: Call, discarder: Any, seat_of: SeatReader) -> int:
    """The seat that is named in the call or beside it, or NOBODY."""
    seats = {seat_of("discarder", who) for who in (call.discarder, discarder) if not is_missing(who)}
    if len(seats) > 1:
        raise MahjongError(
            f"The value says off {quote(call.discarder)}, but discarder is {quote(discarder)}."
        )
    return seats.pop() if seats else NOBODY


def state_win(
    rules: Rules,
    call: Call,
    seat: int,
    discarder: int,
    seat_of: SeatReader,
    liable: Any = None,
    liable_for: Any = None,
    losers: Any = None,
) -> StatedWin:
    """A win, checked against the rules and against what its call says."""
    if discarder == seat:
        raise MahjongError("The winner can't be the discarder too.")
    if call.self_draw and discarder != NOBODY:
        raise MahjongError("The value is that of a self-drawn hand, so there is no discarder.")
    if call.self_draw is False and discarder == NOBODY:
        raise MahjongError(
            "The hand was scored as won on a discard. Name the discarder, or score it with self_draw=True."
        )
    win = StatedWin(seat, call.worth(rules, discarder == NOBODY), discarder)
    liable_for = None if is_missing(liable_for) else liable_for
    if not is_missing(liable):
        fed = payments_of(rules).checked_liability(rules, win.worth, liable_for)
        win = win._replace(liable=seat_of("liable", liable), liable_for=fed)
        if win.liable == seat:
            raise MahjongError("The winner can't be the liable player too.")
    elif liable_for is not None:
        raise MahjongError("liable_for is what a liable player answers for. Name that player as liable.")
    win = payments_of(rules).as_paid(rules, win, call.score, call.robbing)
    return win if is_missing(losers) else win._replace(losers=_read_losers(rules, losers, seat, seat_of))


def _read_losers(rules: Rules, losers: Any, winner: int, seat_of: SeatReader) -> tuple[int, ...]:
    if not rules.pays_losers:
        raise RulesError(f"The losers' hands don't count under {rules.preset} rules. Leave losers out.")
    payments, values = payments_of(rules), [0] * rules.players
    for seat, value in read_by_seat("losers", losers, seat_of).items():
        if seat == winner:
            raise MahjongError("losers has the winner, whose value is given apart.")
        values[seat] = payments.limited(rules, whole_number("A loser's value", value, 0, payments.most_value))
    return tuple(values)


def read_by_seat(key: str, given: Any, seat_of: SeatReader) -> dict[int, Any]:
    """A mapping with seats in place of its keys."""
    if not hasattr(given, "items"):
        raise MahjongError(f"{key} must be a dict with a player for each key, not {quote(given)}.")
    by_seat = {seat_of(f"A key of {key}", who): value for who, value in given.items()}
    if len(by_seat) != len(given):
        raise MahjongError(f"{key} names one player twice: {quote(list(given.keys()))}.")
    return by_seat

"""From what a user says, or a file holds, to checked names and entries."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from mjstats.base.errors import MahjongError, RulesError, quote, suggest, whole_number
from mjstats.evening.calls import is_missing, read_call
from mjstats.evening.entries import Adjustment, Deal, EndOfMatch, Entry, NewMatch, Standing
from mjstats.evening.payment import read_by_seat, read_discarder, state_win
from mjstats.evening.payments import StatedWin, payments_of
from mjstats.rules.checks import plain_word, true_or_false
from mjstats.rules.options import Rules
from mjstats.rules.situation import WIND_BY_NAME, require_meaning
from mjstats.scoring.records import NOBODY
from mjstats.scoring.score import Score

LONGEST_NAME, LONGEST_NOTE = 40, 200
MOST_AMOUNT = 10**12
COLUMNS = ("match", "round", "dealer", "result")
"""Those of a sheet's table, before one for each player."""
THREE_WINNERS = 3


def read_line(what: str, text: Any, longest: int) -> str:
    """A short text on one line."""
    if not isinstance(text, str) or len(text) > longest:
        raise MahjongError(f"{what} must be a text of at most {longest} characters, not {quote(text)}.")
    return " ".join(text.split())


def read_names(rules: Rules, names: Any) -> tuple[str, ...]:
    if isinstance(names, str | Mapping | set) or not isinstance(names, Iterable):
        raise MahjongError(f"names must be a list of the players' names, from East on, not {quote(names)}.")
    read = tuple(read_line("A name", name, LONGEST_NAME) for name in names)
    if len(read) != rules.players or not all(read):
        raise MahjongError(f"These rules need {rules.players} names, not {quote(list(read))}.")
    for place, name in enumerate(read):
        if _folded(name) in map(_folded, read[:place]):
            raise MahjongError(f"Two players are called {quote(name)}. Add an initial to tell them apart.")
        if name in COLUMNS:
            raise MahjongError(f"{quote(name)} is a column of the sheet. Write it as {quote(name.title())}.")
    return read


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


class EntryReader:
    """Reads the entry that follows a standing."""

    def __init__(self, standing: Standing) -> None:
        self._standing, self._rules = standing, standing.rules

    def seat(self, key: str, who: Any) -> int:
        """The seat of a name, or else of a wind."""
        names = self._standing.seated
        if isinstance(who, str):
            if _folded(who) in (folded := [*map(_folded, names)]):
                return folded.index(_folded(who))
            if (wind := WIND_BY_NAME.get(who.strip().upper(), len(names))) < len(names):
                return wind
        raise MahjongError(f"{key} is {quote(who)}, who is not at the table. {suggest(who, names)}")

    def seat_in_play(self, key: str, who: Any) -> int:
        """The same, of a player who can still win in this deal."""
        return self.seat(key, who)

    def win(
        self,
        winners: Sequence[Mapping[str, Any]],
        discarder: Any = None,
        riichi: Any = (),
        losers: Any = None,
        kong_discard: Any = False,
    ) -> Deal:
        """Each of `winners` has a `name` and a `value`, and may have `fu`, `liable` and `liable_for`."""
        self._require_play()
        if true_or_false("kong_discard", kong_discard, MahjongError):
            require_meaning("kong_discard", True, self._rules)
        calls = [read_call(self._rules, winner["value"], winner.get("fu")) for winner in winners]
        named = {read_discarder(call, discarder, self.seat) for call in calls} - {NOBODY}
        if len(named) > 1:
            raise MahjongError("All the winners of a deal win off the same discarder.")
        discarding = named.pop() if named else NOBODY
        wins = []
        for winner, call in zip(winners, calls, strict=True):
            seat = self.seat("The winner", winner["name"])
            liability = self._liability(winner, seat)
            wins.append(state_win(self._rules, call, seat, discarding, self.seat, *liability, losers))
        if len(wins) != 1:
            self._check_several(wins)
        return Deal(tuple(wins), riichi=self._declared(riichi))

    def _liability(self, winner: Mapping[str, Any], seat: int) -> tuple[Any, Any]:
        """Who is liable, and for what: as given, or else as the winner's `Score` has it."""
        liable, fed, value = winner.get("liable"), winner.get("liable_for"), winner["value"]
        if not isinstance(value, Score) or "liable" not in value.assumed:
            return liable, fed
        if is_missing(liable):
            if WIND_BY_NAME[value.assumed["seat"]] != seat:
                raise MahjongError("The hand was scored for another seat, so name the player who is liable.")
            liable = self._standing.seated[WIND_BY_NAME[value.assumed["liable"]]]
        return liable, payments_of(self._rules).fed_value(value) if is_missing(fed) else fed

    def _check_several(self, wins: Sequence[StatedWin]) -> None:
        if not wins:
            raise MahjongError("A win needs a winner.")
        if not self._rules.record["multiple_winners"]:
            raise RulesError("These rules have one winner: the first after the discarder.")
        if wins[0].discarder == NOBODY:
            raise MahjongError("Several players can win only on a discard. Name the discarder.")
        if len({win.seat for win in wins}) < len(wins):
            raise MahjongError("One player is named twice among the winners.")
        if len(wins) == THREE_WINNERS and self._rules.record["triple_win_aborts"]:
            raise RulesError("Three winners abort the deal under these rules. Enter it as an aborted one.")

    def draw(self, ready: Any = (), riichi: Any = (), nagashi: Any = (), aborted: Any = False) -> Deal:
        self._require_play()
        rules, aborted = self._rules, true_or_false("aborted", aborted, MahjongError)
        waiting, paid = self._seats("ready", ready), self._seats("nagashi", nagashi)
        declared = self._declared(riichi)
        if waiting and not rules.has_sticks:
            raise RulesError(f"Ready hands don't count at a draw under {rules.preset} rules.")
        if aborted and not (rules.record["abortive_draws"] or rules.record["triple_win_aborts"]):
            raise RulesError("No deal is aborted under these rules.")
        if aborted and (waiting or paid):
            raise MahjongError("An aborted deal pays neither ready hands nor nagashi.")
        if not aborted:
            waiting = tuple(sorted({*waiting, *declared}))
        return Deal(riichi=declared, ready=waiting, nagashi=paid, aborted=aborted)

    def adjust(self, amounts: Any, note: Any = "") -> Adjustment:
        by_seat = read_by_seat("amounts", amounts, self.seat)
        read = [by_seat.get(seat, 0) for seat in range(self._rules.players)]
        checked = tuple(whole_number("An amount", amount, -MOST_AMOUNT, MOST_AMOUNT) for amount in read)
        if not any(checked):
            raise MahjongError("An adjustment needs an amount for at least one player.")
        return Adjustment(checked, read_line("The note", note, LONGEST_NOTE))

    def collect(self, name: Any, reason: Any, payer: Any = None) -> Entry:
        self._require_play()
        rules, payments, names = self._rules, payments_of(self._rules), self._standing.seated
        from_each, from_one = payments.instant(rules), payments.instant_from_one(rules)
        if not (from_each or from_one):
            raise RulesError(f"Nothing is paid during play under these {rules.preset} rules.")
        seat, word = self.seat("name", name), plain_word(reason).replace(" ", "_")
        if word not in (known := {**from_each, **from_one}):
            raise MahjongError(f"Nothing is paid for {quote(reason)}. {suggest(reason, known)}")
        if word not in (from_each if is_missing(payer) else from_one):
            way_out = "Name the payer." if is_missing(payer) else "All pay for it, so leave the payer out."
            raise MahjongError(f"Who pays for {quote(reason)}? {way_out}")
        amounts, note = [0] * rules.players, f"{names[seat]}: {word.replace('_', ' ')}"
        if is_missing(payer):
            amounts = [-from_each[word] * (other != seat) for other in range(rules.players)]
        elif (paying := self.seat("payer", payer)) == seat:
            raise MahjongError("The payer can't be the player who collects.")
        else:
            amounts[paying], note = -from_one[word], f"{note} off {names[paying]}"
        amounts[seat] = -sum(amounts)
        return Adjustment(tuple(amounts), note)

    def end_match(self) -> EndOfMatch:
        if self._standing["over"]:
            raise MahjongError("The match is already over.")
        return EndOfMatch()

    def new_match(self, names: Any = None) -> NewMatch:
        standing = self._standing
        if names is None:
            return NewMatch(standing.order)
        seats = [self.seat("A name", name) for name in read_names(self._rules, names)]
        return NewMatch(read_names(self._rules, [standing.seated[seat] for seat in seats]))

    def _require_play(self) -> None:
        if self._standing["over"]:
            raise MahjongError("The match is over. To play on, begin another with new_match().")

    def _declared(self, riichi: Any) -> tuple[int, ...]:
        seats = self._seats("riichi", riichi)
        if seats and not self._rules.has_sticks:
            raise RulesError(f"There is no riichi stick under {self._rules.preset} rules.")
        return seats

    def _seats(self, key: str, players: Any) -> tuple[int, ...]:
        """One name, or any number of them."""
        players = [players] if isinstance(players, str) else () if players is None else players
        if isinstance(players, Mapping) or not isinstance(players, Iterable):
            raise MahjongError(f"{key} is a name or a list of names, not {quote(players)}.")
        return tuple(sorted({self.seat(f"A name in {key}", who) for who in players}))

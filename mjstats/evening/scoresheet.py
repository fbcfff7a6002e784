"""`Scoresheet`: an evening's scores."""

import os
import warnings
from collections.abc import Iterable, Mapping
from copy import copy
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from mjstats.base.errors import LogError, MahjongError, counted, quote
from mjstats.base.files import PathLike, as_path, read_bytes, write_atomically
from mjstats.base.frames import TileFrame
from mjstats.base.text import printable
from mjstats.evening.entries import Deal, EndOfMatch, Entry, Standing
from mjstats.evening.going_on import Collection, reader_for
from mjstats.evening.money import debts_of
from mjstats.evening.needs import Need, find_needs, needs_table, place_of
from mjstats.evening.payment import read_by_seat
from mjstats.evening.reading import COLUMNS, EntryReader, read_line, read_names
from mjstats.evening.sheet_file import LARGEST_FILE, file_content, read_content, read_entry
from mjstats.rules.checks import true_or_false
from mjstats.rules.constants import MOST_COUNTERS
from mjstats.rules.loading import RulesLike, load_rules
from mjstats.rules.options import Rules
from mjstats.rules.situation import seats_text
from mjstats.rules.stakes import read_stake
from mjstats.scoring.score import Score
from mjstats.tiles.faces import SEAT_NAMES

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Value = int | str | Score
Players = str | Iterable[str]
MOST_ENTRIES = MOST_COUNTERS
LONGEST_CURRENCY = 8


class Line(NamedTuple):
    """An entry, with the table before and after it."""

    entry: Entry
    before: Standing
    after: Standing
    text: str
    fields: dict[str, Any]  # for the file, with the `changes` by name
    automatic: bool  # it follows from the entry before it, and is neither saved nor undone by itself

    @property
    def is_of_a_deal(self) -> bool:
        return isinstance(self.entry, Deal | Collection)

    @property
    def changes(self) -> dict[str, int]:
        return self.fields["changes"]


class Scoresheet:
    """An evening's scores, dealer and winds. `names` go round the table from the first dealer.

    A player is given by name, or by the wind at which they sit just now. `stake` is the money for one point,
    by default that of the rules. With a `path`, which must be new, the sheet is saved after each entry.

    >>> sheet = Scoresheet("hong_kong", ["Ann", "Bo", "Cy", "Di"])
    >>> sheet.win("Bo", "5 fan off West")
    >>> sheet.totals, sheet.dealer
    ({'Ann': 0, 'Bo': 32, 'Cy': -32, 'Di': 0}, 'Bo')
    """

    __module__ = "mjstats"

    def __init__(
        self,
        rules: RulesLike,
        names: Iterable[str],
        *,
        stake: float | str | Decimal | None = None,
        currency: str = "",
        path: PathLike | None = None,
    ) -> None:
        loaded = load_rules(rules)
        order = read_names(loaded, names)
        self._opening = Standing.opening(loaded, order, 1, dict.fromkeys(order, 0))
        self._stake = read_stake(stake) or loaded.money_per_point
        self._currency = read_line("currency", currency, LONGEST_CURRENCY)
        self.lines: tuple[Line, ...] = ()
        self._path: Path | None = None
        self._saved = b""  # what this sheet last wrote to its file, or read from it
        if path is not None:
            self.keep_saving(path)

    # Entries

    def win(
        self,
        name: str,
        value: Value,
        *,
        fu: int | None = None,
        discarder: str | None = None,
        riichi: Players = (),
        also: Mapping[str, Value] | None = None,
        losers: Mapping[str, int] | None = None,
        liable: str | None = None,
        liable_for: int | None = None,
        kong_discard: bool = False,
    ) -> None:
        """Enter a win: self-drawn, unless `discarder` or the value names who threw the tile.

        `riichi` are the players who put a stick down in this deal. `also` has the values of others who win on
        the same discard, and `losers` those of the other hands where these count. `kong_discard` says that
        the tile came straight after the kong that was entered last.
        """
        reader = self._reader
        others = read_by_seat("also", {} if also is None else also, reader.seat)
        winners = [{"name": name, "value": value, "fu": fu, "liable": liable, "liable_for": liable_for}]
        winners += [{"name": self.standing.seated[seat], "value": worth} for seat, worth in others.items()]
        self._add(reader.win(winners, discarder, riichi, losers, kong_discard))

    def draw(
        self,
        *,
        ready: Players | Mapping[str, Value] = (),
        riichi: Players = (),
        nagashi: Players = (),
        aborted: bool = False,
    ) -> None:
        """Enter a deal that nobody won. Those in `riichi` count as ready.

        Where a deal goes on after a win, this is its empty wall, and `ready` has each best wait's value.
        """
        self._add(self._reader.draw(ready, riichi, nagashi, aborted))

    def collect(self, name: str, reason: str, *, payer: str | None = None) -> None:
        """Enter a payment during play, as for a `"kong"`: from each other player, or from one `payer`."""
        self._add(self._reader.collect(name, reason, payer))

    def adjust(self, amounts: Mapping[str, int], note: str = "") -> None:
        """Add signed amounts, as for a penalty. The dealer and the round stay."""
        self._add(self._reader.adjust(amounts, note))

    def end_match(self) -> None:
        """Stop before the match's last deal. Sticks and the places' bonuses are paid as at any end."""
        self._add(self._reader.end_match())

    def new_match(self, names: Iterable[str] | None = None) -> None:
        """Begin another match, seated as the last began or as `names` are. `totals` run on."""
        self._add(self._reader.new_match(names))

    def undo(self) -> None:
        """Take the last entry back."""
        if not self.lines:
            raise MahjongError("There is no entry to undo.")
        last = max(place for place, line in enumerate(self.lines) if not line.automatic)
        self._keep(self.lines[:last])

    @property
    def _reader(self) -> EntryReader:
        return reader_for(self.standing)

    def _add(self, entry: Entry) -> None:
        if len(self.lines) >= MOST_ENTRIES:
            raise MahjongError(f"A sheet holds {MOST_ENTRIES} lines at most. Begin a new one.")
        lines = [_line(entry, self.standing)]
        ended = lines[0].after
        if ended.number != self.standing.number and self.standing["sticks"]:
            raise MahjongError("There are sticks on the table. Call end_match() first, to hand them out.")
        if ended.number != self.standing.number and self.standing.owes_at_the_end and not self.over:
            raise MahjongError(
                "The places have a bonus under these rules. Call end_match() first, to pay it."
            )
        if isinstance(entry, Deal) and ended["over"] and ended.owes_at_the_end:
            lines.append(_line(EndOfMatch(), ended, automatic=True))
        self._keep((*self.lines, *lines))

    def _keep(self, lines: tuple[Line, ...]) -> None:
        """The sheet changes only if its file could be changed too."""
        if self._path is not None:
            if self._path.exists() and read_bytes(self._path, LARGEST_FILE) != self._saved:
                raise MahjongError(
                    f"{self._path} was changed by something else, perhaps another sheet on the same file, "
                    "so nothing was entered. Load it again, or save this sheet under another name."
                )
            self._saved = self._write(self._path, lines)
        self.lines = lines

    def unsaved_copy(self) -> "Scoresheet":
        """The same sheet without a file, to try an entry on."""
        twin = copy(self)
        twin._path = None
        return twin

    # How things stand

    @property
    def standing(self) -> Standing:
        return self.lines[-1].after if self.lines else self._opening

    @property
    def rules(self) -> Rules:
        return self._opening.rules

    @property
    def names(self) -> tuple[str, ...]:
        return self._opening.order

    @property
    def stake(self) -> Decimal | None:
        """The money for one point."""
        return self._stake

    @property
    def currency(self) -> str:
        return self._currency

    @property
    def path(self) -> Path | None:
        """The file that is written after each entry."""
        return self._path

    @property
    def totals(self) -> dict[str, int]:
        """Each name's score: the starting score, and all that the evening has added to it."""
        start = int(self.rules.record["start_score"])
        return {name: start + gain for name, gain in self.standing.gains.items()}

    @property
    def scores(self) -> dict[str, int]:
        """Each name's score in the present match. In the first, these are the `totals`."""
        return {name: self.standing.scores[name] for name in self.names}

    @property
    def money(self) -> dict[str, float]:
        """What each name has won or lost, at the sheet's stake."""
        if self._stake is None:
            raise MahjongError("This sheet has no stake. Give one, as in Scoresheet(..., stake=0.05).")
        return {name: float(gain * self._stake) for name, gain in self.standing.gains.items()}

    @property
    def debts(self) -> TileFrame:
        """Who pays whom to settle the evening: `payer, payee, points`, and with a stake `money`."""
        if missing := sum(self.standing.gains.values()):
            raise MahjongError(
                f"The gains add up to {missing:,}, not 0, so they can't be settled between the players. "
                "Hand out sticks with end_match(), and anything else with adjust()."
            )
        debts = TileFrame(debts_of(self.standing.gains), columns=["payer", "payee", "points"])
        if self._stake is not None:
            debts["money"] = [float(int(points) * self._stake) for points in debts["points"]]
        return debts

    @property
    def dealer(self) -> str:
        """Who deals next."""
        return self.standing.seated[0]

    @property
    def winds(self) -> dict[str, str]:
        """Each name's seat in the next deal."""
        return {name: SEAT_NAMES[self.standing.seated.index(name)] for name in self.names}

    @property
    def round(self) -> str:
        """The next deal: `South 2`, or `Deal 6` where no wind prevails."""
        return self.standing.round

    @property
    def situation(self) -> dict[str, Any]:
        """The keywords of `score` that the sheet knows: the wind, the counters, and who has `retired`."""
        has_wind = "prevailing" in self.rules.situation_keys
        wind = {"prevailing": SEAT_NAMES[self.standing["prevailing"]]} if has_wind else {}
        retired = {"retired": seats_text(self.standing.retired)} if self.standing.retired else {}
        return {**wind, **self.standing.counters, **retired}

    @property
    def over(self) -> bool:
        """Whether the match has ended."""
        return bool(self.standing["over"])

    @property
    def places(self) -> dict[str, int]:
        """Each name's place in the present match."""
        now = self.standing
        scores = [now.scores[name] for name in now.order]
        return {name: place_of(self.rules, scores, now.order.index(name), 0) for name in self.names}

    def needs(self, name: str) -> TileFrame:
        """`mj.needs` for a player in the next deal, with the discarders' names as `way`."""
        return needs_table(self.find_needs(name), self.standing.seated)

    def find_needs(self, name: str) -> list[Need]:
        now = self.standing
        scores = [now.scores[player] for player in now.seated]
        seat = self._reader.seat_in_play("name", name)
        return find_needs(self.rules, scores, seat, now.of_any_win, now.first_dealer)

    @property
    def table(self) -> TileFrame:
        """A row per entry: `match, round, dealer, result`, and each player's gain under their name."""
        rows = [
            (line.after.number, *_deal_of(line), line.text, *map(line.changes.get, self.names))
            for line in self.lines
        ]
        table = TileFrame(rows, columns=[*COLUMNS, *self.names])
        return table.astype(dict.fromkeys(["match", *self.names], np.int64))

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Each player's total through the evening."""
        from mjstats.ui.plots.scoresheet import plot_totals

        return plot_totals(self, ax)

    def __repr__(self) -> str:
        deals = counted(sum(line.after["played"] > line.before["played"] for line in self.lines), "deal")
        totals = ", ".join(f"{name} {total:,}" for name, total in self.totals.items())
        next_deal = "The match is over" if self.over else f"{self.round}: {self.dealer} deals"
        return printable(f"<Scoresheet: {self.rules.preset}, {deals}. {totals}. {next_deal}>")

    def __dir__(self) -> list[str]:
        """Completion offers what is promised. The other attributes are for the package itself."""
        inner = ("lines", "standing", "find_needs", "unsaved_copy")
        return [name for name in vars(Scoresheet) if not name.startswith("_") and name not in inner]

    # Files

    def save(self, path: PathLike) -> None:
        """Write the sheet as it is now, as JSON."""
        self._write(path, self.lines)

    def keep_saving(self, path: PathLike) -> None:
        """Save to a new file now, and again after each entry."""
        place = as_path(path).absolute()
        if os.path.lexists(place):
            raise MahjongError(
                f"There is already a file {str(path)!r}. Choose another name, or go on with that sheet: "
                f"Scoresheet.load({str(path)!r}, keep_saving=True)."
            )
        self._saved, self._path = self._write(place, self.lines), place

    def _write(self, path: PathLike, lines: Iterable[Line]) -> bytes:
        stake = None if self._stake is None else str(self._stake)
        head = {
            "rules": self.rules.to_toml(),
            "names": self.names,
            "stake": stake,
            "currency": self._currency,
        }
        content = file_content(head, [line.fields for line in lines if not line.automatic])
        with write_atomically(path) as file:
            file.write(content)
        return content

    @classmethod
    def load(cls, path: PathLike, *, keep_saving: bool = False) -> "Scoresheet":
        """A saved sheet, with its rules. With `keep_saving`, each further entry is saved to the same file."""
        keep_saving = true_or_false("keep_saving", keep_saving, MahjongError)
        content = read_bytes(path, LARGEST_FILE, LogError)
        saved, where = read_content(content, path), str(path)
        try:
            sheet = cls(
                saved["rules"], saved["names"], stake=saved.get("stake"), currency=saved.get("currency", "")
            )
            for number, fields in enumerate(saved["entries"], 1):
                where, place = f"{path}, entry {number}", len(sheet.lines)
                sheet._add(read_entry(sheet.standing, fields))
                if (changes := sheet.lines[place].changes) != fields.get("changes", changes):
                    message = f"{where} was saved as paying {quote(fields['changes'])}, but pays {changes}."
                    warnings.warn(printable(message), stacklevel=2)
        except MahjongError as error:
            raise LogError(f"{where}: {error}") from None
        if keep_saving:
            sheet._saved, sheet._path = content, as_path(path).absolute()
        return sheet


def _line(entry: Entry, before: Standing, automatic: bool = False) -> Line:
    after = entry.after(before)
    changes = {name: gain - before.gains[name] for name, gain in after.gains.items()}
    return Line(
        entry, before, after, entry.text(before), entry.fields(before) | {"changes": changes}, automatic
    )


def _deal_of(line: Line) -> tuple[str, str]:
    """The round and the dealer, which only a deal has."""
    return (line.before.round, line.before.seated[0]) if line.is_of_a_deal else ("", "")

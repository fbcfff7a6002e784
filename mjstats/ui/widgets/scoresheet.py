"""The `Scoresheet` widget."""

import os
from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from itertools import count, groupby
from typing import ClassVar
from xml.etree.ElementTree import Element

from mjstats.base.errors import MahjongError, counted
from mjstats.base.files import PathLike, as_path
from mjstats.evening.money import debts_of, money_text
from mjstats.evening.needs import Need
from mjstats.evening.payments import payments_of
from mjstats.evening.reading import read_names
from mjstats.evening.scoresheet import Scoresheet as Sheet
from mjstats.rules.loading import load_rules
from mjstats.rules.options import RulesLike
from mjstats.rules.stakes import read_stake
from mjstats.scoring.explanation import WIND_NAMES
from mjstats.scoring.records import NOBODY
from mjstats.styles import DEFAULT_PRESET
from mjstats.ui.html.tree import Child, element
from mjstats.ui.widgets import parts
from mjstats.ui.widgets.panel import STATIC, Panel
from mjstats.ui.widgets.parts import box, button, score_text, signed
from mjstats.ui.widgets.rules_panel import RulesPanel
from mjstats.ui.widgets.scoresheet_form import Form, Unfinished, in_play
from mjstats.ui.widgets.words import ORDINALS, preset_title, winds


class Scoresheet(RulesPanel):
    """An evening's scores by clicking. Without `names`, the page first asks for them.

    The sheet is saved to `path` after each entry. If that file exists, its evening goes on, so the cell can
    be run again. `rules` may also be an `mj.Scoresheet` to go on with.

    >>> Scoresheet("taiwanese", ["Ann", "Bo", "Cy", "Di"]).sheet.dealer
    'Ann'
    """

    __module__ = "mjstats.widgets"
    _title = "Scoresheet"
    _has_tiles = False
    _plays_deals = _plays_matches = True
    _css = Panel._css + (STATIC / "scoresheet.css").read_text("utf-8")
    _labels: ClassVar = {"stake": "Money for a point", "currency": "Currency", "discarder": "Off"}

    def __init__(
        self,
        rules: RulesLike | Sheet | None = None,
        names: Iterable[str] | None = None,
        *,
        stake: float | str | Decimal | None = None,
        currency: str = "",
        path: PathLike | None = None,
    ) -> None:
        self._sheet = _given_sheet(rules, names, stake, currency, path)
        self._setup = dict.fromkeys(WIND_NAMES, "") | {
            "stake": str(read_stake(stake) or ""),
            "currency": str(currency),
            "file": _new_file_name() if path is None else str(as_path(path)),
        }
        self._form, self._asker = Form(), ""
        self._order: list[str] = []  # for the next match, as far as it has been clicked
        super().__init__(self._sheet.rules if self._sheet else rules or DEFAULT_PRESET, False)  # type: ignore[arg-type]
        self._compiling = self._in_background(_compile)
        self._show()

    @property
    def sheet(self) -> Sheet:
        """The `mj.Scoresheet` that the page shows."""
        if self._sheet is None:
            raise MahjongError("There is no sheet yet. Type the names, and click Start.")
        return self._sheet

    # Actions

    def _do_setup(self, key: str, text: str) -> None:
        self._setup[key] = text

    def _do_start(self) -> None:
        self._require_good_options()
        typed = {key: text.strip() for key, text in self._setup.items()}
        names = [typed[wind] for wind in winds(self._chosen.players)]
        if not all(names):
            raise MahjongError("Type a name for each seat.")
        path = self._new_file() if typed["file"] else None
        stake = typed["stake"] or None
        self._sheet = Sheet(self._chosen, names, stake=stake, currency=typed["currency"], path=path)

    def _new_file(self) -> str:
        file = self._setup["file"].strip()
        if os.path.lexists(as_path(file)):
            way_out = "" if self._sheet else ", or click Open to go on with it"
            raise MahjongError(f"There is already a file {file!r}. Type another name{way_out}.")
        return file

    def _do_open(self) -> None:
        self._sheet = Sheet.load(self._setup["file"].strip(), keep_saving=True)
        self._rules = self._sheet.rules

    def _do_save(self) -> None:
        self.sheet.keep_saving(self._new_file())

    def _do_choose(self, what: str, choice: str) -> None:
        """A second click on a name takes the choice back."""
        form = self._form
        setattr(form, what, None if what != "result" and getattr(form, what) == choice else choice)
        if form.discarder == form.player:
            form.discarder = None
        if form.liable == form.player:
            form.liable = ""

    def _do_type(self, what: str, text: str) -> None:
        setattr(self._form, what, text)

    def _do_other(self, name: str, text: str) -> None:
        self._form.others[name] = text

    def _do_tick(self, key: str, name: str) -> None:
        self._form.ticked ^= {(key, name)}

    def _do_enter(self) -> None:
        self._form.enter(self.sheet)
        self._form = Form()

    def _do_undo(self) -> None:
        self.sheet.undo()
        self._order = []

    def _do_end(self) -> None:
        self.sheet.end_match()

    def _do_seat(self, name: str) -> None:
        self._order = (
            [other for other in self._order if other != name] if name in self._order else [*self._order, name]
        )

    def _do_again(self) -> None:
        self.sheet.new_match(self._next_order())
        self._form, self._order = Form(), []

    def _next_order(self) -> list[str]:
        """Those who were not clicked follow in the order in which they sit, from the last who was."""
        order = self.sheet.standing.order
        start = order.index(self._order[-1]) if self._order else 0
        return [*self._order, *(name for name in order[start:] + order[:start] if name not in self._order)]

    def _do_asker(self, name: str) -> None:
        self._asker = "" if name == self._asker else name

    # The page

    def _heading(self) -> list[Child]:
        if self._sheet is None:
            return super()._heading()
        return [
            parts.note(
                ", ".join(filter(None, [preset_title(self._chosen.preset), self._chosen.changes_text()]))
            )
        ]

    def _body(self) -> list[Child]:
        sheet, ready = self._sheet, self._compiling.ask(self._chosen.preset)
        if sheet is None:
            return self._setup_page()
        if ready.waiting:
            return [self._state(), self._players(), box("working", parts.WORKING)]
        return [
            self._state(),
            self._players(),
            self._after_match() if sheet.over else self._entry(),
            self._history(),
            box("folders", None if sheet.over else self._needs(), self._debts()),
            self._file(),
        ]

    def _setup_page(self) -> list[Child]:
        def typed(label: str, key: str, kinds: str = "", hint: str | None = None) -> Element:
            return parts.field(label, self._setup[key], "setup", key, kinds=kinds, placeholder=hint)

        rules = self._unchanged or self._chosen
        names = (typed(label, wind) for wind, label in winds(rules.players).items())
        error = self._refusal or self._labelled(str(self._house_error or ""))
        return [
            parts.note("Who sits where? East deals first."),
            box("players fields", *names),
            box(
                "row",
                typed("Money for a point", "stake", "short", "none"),
                typed("Currency", "currency", "short"),
                typed("File", "file", "wide", "not saved"),
            ),
            self._house_options(),
            parts.message(error),
            box("row", button("Start", "start", kinds="button main"), button("Open", "open")),
        ]

    def _state(self) -> Element:
        sheet = self.sheet
        now = sheet.standing
        match = f"Match {now.number} · " * (now.number > 1)
        if sheet.over:
            leaders = " and ".join(name for name, place in sheet.places.items() if place == 1)
            return parts.verdict(f"{match}The match is over", f" · First place: {leaders}")
        counters = {
            "honba": f"{now['honba']} honba",
            "sticks": f"{counted(now['sticks'], 'stick')} on the table",
            "streak": f"a streak of {now['streak']}",
        }
        facts = [f"{sheet.dealer} deals", *(counters[key] for key, number in now.counters.items() if number)]
        return parts.verdict(match + sheet.round, *(f" · {fact}" for fact in facts))

    def _players(self) -> Element:
        sheet, cards = self.sheet, []
        for name in sheet.names:
            gain = sheet.standing.gains[name]
            evening = (
                f"evening {signed(gain)}" if sheet.totals != sheet.scores or sheet.standing.number > 1 else ""
            )
            money = ("−" if gain < 0 else "+" * (gain > 0)) + self._money(gain) if sheet.stake else ""
            title = ORDINALS[sheet.places[name] - 1] if sheet.over else WIND_NAMES[sheet.winds[name]]
            title += " · won" * (not sheet.over and name not in in_play(sheet))
            marked = sheet.places[name] == 1 if sheet.over else name == sheet.dealer
            cards.append(
                box(
                    "player top" if marked else "player",
                    parts.note(title),
                    box("name", name, title=name),
                    element("b", score_text(sheet.scores[name])),
                    parts.note(evening),
                    parts.note(money),
                    role="listitem",
                )
            )
        return box("players", *cards, role="list", aria_label="Players")

    def _money(self, points: int) -> str:
        stake = self.sheet.stake
        return money_text(points * stake, self.sheet.currency) if stake else counted(abs(points), "point")

    def _entry(self) -> Element:
        """The form, with what it would pay or what it lacks."""
        trial, error = self.sheet.unsaved_copy(), None
        try:
            self._form.enter(trial)
            changes = trial.lines[len(self.sheet.lines)].changes
            said = ", ".join(f"{name} {signed(change)}" for name, change in changes.items() if change)
        except MahjongError as refusal:
            said, error = self._labelled(str(refusal)), refusal
        gentle = not self._refusal and (error is None or isinstance(error, Unfinished))
        return box(
            "section form",
            *self._form.rows(self.sheet),
            box(
                "row",
                button("Enter", "enter", kinds="button main"),
                self._undo_button(),
                button("End the match", "end", kinds="button end"),
            ),
            parts.message(self._refusal or said or "Nobody pays.", gentle=gentle),
        )

    def _undo_button(self) -> Element:
        return button("Undo", "undo", enabled=bool(self.sheet.lines))

    def _after_match(self) -> Element:
        names = (
            button(name, "seat", name, kinds="switch", aria_pressed=str(name in self._order).lower())
            for name in self.sheet.names
        )
        seats = ", ".join(
            f"{wind} {name}" for wind, name in zip(WIND_NAMES.values(), self._next_order(), strict=False)
        )
        return box(
            "section form",
            parts.note("To change the seats for another match, click the names from East on."),
            box("switches", *names, role="group", aria_label="Seats"),
            box("row", button("New match", "again", kinds="button main"), self._undo_button()),
            parts.message(self._refusal or seats, gentle=not self._refusal),
        )

    def _history(self) -> Element:
        """The latest entry is first."""
        sheet = self.sheet
        rows = [
            [
                line.before.round if line.is_of_a_deal else "",
                line.text,
                *(signed(change) if change else "" for change in line.changes.values()),
            ]
            for line in reversed(sheet.lines)
        ]
        table = parts.table("Entries", ["Deal", "Result", *sheet.names], rows) if rows else None
        return box("entries", table, tabindex=0 if rows else None)

    def _needs(self) -> Element:
        sheet, names = self.sheet, self.sheet.standing.seated
        self._asker *= self._asker in in_play(sheet)
        choice = parts.switches("Needs of", {name: name for name in in_play(sheet)}, self._asker, "asker")
        answer = None
        if found := sheet.find_needs(self._asker) if self._asker else []:
            ways = dict.fromkeys(need.discarder for need in found)
            head = ["For", *("Self-drawn" if way == NOBODY else f"Off {names[way]}" for way in ways)]
            rows = (
                [ORDINALS[place - 1], *map(self._need_text, needs)]
                for place, needs in groupby(found, lambda need: need.place)
            )
            answer = parts.table("Needs", head, rows)
        elif self._asker:
            answer = parts.note(f"{self._asker} is in first place.")
        return parts.folder("What a player needs", choice, answer)

    def _need_text(self, need: Need) -> str:
        rules = self.sheet.rules
        return payments_of(rules).describe(rules, need.worth) if need.worth else "out of reach"

    def _debts(self) -> Element:
        gains = self.sheet.standing.gains
        if missing := sum(gains.values()):
            why = "End the match to hand out the sticks." if self.sheet.standing["sticks"] else ""
            lines = [f"The gains add up to {signed(missing)}, not 0. {why}"]
        else:
            lines = [
                f"{payer} pays {payee} {self._money(points)}." for payer, payee, points in debts_of(gains)
            ]
        return parts.folder("Settle up", *(box("debt", line) for line in lines or ["Nobody owes anything."]))

    def _file(self) -> Element:
        if path := self.sheet.path:
            return parts.note(f"Saved after each entry, as {path.name}.")
        name = parts.field("Not saved yet. File", self._setup["file"], "setup", "file", kinds="wide")
        return box("row", name, button("Save", "save"))


def _given_sheet(
    rules: RulesLike | Sheet | None,
    names: Iterable[str] | None,
    stake: float | str | Decimal | None,
    currency: str,
    path: PathLike | None,
) -> Sheet | None:
    """The sheet that the arguments give, or None if the page must ask for more."""
    if isinstance(rules, Sheet):
        if names is not None or stake is not None or currency or path is not None:
            raise MahjongError("A sheet has its own names, stake and file. Give it alone.")
        return rules
    if path is None or not os.path.lexists(as_path(path)):
        if names is None:
            return None
        return Sheet(rules or DEFAULT_PRESET, names, stake=stake, currency=currency, path=path)
    sheet = Sheet.load(path, keep_saving=True)
    differs = {
        "rules": rules is not None and names is not None and load_rules(rules) != sheet.rules,
        "names": names is not None and read_names(sheet.rules, names) != sheet.names,
        "stakes": stake is not None and names is not None and read_stake(stake) != sheet.stake,
    }
    for what in filter(differs.get, differs):
        raise MahjongError(
            f"{path} holds an evening with other {what}. Give only path to go on with it, or a new path."
        )
    return sheet


def _compile(preset: str) -> bool:
    """Try an entry while the names are typed, so that no click waits for the style's play to compile."""
    rules = load_rules(preset)
    sheet = Sheet(rules, list(winds(rules.players)))
    sheet.win("E", payments_of(rules).example(rules))
    return True


def _new_file_name() -> str:
    names = (f"scores-{date.today()}{f'-{number}' * (number > 1)}.json" for number in count(1))
    return next(name for name in names if not os.path.lexists(name))

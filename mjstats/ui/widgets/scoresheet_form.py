"""The form in which a scoresheet's next entry is put together."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from mjstats.base.errors import MahjongError, whole_number
from mjstats.evening.calls import read_call
from mjstats.evening.going_on import Collection
from mjstats.evening.payments import payments_of
from mjstats.evening.reading import MOST_AMOUNT
from mjstats.evening.scoresheet import Scoresheet
from mjstats.rules.options import Rules
from mjstats.ui.html.tree import Child, element
from mjstats.ui.widgets import parts
from mjstats.ui.widgets.parts import box, typed_number
from mjstats.ui.widgets.words import spoken

WIN, DRAW, ABORTED, PENALTY, COLLECT = "win", "draw", "aborted", "penalty", "collect"
SELF_DRAWN = ""
"""In place of a discarder's name, since no name is empty."""
TICKED = {"riichi": "Riichi", "ready": "Ready", "nagashi": "Nagashi"}


class Unfinished(MahjongError):
    """The form lacks something. That is a hint, not a mistake."""


@dataclass
class Form:
    """What has been clicked and typed. Players are names."""

    result: str = WIN
    player: str | None = None  # who wins or collects, or pays a penalty
    discarder: str | None = None
    value: str = ""
    liable: str = ""
    amount: str = ""
    reason: str | None = None  # of a payment during play
    ticked: set[tuple[str, str]] = field(default_factory=set)  # a key of `TICKED`, and a name
    others: dict[str, str] = field(default_factory=dict)  # the values of the losers, or of more winners

    def enter(self, sheet: Scoresheet) -> None:
        if self.result == WIN:
            self._enter_win(sheet)
        elif self.result == DRAW and _goes_on(sheet.rules):
            sheet.draw(ready=self._typed_values(sheet))
        elif self.result == DRAW:
            sheet.draw(ready=self._who("ready"), riichi=self._who("riichi"), nagashi=self._who("nagashi"))
        elif self.result == ABORTED:
            sheet.draw(riichi=self._who("riichi"), aborted=True)
        elif self.result == COLLECT:
            if self.player is None or self.reason is None:
                raise Unfinished("Choose who collects, and what for.")
            has_payer = self.reason in payments_of(sheet.rules).instant_from_one(sheet.rules)
            sheet.collect(self.player, self.reason, payer=(self.discarder or None) if has_payer else None)
        else:
            self._enter_penalty(sheet)

    def _who(self, key: str) -> list[str]:
        return [name for ticked, name in self.ticked if ticked == key]

    def _enter_win(self, sheet: Scoresheet) -> None:
        if self.player is None:
            raise Unfinished("Choose the winner.")
        if not self.value.strip():
            raise Unfinished("Type the hand's value.")
        call = read_call(sheet.rules, self.value)
        if self.discarder is None and call.self_draw is None:
            raise Unfinished("Choose the discarder, or Self-drawn.")
        if self.discarder == SELF_DRAWN and call.discarder:
            raise MahjongError("Self-drawn is chosen, but the value names a discarder.")
        others = self._typed_values(sheet)
        losers = {name: typed_number(text) for name, text in others.items()}
        sheet.win(
            self.player,
            self.value,
            discarder=self.discarder or None,
            riichi=self._who("riichi"),
            also=None if sheet.rules.pays_losers else others,
            losers=losers if sheet.rules.pays_losers else None,  # type: ignore[arg-type]
            liable=self.liable or None,
            kong_discard=self._may_follow_kong(sheet) and bool(self._who("kong_discard")),
        )

    def _typed_values(self, sheet: Scoresheet) -> dict[str, str]:
        return {
            name: text for name in self._other_names(sheet) if (text := self.others.get(name, "").strip())
        }

    def _may_follow_kong(self, sheet: Scoresheet) -> bool:
        """Whether the last entry is a kong of the chosen discarder's that a win can take back."""
        last = sheet.lines[-1].entry if sheet.lines else None
        return isinstance(last, Collection) and sheet.standing.seated[last.seat] == self.discarder

    def _other_names(self, sheet: Scoresheet) -> list[str]:
        """Those who have a box for a value of their own."""
        if self.result == DRAW:
            return in_play(sheet)
        if self.player is None:
            return []
        if sheet.rules.pays_losers:
            return [name for name in sheet.names if name != self.player]
        if sheet.rules.record["multiple_winners"] and self.discarder != SELF_DRAWN:
            return [name for name in in_play(sheet) if name not in (self.player, self.discarder)]
        return []

    def _enter_penalty(self, sheet: Scoresheet) -> None:
        if self.player is None or not self.amount.strip():
            raise Unfinished("Choose who pays, and type how much each of the others gets.")
        each = whole_number("To each", typed_number(self.amount), 1, MOST_AMOUNT // len(sheet.names))
        amounts = dict.fromkeys(sheet.names, each) | {self.player: -each * (len(sheet.names) - 1)}
        sheet.adjust(amounts, f"Penalty: {self.player} pays {each:,} to each")

    # The page

    def rows(self, sheet: Scoresheet) -> list[Child]:
        rules, names = sheet.rules, {name: name for name in sheet.names}
        rows: list[Child] = [_choice("Result", _results(rules), self.result, "result")]
        if self.result == PENALTY:
            amount = parts.field("To each", self.amount, "type", "amount", kinds="medium labelled")
            return [*rows, _choice("Paid by", names, self.player, "player"), amount]
        names = {name: name for name in in_play(sheet)}
        if self.result == DRAW and _goes_on(rules):
            return [*rows, _row("Best waits", self._other_values(sheet, "{}", "medium", "not ready"))]
        if self.result == COLLECT:
            return [*rows, *self._collecting(rules, names)]
        if self.result == WIN:
            ways = {name: name for name in names if name != self.player} | {SELF_DRAWN: "Self-drawn"}
            example = payments_of(rules).example(rules)
            rows += [
                _choice("Winner", names, self.player, "player"),
                _choice("Off", ways, self.discarder, "discarder"),
                parts.field(
                    "Value", self.value, "type", "value", kinds="labelled", placeholder=f"as in {example}"
                ),
            ]
            if self._may_follow_kong(sheet):
                rows.append(_row("The tile", [self._tick("kong_discard", "Straight after the kong")]))
            if rules.pays_losers and self.player:
                rows.append(_row("Losers", self._other_values(sheet, "{}", "short", "0")))
        keys = ["riichi"] * rules.has_sticks
        if self.result == DRAW and rules.has_sticks:
            keys += ["ready", *["nagashi"] * bool(rules.record["nagashi"])]
        rows += [_row(TICKED[key], (self._tick(key, name) for name in names)) for key in keys]
        return [*rows, self._rare_things(sheet) if self.result == WIN else None]

    def _collecting(self, rules: Rules, names: dict[str, str]) -> list[Child]:
        from_each, from_one = payments_of(rules).instant(rules), payments_of(rules).instant_from_one(rules)
        reasons = {reason: spoken(reason) for reason in {**from_each, **from_one}}
        payers = {name: name for name in names if name != self.player}
        payers |= {SELF_DRAWN: "Everyone"} if self.reason in from_each else {}
        return [
            _choice("Paid to", names, self.player, "player"),
            _choice("For", reasons, self.reason, "reason"),
            _choice("Paid by", payers, self.discarder, "discarder") if self.reason in from_one else None,
        ]

    def _tick(self, key: str, name: str) -> Element:
        """A player in riichi is ready, whatever is clicked."""
        must = key == "ready" and ("riichi", name) in self.ticked
        pressed = str(must or (key, name) in self.ticked).lower()
        return parts.button(name, "tick", key, name, kinds="switch", enabled=not must, aria_pressed=pressed)

    def _other_values(self, sheet: Scoresheet, label: str, kinds: str, hint: str) -> list[Element]:
        return [
            parts.field(
                label.format(name), self.others.get(name, ""), "other", name, kinds=kinds, placeholder=hint
            )
            for name in self._other_names(sheet)
        ]

    def _rare_things(self, sheet: Scoresheet) -> Element | None:
        record = sheet.rules.record
        controls, titles = [], []
        if record["multiple_winners"]:
            titles.append("more winners")
            controls += self._other_values(sheet, "{} also wins", "medium", "")
        if record["liability"]:
            titles.append("a liable player")
            choices = {"": "Nobody"} | {name: name for name in sheet.names if name != self.player}
            controls.append(parts.select("Liable", choices, self.liable, "type", "liable"))
        return parts.folder(", or ".join(titles).capitalize(), box("row", *controls)) if titles else None


def in_play(sheet: Scoresheet) -> list[str]:
    """Those who have not yet won in a deal that goes on."""
    now = sheet.standing
    return [name for name in sheet.names if not now.retired >> now.seated.index(name) & 1]


def _goes_on(rules: Rules) -> bool:
    return "retired" in rules.situation_keys


def _results(rules: Rules) -> dict[str, str]:
    aborts = rules.record["abortive_draws"] or rules.record["triple_win_aborts"]
    pays_in_play = payments_of(rules).instant(rules) or payments_of(rules).instant_from_one(rules)
    rare = ({ABORTED: "Aborted"} if aborts else {}) | ({COLLECT: "During play"} if pays_in_play else {})
    return {WIN: "Win", DRAW: "Empty wall" if _goes_on(rules) else "Draw", **rare, PENALTY: "Penalty"}


def _choice(label: str, options: dict[str, str], chosen: str | None, what: str) -> Element:
    buttons = (
        parts.button(text, "choose", what, key, kinds="switch", aria_pressed=str(key == chosen).lower())
        for key, text in options.items()
    )
    return _row(label, buttons)


def _row(label: str, controls: Iterable[Child]) -> Element:
    return box("labelled", element("span", label), box("switches", *controls, role="group", aria_label=label))

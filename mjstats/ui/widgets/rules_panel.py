"""A panel with a choice of rules and house options."""

import os
import re
from typing import Any, TypeVar
from xml.etree.ElementTree import Element

from mjstats.base.errors import MahjongError, RulesError
from mjstats.rules.loading import load_rules
from mjstats.rules.options import Rules, RulesLike
from mjstats.ui.html.tree import Child
from mjstats.ui.widgets.background import Reply
from mjstats.ui.widgets.keywords import own_labels
from mjstats.ui.widgets.labels import with_labels
from mjstats.ui.widgets.panel import Panel
from mjstats.ui.widgets.parts import box, checkbox, field, folder, select, typed_number
from mjstats.ui.widgets.words import preset_title, preset_titles, spoken, words_of

Value = TypeVar("Value")
OWN, NO_RULES = "own", "none"


class RulesPanel(Panel):
    """The boxes keep whatever is typed. While that is refused, the last good rules stay, with a message."""

    _optional_rules = False
    _plays_deals = False
    _plays_matches = False

    def __init__(self, rules: RulesLike | None, indices: bool) -> None:
        self._take_rules(rules)
        super().__init__(indices)

    def _take_rules(self, rules: RulesLike | None) -> None:
        self._given = rules
        self._own = None if rules is None and self._optional_rules else load_rules(rules)  # type: ignore[arg-type]
        self._choice, self._rules = OWN, self._own
        self._unchanged = self._own  # the choice, without the page's house options
        self._house_entries: dict[str, bool | str] = {}
        self._house_error: MahjongError | None = None
        if self._own is None or self._own == load_rules(self._own.preset):
            self._choice, self._own = self._own.preset if self._own else NO_RULES, None

    @property
    def rules(self) -> Rules | None:
        """The rules that are chosen, with their house options."""
        return self._rules

    @property
    def _chosen(self) -> Rules:
        assert self._rules is not None
        return self._rules

    def _rules_changed(self, before: Rules | None) -> None:
        """Bring the rest of the state into line."""

    def _do_rules(self, choice: str) -> None:
        before = self._rules
        self._rules = None if choice == NO_RULES else self._own if choice == OWN else load_rules(choice)
        self._choice, self._unchanged = choice, self._rules
        self._house_entries, self._house_error = {}, None
        self._rules_changed(before)

    def _do_house(self, name: str, value: bool | str) -> None:
        """All the boxes are tried again, since a higher limit, say, may make a refused minimum right."""
        before = self._chosen
        if self._unchanged is None or name not in before.option_checks():
            return  # it was typed just as the rules changed
        self._house_entries[name] = value
        try:
            self._rules, self._house_error = load_rules(self._unchanged, **self._house_settings()), None
        except MahjongError as error:
            self._house_error = error
        self._rules_changed(before)

    def _house_settings(self) -> dict[str, Any]:
        """The boxes that were touched, as keywords of `load_rules`. An empty path changes nothing."""
        files = self._chosen.path_options
        return {
            name: value if name in files or isinstance(value, bool) else _typed_setting(value)
            for name, value in self._house_entries.items()
            if name not in files or str(value).strip()
        }

    def _require_good_options(self) -> None:
        if self._house_error:
            raise RulesError(str(self._house_error))

    def _faded_by_bad_options(self, reply: Reply[Value]) -> Reply[Value]:
        """An answer under the last good rules is no answer to what the boxes say."""
        return reply._replace(error=str(self._house_error)) if self._house_error else reply

    def _labelled(self, message: str) -> str:
        labels, rules = {"rules": "Rules"}, self._rules
        if message and rules:
            labels[rules.preset] = preset_title(rules.preset).partition(",")[0]
            labels |= {name: self._option_label(name) for name in rules.option_checks()}
        return with_labels(message, labels | dict(self._labels) | own_labels(self._rules))

    def _heading(self) -> list[Child]:
        options = preset_titles()
        if self._own:
            options = {OWN: f"Your own ({options[self._own.preset]})"} | options
        if self._optional_rules:
            options[NO_RULES] = "None: shape only"
        return [select("Rules", options, self._choice, "rules")]

    def _house_options(self) -> Element:
        rules = self._unchanged
        if rules is None:
            return box("folder")
        words = words_of(rules)
        hidden = {"players"}  # the preset sets it
        hidden.update(() if self._plays_matches else ("rounds", *words.match_options))
        hidden.update(() if self._plays_deals else words.play_options)
        names = [name for name in rules.option_checks() if name not in hidden]
        names.sort(key=lambda name: isinstance(getattr(rules, name), bool))
        return folder("House options", box("row", *(self._house_option(rules, name) for name in names)))

    def _option_label(self, name: str) -> str:
        return words_of(self._chosen).option_labels.get(name, spoken(name))

    def _house_option(self, rules: Rules, name: str) -> Element:
        label, usual = self._option_label(name), rules.as_setting(name)
        value = self._house_entries.get(name, usual)
        if isinstance(usual, bool):
            return checkbox(label, bool(value), "house", name)
        if (words := rules.words_of(name)) and isinstance(usual, str):
            return select(label, {word: spoken(word) for word in words}, str(value), "house", name)
        invalid = "true" if re.search(rf"\b{name}\b", str(self._house_error or "")) else None
        if name in rules.path_options:  # a file is read once its whole name is there
            hint = f"{usual if isinstance(usual, str) else 'your own'}, or type the path of a file"
            path = value if isinstance(value, str) else ""
            return field(
                label, path, "house", name, kinds="wide", live=False, placeholder=hint, aria_invalid=invalid
            )
        kinds = "wide" if isinstance(usual, list) else "short"
        return field(label, value, "house", name, kinds=kinds, aria_invalid=invalid)

    def _rules_code(self) -> str:
        """The rules as Python."""
        if self._choice == OWN and isinstance(self._given, Rules):
            return f"mj.{Rules.__repr__(self._chosen)}"  # with a player's own card written out
        start = os.fspath(self._given) if self._choice == OWN else self._choice  # type: ignore[arg-type]
        changes = "".join(f", {name}={value!r}" for name, value in self._house_settings().items())
        return f"mj.load_rules({start!r}{changes})" if changes else repr(start)


def _typed_setting(text: str) -> object:
    """A number, a word, or numbers in square brackets."""
    text = text.strip()
    if text.startswith("[") and text.endswith("]"):
        return [typed_number(item) for item in text[1:-1].split(",")]
    return typed_number(text)

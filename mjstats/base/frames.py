"""The DataFrame that public functions return."""

from collections.abc import Callable, Hashable
from contextlib import ExitStack
from typing import Any

import pandas as pd

from mjstats.base.formulas import guarded, writing_as_text
from mjstats.base.groups import Groups
from mjstats.base.text import CONTROL_CODE, printable

LABEL_OPTIONS = ("columns", "header", "index_label")
"""The options of pandas' writers that hold labels."""
EXCEL_FILE_OPTIONS = ("engine", "storage_options", "engine_kwargs")

Change = Callable[[str], str]


class TileFrame(pd.DataFrame):
    """A DataFrame that a notebook draws with tiles, also after filtering and sorting."""

    _metadata = ["_tile_columns", "_match_of_deal", "_players_of_deal"]  # noqa: RUF012
    _tile_columns: tuple[Hashable, ...] = ()
    """Columns to draw as tiles whatever their names. `mj.show` sets them."""
    _match_of_deal: Any = None
    """For a table of results with matches: by deal, the number of its match, or -1. `mj.rate` reads it."""
    _players_of_deal: Any = None
    """For a table of results that mix tables of several sizes: by deal, its number of players."""

    @property
    def _constructor(self) -> type["TileFrame"]:
        return TileFrame

    def _repr_html_(self) -> str | None:
        from mjstats.ui.html.table import table_html

        return table_html(self, self._tile_columns)

    def groupby(self, *args: Any, **options: Any) -> Any:
        """As `DataFrame.groupby`. The frames that it makes are drawn with tiles too."""
        return Groups(super().groupby(*args, **options), TileFrame)

    def to_string(self, buf: Any = None, **options: Any) -> Any:
        """As pandas prints it, with control codes spelt out, so that a name can't command the terminal."""
        text = super().to_string(None, **{name: options[name] for name in options.keys() - {"encoding"}})
        if not CONTROL_CODE.search(text):
            return text if buf is None else super().to_string(buf, **options)
        return _with_text(self, printable).to_string(buf, **_with_labels(options, printable))

    def to_csv(self, *args: Any, **options: Any) -> Any:
        """As pandas writes it, with an apostrophe before text that a spreadsheet would run as a formula.

        >>> TileFrame({"name": ["=1+1"], "hand": ["(1111p)"], "delta": [-8]}).to_csv(index=False).split()
        ['name,hand,delta', "'=1+1,(1111p),-8"]
        """
        return _with_text(self, guarded).to_csv(*args, **_with_labels(options, guarded))

    def to_excel(self, excel_writer: Any, *, sheet_name: str = "Sheet1", **options: Any) -> None:  # type: ignore[misc]
        """As pandas writes it, but text is never a formula. Control codes are spelt out."""
        texts = set()

        def noted(text: str) -> str:
            texts.add(shown := printable(text))
            return shown

        frame, options = _with_text(self, noted), _with_labels(options, noted)
        with ExitStack() as stack:
            if not isinstance(excel_writer, pd.ExcelWriter):
                for_file = {name: options.pop(name) for name in EXCEL_FILE_OPTIONS if name in options}
                excel_writer = stack.enter_context(pd.ExcelWriter(excel_writer, **for_file))
            with writing_as_text(excel_writer, sheet_name, texts):
                frame.to_excel(excel_writer, sheet_name=sheet_name, **options)


def _changed(value: Any, change: Change) -> Any:
    if isinstance(value, tuple):
        return tuple(_changed(part, change) for part in value)
    return change(value) if isinstance(value, str) else value


def _with_text(table: pd.DataFrame, change: Change) -> pd.DataFrame:
    """A plain frame in which every text, in a cell or a label, is changed."""
    frame = pd.DataFrame(table).copy(deep=False)
    for place, dtype in enumerate(frame.dtypes):
        if dtype.kind in "OU":
            values = [_changed(value, change) for value in frame.iloc[:, place]]
            frame.isetitem(place, pd.Series(values, dtype=object).to_numpy())
    frame.index, frame.columns = (
        _labels_with_text(frame.index, change),
        _labels_with_text(frame.columns, change),
    )
    return frame


def _labels_with_text(labels: pd.Index, change: Change) -> pd.Index:
    names = [_changed(name, change) for name in labels.names]
    if labels.dtype.kind in "OU" and len(labels):
        labels = labels.map(lambda label: _changed(label, change))
    return labels.set_names(names)


def _with_labels(options: dict[str, Any], change: Change) -> dict[str, Any]:
    """A writer's options, with the labels among them changed as the frame's are."""
    changed = dict(options)
    for name in options.keys() & LABEL_OPTIONS:
        given = options[name]
        is_list = pd.api.types.is_list_like(given)
        changed[name] = [_changed(label, change) for label in given] if is_list else _changed(given, change)
    return changed

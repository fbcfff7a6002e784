"""What every widget shares: a page that is built anew after each click, and sent to the browser."""

import base64
import gzip
import threading
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, ClassVar
from urllib.parse import quote
from xml.etree.ElementTree import Element

import anywidget
import traitlets

from mjstats.base.errors import MahjongError
from mjstats.rules.checks import true_or_false
from mjstats.ui.art.svg import tiles_svg
from mjstats.ui.art.tiles import LABELS
from mjstats.ui.html.tree import Child, element, notebook_html
from mjstats.ui.widgets.background import BackgroundTask, Value, describe
from mjstats.ui.widgets.labels import with_labels
from mjstats.ui.widgets.parts import box, checkbox

STATIC = Path(__file__).with_name("static")
PATIENCE = 0.05
"""How long a click waits for an answer that is usually quick, in seconds."""


class Panel(anywidget.AnyWidget):
    """A subclass keeps its state in attributes, draws it in `_body`, and changes it in `_do_` methods.

    A control names its action as `["throw", 8]`, which calls `_do_throw(8)`; a field adds its value.
    """

    _title: ClassVar[str]
    _has_tiles = True
    _labels: ClassVar[Mapping[str, str]] = {}  # of the boxes, by the keyword that a message would name
    _esm = "".join((STATIC / name).read_text("utf-8") for name in ("jupyter.js", "panel.js"))
    _css = (STATIC / "panel.css").read_text("utf-8")
    _id = traitlets.Unicode().tag(sync=True)  # the script is not told its own model's id
    _art = traitlets.Unicode().tag(sync=True)
    _page = traitlets.Dict({"html": "", "heard": 0}).tag(sync=True)

    def __init__(self, indices: bool) -> None:
        self._guard = threading.RLock()
        self._tasks: list[BackgroundTask[Any]] = []
        self._indices = true_or_false("indices", indices, MahjongError)
        self._heard = 0  # the number of the browser's last message
        self._refusal = ""  # why the last action could not be done
        name, art = uuid.uuid4().hex, packed_tile_styles(self._indices) if self._has_tiles else ""
        super().__init__(model_id=name, _id=name, _art=art)
        self.on_msg(self._receive)

    def _heading(self) -> list[Child]:
        """The controls beside the title."""
        return []

    def _body(self) -> list[Child]:
        raise NotImplementedError

    def _in_background(self, work: Callable[..., Value], patience: float = PATIENCE) -> BackgroundTask[Value]:
        self._tasks.append(task := BackgroundTask(work, self._show_late, patience))
        return task

    def _labelled(self, message: str) -> str:
        """A message of the package's, with this page's labels in place of keywords."""
        return with_labels(message, self._labels)

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object = None) -> None:
        if message.get("resend"):
            with self._guard:
                return self.send_state("_page")
        name, *arguments = message["action"]
        with self._changing():
            self._heard = message["number"]
            try:
                getattr(self, f"_do_{name}")(*arguments)
            except MahjongError as error:
                self._refusal = self._labelled(str(error))
            except Exception as error:
                # JupyterLab shows it only in its log, and the page would wait for good.
                self._refusal = describe(error)
                self.log.exception("%s could not do %s", type(self).__name__, name)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._guard:
            self._refusal = ""
            yield
            self._show()

    def _show(self) -> None:
        with self._guard:
            if self.comm is not None:
                self._page = {"html": notebook_html(self._tree()), "heard": self._heard}

    def _show_late(self) -> None:
        try:
            self._show()
        except Exception:  # nobody waits for this thread, so the error would be lost
            self.log.exception("%s could not be drawn", type(self).__name__)

    def _tree(self) -> Element:
        body = self._body()
        numbers = checkbox("Numbers on tiles", self._indices, "indices") if self._has_tiles else None
        head = box("head", element("b", self._title), *self._heading(), numbers)
        return box(f"panel {_art_class(self._indices)}", head, *body, role="group", aria_label=self._title)

    def _settle(self) -> None:
        """Wait until the page has all its answers. One answer may lead to the next question."""
        while any(task.finish() for task in self._tasks):
            pass

    def _do_indices(self, shown: bool) -> None:
        self._indices, self._art = shown, packed_tile_styles(shown)

    def close(self) -> None:
        """Take the widget off the page, and drop the work that it has not begun."""
        with self._guard:
            for task in self._tasks:
                task.cancel()
            super().close()

    def __del__(self) -> None:
        if hasattr(self, "_tasks"):  # not if its arguments were refused
            self.close()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: a widget. Run this cell in JupyterLab to use it.>"


def _art_class(indices: bool) -> str:
    return "indexed" if indices else "plain"


def tile_styles(indices: bool) -> str:
    """A style sheet with each face as a background image, which a browser draws only once."""
    pictures = (quote(tiles_svg([face], indices=indices), " =/:'") for face in range(len(LABELS)))
    return "".join(
        f'.mj-{_art_class(indices)} .mj-f{face}{{background-image:url("data:image/svg+xml,{picture}")}}'
        for face, picture in enumerate(pictures)
    )


@cache
def packed_tile_styles(indices: bool) -> str:
    """In gzip and base64, a fifth of their size, since every widget's copy is sent again on each reload."""
    return base64.b64encode(gzip.compress(tile_styles(indices).encode(), mtime=0)).decode()

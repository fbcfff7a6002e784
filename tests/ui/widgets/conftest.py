import pytest
from ipywidgets import Widget

from mjstats.ui.widgets.panel import Panel
from mjstats.widgets import SimulationPanel


@pytest.fixture(autouse=True)
def no_head_start(monkeypatch):
    """There is no browser here that slow work should wait for."""
    monkeypatch.setattr("mjstats.ui.widgets.background.PAGE_HEAD_START", 0)


@pytest.fixture(autouse=True)
def closed_widgets():
    """No widget's work runs on into the next test."""
    made = []
    Widget.on_widget_constructed(made.append)
    yield
    Widget.on_widget_constructed(None)
    for widget in made:
        if isinstance(widget, Panel):
            widget.close()
            widget._settle()
        if isinstance(widget, SimulationPanel):
            widget.wait()

"""The parts of a report that sum a player up: the profile, luck and skill, and the habits."""

from collections.abc import Callable, Mapping
from math import isnan
from typing import Any
from xml.etree.ElementTree import Element

import pandas as pd

from mjstats.base.errors import counted
from mjstats.rules.words import declaration_name
from mjstats.ui.html.tree import Child, element
from mjstats.ui.report.review import Review
from mjstats.ui.widgets.parts import box, note
from mjstats.ui.widgets.rows import rows_of

Writer = Callable[[float], str]
SHARES = {
    "win": "Deals won",
    "deal_in": "Dealt in",
    "self_draw": "Won by self-draw",
    "claim": "Made a claim",
    "riichi": "Declared {}",
    "first_riichi": "Declarations that came first",
}
PLACES = {f"{place}_share": f"Finished {place}" for place in ("first", "second", "third", "fourth")}
LUCK = {
    "luck_dealt": "The dealt hands",
    "luck_draws": "Own draws",
    "luck_discards": "The others' discards",
    "luck": "Luck in all",
    "without_luck": "The result without luck",
    "points": "The result",
}
ONLY_DEALT = "Where a log hides the other hands, only the luck of the dealt hand is known."
KIND_MEANINGS = {
    "efficiency": "Tiles that left the hand slower to win",
    "value": "Tiles that left the hand worth less",
    "defence": "When to push, when to fold, and with which tile",
    "calling": "Claiming a discard, or letting it go",
    "declaring": "Wins, kongs and other declarations",
}


def lead(review: Review) -> Element:
    """The review in a few sentences."""
    figures, signed, costliest = review.profile, review.signed, rows_of(review.kinds)[0]
    words: list[Child] = ["The result was ", element("b", f"{signed(figures['points'])} a deal")]
    if pd.notna(figures["luck"]):
        words += [", of which luck gave ", element("b", signed(figures["luck"]))]
    words.append(". ")
    if review.mistakes.empty:
        return box("lead", *words, "No decision was clearly worse than the advice.", tag="p")
    return box(
        "lead",
        *words,
        "Against the advice, the decisions lost ",
        element("b", f"{review.amount(figures['points_lost'])} a deal"),
        ", most of all in ",
        element("b", costliest["kind"]),
        ".",
        tag="p",
    )


def profile_cards(review: Review) -> list[Child]:
    share, declared = "{:.0%}".format, declaration_name(review.results.rules)
    shown: dict[str, tuple[str, Writer]] = {
        "points": ("Points a deal", review.signed),
        **{name: (label.format(declared), share) for name, label in SHARES.items()},
        "win_points": ("A win brought", review.amount),
        "deal_in_points": ("A deal-in cost", review.amount),
        "agreement": ("Chose as advised", share),
        "points_lost": ("Points lost a deal", review.amount),
        "mean_rank": ("Mean place", "{:.2f}".format),
        **{name: (label, share) for name, label in PLACES.items() if review.profile.get("matches", 0) > 1},
    }
    cards = (
        box(
            "card", note(label), element("b", write(review.profile[name])), _span(review.profile, name, write)
        )
        for name, (label, write) in shown.items()
        if pd.notna(review.profile.get(name))
    )
    has_intervals = not isnan(review.profile["points_low"])
    remark = (
        "Small print is the 95% interval." if has_intervals else "One game is too few for most intervals."
    )
    return [box("cards", *cards), note(remark)]


def _span(figures: Mapping[str, Any], name: str, write: Writer) -> Element | None:
    low, high = figures[f"{name}_low"], figures[f"{name}_high"]
    return None if pd.isna(low) else note(f"{write(low).removesuffix('%')} to {write(high)}")


def luck_bars(review: Review) -> list[Child]:
    figures = review.profile
    shown = {name: label for name, label in LUCK.items() if pd.notna(figures[name])}
    largest = max(abs(figures[name]) for name in shown) or 1
    rows = []
    for name, label in shown.items():
        width = 50 * abs(figures[name]) / largest
        side, left = ("loss", 50 - width) if figures[name] < 0 else ("gain", 50)
        bar = box("track centred", box(f"fill {side}", style=f"margin-left:{left:.1f}%;width:{width:.1f}%"))
        value = element(
            "div", element("b", review.signed(figures[name])), _span(figures, name, review.signed)
        )
        rows.append(
            box("measure" + " total" * (not name.startswith("luck_")), element("div", label), bar, value)
        )
    return [
        element("div", *rows),
        note(ONLY_DEALT) if review.seats["luck"].isna().any() else None,
        note(
            "Points a deal. Luck is what the tiles that came were worth, against those that could have come, "
            "so over many deals it is zero for anyone. What is left is skill, the other players' mistakes, "
            "and chance that can't be measured, such as whether a risky tile passes. Each tile is taken to "
            "be played in a standard way, so the figure for a few deals is rough."
        ),
    ]


def habit_bars(review: Review) -> list[Child]:
    largest, habits, rows = review.kinds["points_lost"].max() or 1, rows_of(review.habits), []
    for kind in rows_of(review.kinds):
        bar = box("track", box("fill loss", style=f"width:{kind['points_lost'] / largest:.1%}"))
        value = element("b", review.amount(kind["points_lost"]))
        name = element("b", kind["kind"].capitalize())
        own = [_habit(review, one) for one in habits if one["kind"] == kind["kind"] and one["mistakes"]]
        rows.append(
            box(
                "habit",
                box("measure", name, bar, element("div", value, _span(kind, "points_lost", review.amount))),
                note(KIND_MEANINGS[kind["kind"]]),
                element("ul", *own) if own else None,
            )
        )
    return [
        element("div", *rows),
        note("Points lost a deal. A mistake is a loss that is not too close to call."),
    ]


def _habit(review: Review, habit: Mapping[str, Any]) -> Element:
    rank = review.rank_of(habit["worst_deal"], habit["worst_step"])
    return element(
        "li",
        f"{habit['habit'].capitalize()}: {review.amount(habit['points_lost'])} a deal, ",
        counted(habit["mistakes"], "mistake"),
        " · " if rank else None,
        element("a", "see the worst", href=f"#decision-{rank}") if rank else None,
    )

"""What happens in a deal, in sentences. `news` are the packed events since the last scene."""

from collections import Counter
from collections.abc import Iterator, Sequence

from mjstats.rules.options import Rules
from mjstats.scoring.records import NOBODY
from mjstats.table import history as h
from mjstats.table.moves import ADD_KONG, DECLARE_KONG
from mjstats.ui.widgets.words import wind_of

Sentence = tuple[str | int, ...]
"""Its words, with a face wherever a tile is drawn."""

ACTS = {
    h.DRAWN: "draws",
    h.CHOW_CLAIMED: "chows {other}'s",
    h.PUNG_CLAIMED: "pungs {other}'s",
    h.KONG_CLAIMED: "claims a kong of {other}'s",
    h.EXPOSED: "calls and exposes {other}'s",
    h.KONG_DECLARED: "declares a concealed kong of",
    h.KONG_ADDED: "makes a pung a kong with",
    h.NORTH_SET_ASIDE: "sets aside",
    h.SWAPPED: "takes a joker from {other}'s exposure for",
}
ENDINGS = {
    h.WALL_EMPTY: "The wall is empty, and nobody has won.",
    h.NAGASHI: "The wall is empty, with a nagashi mangan.",
    h.NINE_KINDS: "Aborted: nine different terminals and honours.",
    h.FOUR_WINDS: "Aborted: four of one wind were discarded.",
    h.FOUR_RIICHI: "Aborted: four riichi.",
    h.FOUR_KONGS: "Aborted: four kongs.",
    h.THREE_WINNERS: "Aborted: three winners.",
}


def turn_words(actor: int, news: Sequence[int], rules: Rules) -> Sentence:
    """What has brought a seat to its turn. A flower and its draw are passed over: it lies beside the hand."""
    events = list(map(h.unpack_event, news))
    flowers = [face for sort, _, face, _ in events if sort == h.FLOWER]
    words: list[str | int] = []
    for sort, seat, face, detail in events:
        subject = "and" if words else wind_of(actor)
        if sort in ACTS and seat == actor and face not in flowers:
            words += [f"{subject} {ACTS[sort].format(other=wind_of(detail))}", face]
        elif sort == h.OWN_MOVE_MADE and face != h.NO_TILE:
            words += [f"{subject} uses a {_plain(rules.own_moves[detail])} for", face]
    return tuple(words) or (f"{wind_of(actor)} is to discard.",)


def payment_words(news: Sequence[int], rules: Rules) -> Sentence:
    """The payments during play, added up by receiver and reason."""
    totals: Counter[tuple[int, int]] = Counter()
    for place, (sort, _, reason, receiver) in enumerate(map(h.unpack_event, news)):
        if sort == h.PAID:
            totals[receiver, reason] += h.amount_paid(news, place)
    return tuple(
        f"{wind_of(receiver)} is paid {amount:,} ({_plain(rules.payment_reasons[reason])})."
        for (receiver, reason), amount in totals.items()
    )


def pass_words(news: Sequence[int], rules: Rules) -> Iterator[Sentence]:
    for sort, seat, face, _ in map(h.unpack_event, news):
        if sort == h.PASS_BEGUN:
            step = _plain(rules.opening_steps[face])
            yield (f"Charleston: {step} pass." if rules.uses_card else f"The {step} is made.",)
        elif sort == h.STOPPED:
            yield (f"{wind_of(seat)} stops the Charleston.",)


def win_words(winners: Sequence[int], face: int, giver: int, offer: int) -> Sentence:
    """`offer` is the sort of the giver's move, or NOBODY for a flower."""
    if winners[0] == giver:
        return (f"{wind_of(giver)} wins by self-draw.",)
    subject = " and ".join(map(wind_of, winners)) + (" win" if len(winners) > 1 else " wins")
    if offer in (ADD_KONG, DECLARE_KONG):
        return (f"{subject} by robbing {wind_of(giver)}'s kong of", face)
    return (f"{subject} {'by robbing' if offer == NOBODY else 'on'} {wind_of(giver)}'s", face)


def ending_words(news: Sequence[int], has_winner: bool) -> Sentence:
    """Why a deal has ended, unless by a win. Some deals go on after a win, until the wall is empty."""
    reasons = (face for sort, _, face, _ in map(h.unpack_event, news) if sort == h.NO_WINNER)
    return tuple("The wall is empty." if has_winner else ENDINGS[reason] for reason in reasons)


def _plain(name: str) -> str:
    return name.replace("_", " ")

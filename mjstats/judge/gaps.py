"""What a typed position leaves unknown of the other seats, as the networks are told it."""

from mjstats.players.learned.signs import FLOWERS_UNKNOWN, SETS_UNKNOWN
from mjstats.rules.record import MOST_PLAYERS
from mjstats.table.position.facts import Facts


def gaps_of(facts: Facts) -> list[int]:
    """By seat. A seat whose pile is given has only the sets given."""
    gaps = [SETS_UNKNOWN * one.is_unknown | FLOWERS_UNKNOWN * (one.flowers is None) for one in facts.seats]
    return gaps + [0] * (MOST_PLAYERS - len(gaps))

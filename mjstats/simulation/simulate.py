"""`simulate`: many deals or matches."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from mjstats.base.errors import HandError, MahjongError, whole_number
from mjstats.base.files import PathLike
from mjstats.base.randomness import read_seed
from mjstats.players.catalogue import StrategyLike, all_compiled, read_players
from mjstats.players.python_player import Strategy
from mjstats.results.chunk import Chunk
from mjstats.results.event_store import EventStore
from mjstats.results.results import Results
from mjstats.results.sheet import SHEET_DEALS
from mjstats.results.tables import LazyTables
from mjstats.rules.loading import load_rules
from mjstats.rules.options import Rules, RulesLike
from mjstats.rules.situation import situate
from mjstats.simulation.runner import ROTATING
from mjstats.simulation.seating import Seating
from mjstats.simulation.workers import Progress, run_job
from mjstats.styles import DEFAULT_PRESET
from mjstats.table.setup import face_counts
from mjstats.tiles.faces import FACE_NAMES, KIND_OF_FACE
from mjstats.tiles.hand import HandLike

DEFAULT_DEALS = 10_000
MOST_DEALS = 100_000_000
DEALS_IN_A_MATCH = 32
"""About; it only sizes the pieces of work."""
PYTHON_PIECE = 8


def simulate(
    rules: RulesLike = DEFAULT_PRESET,
    deals: int | None = None,
    *,
    matches: int | None = None,
    players: StrategyLike | Sequence[StrategyLike] | Mapping[str, StrategyLike] = "balanced",
    seed: int | None = None,
    workers: int | None = None,
    executor: Any = None,
    progress: Progress = True,
    hand: HandLike | None = None,
    seat: str | None = None,
    out: PathLike | None = None,
) -> Results:
    """Play separate deals (10,000 by default), or whole matches.

    `players` is one strategy or one for each player; they change seats from deal to deal. A dict names them.
    Deal or match `i` depends on the seed and `i` alone. With `hand`, player 0 starts every deal with those
    tiles, at `seat`: South, or East for a hand that includes the dealer's first draw. Ctrl-C returns what is
    finished.

    With `out`, the workers write the results to that folder as Parquet, a part at a time, so the run may be
    larger than memory. The same call goes on with a run that was stopped or killed.

    >>> results = simulate("hong_kong", 100, players="fast", seed=1)
    >>> len(results.deals), len(results.seats), int(results.seats.delta.sum())
    (100, 400, 0)
    """
    loaded = load_rules(rules)
    total = read_total(deals, matches)
    seated = read_players(players.values() if isinstance(players, Mapping) else players, loaded)
    given = [*players] if isinstance(players, Mapping) else [player.name for player in seated]
    names = [*map(str, given)] * (len(seated) // len(given))
    dealer, fixed = _read_starting_hand(hand, seat, loaded, matches)
    job = Simulation(loaded, seated, read_seed(seed), matches is not None, dealer, fixed)
    if out is not None:
        from mjstats.simulation.in_parts import simulate_in_parts

        return simulate_in_parts(out, job, total, names, seed is not None, workers, executor, progress)

    def results_of(pieces: list[list[Chunk]]) -> Results:
        return collect([chunk for piece in pieces for chunk in piece], names, job.seed, progress is True)

    return results_of(run_job(job, total, workers, executor, progress, results_of))


def collect(
    chunks: Sequence[Chunk], names: Sequence[str], seed: int | None, shows_progress: bool = False
) -> Results:
    """The results of at least one chunk. `names` has each player's name, by number."""
    tables, events = LazyTables(chunks, names, shows_progress), EventStore([chunk.events for chunk in chunks])
    return Results(tables, events, tables.rule_sets, names, seed, shows_progress)


@dataclass(frozen=True)
class Simulation:
    """The job of playing numbered deals or matches."""

    rules: Rules
    players: tuple[Strategy, ...]
    seed: int
    matches: bool = False
    dealer: int = ROTATING
    fixed: Mapping[int, int] = field(default_factory=dict)

    @property
    def unit(self) -> str:
        return "matches" if self.matches else "deals"

    @property
    def in_python(self) -> bool:
        return not all_compiled(self.players)

    @property
    def piece_size(self) -> int:
        deals = PYTHON_PIECE if self.in_python else SHEET_DEALS // 2
        return max(1, deals // DEALS_IN_A_MATCH) if self.matches else deals

    def run(self, start: int, stop: int) -> list[Chunk]:
        seating = Seating(self.rules, self.players, self.seed)
        seating.run.matches, seating.run.dealer = self.matches, self.dealer
        if self.fixed:
            seating.fix_tiles(self.fixed, ())
        return seating.play(start, stop)


def read_total(deals: int | None, matches: int | None) -> int:
    if matches is None:
        return DEFAULT_DEALS if deals is None else whole_number("deals", deals, 1, MOST_DEALS)
    if deals is not None:
        raise MahjongError("Give deals or matches, not both: a match decides its own number of deals.")
    return whole_number("matches", matches, 1, MOST_DEALS // DEALS_IN_A_MATCH)


def _read_starting_hand(
    hand: HandLike | None, seat: str | None, rules: Rules, matches: int | None
) -> tuple[int, dict[int, int]]:
    """The player who deals, and the faces at fixed places of the wall."""
    if hand is None:
        if seat is not None:
            raise MahjongError("seat says who holds the starting hand, so it needs hand= as well.")
        return ROTATING, {}
    if matches is not None:
        raise MahjongError("A starting hand is for separate deals. Give deals, not matches.")
    situated = situate(hand, rules, {} if seat is None else {"seat": seat})
    given, size = situated.hand, rules.hand_size
    if given.melds or (given.flowers and not rules.uses_card) or situated.size < size:
        raise HandError(
            f"A starting hand is {size} tiles as they are dealt, or {size + 1} for East, with nothing "
            f"declared or set aside; {given} is not. mj.rollout plays on from any position."
        )
    place = 0 if situated.must_discard and seat is None else situated.seat
    if situated.must_discard and place != 0:
        raise HandError(f"{given} has {size + 1} tiles, so only East can start with it. Take one out.")
    faces = as_in_the_set([*given.faces, *given.flower_faces], rules)
    places = [*range(place * size, (place + 1) * size), rules.players * size]
    return -place % rules.players, dict(zip(places, faces, strict=False))


def as_in_the_set(faces: Sequence[int], rules: Rules) -> list[int]:
    """The same tiles, where a five is red if it was written plain and the set has no other plain one."""
    left = face_counts(rules).tolist()
    for face in faces:
        left[face] -= 1
    physical = list(faces)
    for place in reversed(range(len(physical))):
        if left[face := physical[place]] < 0:
            left[face] += 1
            physical[place] = KIND_OF_FACE.index(face, face + 1, len(FACE_NAMES))
    return physical

"""From what the referees found to `Results`, with the matches and players numbered through."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from mjstats.base.native import Array, new_record
from mjstats.logs.deal_array import PLACES
from mjstats.logs.findings import Findings, findings_of
from mjstats.logs.game import Fault
from mjstats.logs.one_seat import blank_unknowns
from mjstats.logs.referee import KEPT_DEAL, Refereed
from mjstats.results.chunk import Chunk, PackedRows, join_rows, take_chunk
from mjstats.results.results import Results, skipped_table
from mjstats.results.selection import identities
from mjstats.results.sheet import SHEET
from mjstats.results.tables import words
from mjstats.rules.loading import load_rules
from mjstats.rules.options import Rules
from mjstats.simulation.simulate import collect


class Joined:
    """Pieces of the logs, which are added in order."""

    def __init__(self) -> None:
        self._files: list[str] = []  # by match
        self._players: dict[tuple[str, int], int] = {}
        self._pieces: list[tuple[list[Chunk], Array, list[tuple[str, Fault]]]] = []

    def add(self, piece: Refereed) -> None:
        """A game is a match, and its names are players, only if one of its deals stands."""
        kept = join_rows([np.zeros(0, KEPT_DEAL), *piece.kept])
        games, first_deals = np.unique(kept["game"], return_index=True)
        matches = np.zeros(len(piece.files), np.int32)
        matches[games] = len(self._files) + np.arange(len(games))
        players = np.zeros((len(piece.files), PLACES), np.int32)
        for game, count in zip(games.tolist(), kept["players"][first_deals].tolist(), strict=True):
            players[game, :count] = self._number_players(piece.names[game], count)
            self._files.append(piece.files[game])
        chunks = list(_renumbered(piece.chunks, matches, players))
        kept["game"] = matches[kept["game"]]
        self._pieces.append((chunks, kept, piece.skipped()))  # in one step, which Ctrl-C can't cut

    def _number_players(self, names: list[str], count: int) -> list[int]:
        """A name is a player. Namesakes at one table stay apart, in the order in which they sit."""
        names = [name or f"player {position}" for position, name in enumerate((names + [""] * count)[:count])]
        return [self._players.setdefault(key, len(self._players)) for key in identities(names)]

    def finish(
        self, rules: Rules | None, style: str | None, shows_progress: bool
    ) -> tuple[Results, Findings]:
        """`rules` or else `style` say what the results are of, if there is no deal."""
        chunks = [chunk for piece in self._pieces for chunk in piece[0]]
        kept = join_rows([np.zeros(0, KEPT_DEAL), *(piece[1] for piece in self._pieces)])
        skipped = [fault for piece in self._pieces for fault in piece[2]]
        chunks = chunks or [take_chunk(new_record(SHEET), rules or load_rules(style or "riichi"))]
        results = collect(chunks, [name for name, _ in self._players], None, shows_progress)
        results.tables["skipped"] = skipped_table(
            [(file, one.deal, one.event, one.reason) for file, one in skipped]
        )
        self._add_columns(results, kept)
        return results, findings_of(results, skipped, kept["fingerprint"])

    def _add_columns(self, results: Results, kept: Array) -> None:
        results.deals["file"] = pd.array(words(self._files, kept["game"]), "str")
        results.deals["file_deal"] = kept["number"].copy()
        is_seat = np.arange(PLACES) < kept["players"][:, None]
        recorded: Any = kept["recorded"][is_seat]
        if not kept["has_recorded"].all():
            recorded = pd.arrays.IntegerArray(recorded, np.repeat(~kept["has_recorded"], kept["players"]))
        seats = results.tables["seats"]
        seats.insert(list(seats.columns).index("delta") + 1, "recorded_delta", recorded)
        if kept["hidden"].any():
            blank_unknowns(results, kept["hidden"][is_seat])


def _renumbered(chunks: Sequence[Chunk], matches: Array, players: Array) -> Iterator[Chunk]:
    """`matches` is by game, and `players` by game and place."""
    for chunk in chunks:
        deals, seats = join_rows([chunk.deals.unpack()]), join_rows([chunk.seats.unpack()])
        seats["player"] = players[np.repeat(deals["match"], deals["players"]), seats["player"]]
        deals["match"] = matches[deals["match"]]
        yield replace(chunk, deals=PackedRows(deals), seats=PackedRows(seats))

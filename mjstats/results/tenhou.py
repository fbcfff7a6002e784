"""Results as files in tenhou.net/6 JSON. The style's part `tenhou` makes each game's document."""

import json
from typing import TYPE_CHECKING, Any

from mjstats.base.errors import MahjongError
from mjstats.base.files import PathLike
from mjstats.base.progress import Progress
from mjstats.results.game_files import GameSpan, games_of, warn_of_one_file, write_games
from mjstats.styles import style_part

if TYPE_CHECKING:
    from mjstats.results.results import Results


def write_tenhou(results: "Results", path: PathLike, progress: Progress) -> None:
    """Write a document for each game: one to a line in a file, or one to a file in a folder."""
    part: Any = style_part(results.rules.style, "tenhou", None)
    if part is None:
        raise MahjongError(
            f"Tenhou's format can't hold {results.rules.preset} deals. Use write_mjai or save for these."
        )
    if results.starts.hidden.any():
        raise MahjongError(
            "Tenhou's format needs every hand, and these logs hide some. Use write_mjai or save."
        )
    games, documents = games_of(results), part(results)
    warn_of_one_file(path, games, "a viewer or a reviewer")

    def lines(game: GameSpan) -> list[str]:
        return [json.dumps(documents.document(game), ensure_ascii=False, separators=(",", ":"))]

    write_games(path, games, lines, ".json", progress)

"""American mahjong on the 70-line practice card. No other package plays it, so there is no peer."""

import random
from collections.abc import Iterator
from functools import partial

import mjstats as mj
from benchmarks.measure import Row, median_seconds, seconds
from mjstats.tiles.faces import FACE_NAMES

HANDS, DEALS = 100, 5000


def _dealt(size: int) -> list[str]:
    tiles = [FACE_NAMES[kind] for kind, n in enumerate(mj.load_rules("american").copies) for _ in range(n)]
    return [" ".join(random.Random(seed).sample(tiles, size)) for seed in range(HANDS)]


def run() -> Iterator[Row]:
    for name, size, hands in (
        ("routes", 13, HANDS),
        ("routes", 14, HANDS),
        ("discards", 14, HANDS),
        ("charleston", 13, HANDS),
        ("odds", 14, HANDS // 10),
    ):
        work, dealt = partial(getattr(mj, name), rules="american"), _dealt(size)[:hands]
        work = partial(work, progress=False) if name == "odds" else work
        work(dealt[-1])
        target = "under 2 ms" if name == "routes" else ""
        yield Row(
            f"American {name}, {size} dealt tiles", 1e3 * median_seconds(work, dealt), "ms", target=target
        )
    for player, least in (("fast", 1000), ("balanced", 6000)):
        play = partial(mj.simulate, "american", DEALS, players=player, seed=1, workers=1, progress=False)
        rate = DEALS / seconds(play, repeats=3)
        yield Row(f"American deals, {player} players", rate, "deals/s", target=f"{least:,} or more")

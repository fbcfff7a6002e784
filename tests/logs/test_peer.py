"""Both ways with riichienv, an independent engine."""

from collections import Counter
from itertools import count

import pytest

import mjstats as mj
from tests.logs.peer import peer_game, play_at_peer, riichienv
from tests.logs.writers import as_mjai, events_in, split
from tests.sizes import FULL

DEALS = 10_000 if FULL else 120
PRESETS = {4: "riichi", 3: "riichi_3p"}


def payments(events):
    endings = [event for event in events if event["type"] in ("hora", "ryukyoku")]
    return sorted((event["type"] == "hora", event["deltas"]) for event in endings)


@pytest.mark.parametrize("players", PRESETS)
@pytest.mark.filterwarnings("ignore:.*tiles of an earlier one")  # its seeds share some walls
def test_its_deals_replay_here_to_the_point(players, tmp_path):
    deals, seeds = 0, count()
    with open(tmp_path / "games", "w") as file:
        while deals < DEALS:
            game = peer_game.__wrapped__(players, next(seeds)) if FULL else peer_game(players, next(seeds))
            file.write(as_mjai(game))
            deals += len(split(game, "start_kyoku"))
    results = mj.read_logs(tmp_path / "games")
    assert len(results) == deals
    assert results.seats["delta"].tolist() == results.seats["recorded_delta"].tolist()
    assert set(results.deals["outcome"]) >= {"self_draw", "discard", "exhausted"}


@pytest.mark.parametrize("players", PRESETS)
def test_our_deals_are_legal_and_paid_the_same_there(players, tmp_path):
    field = ["fast", "balanced", "value", "random"][-players:]
    results = mj.simulate(PRESETS[players], matches=DEALS // 5, players=field, seed=1, progress=False)
    results.write_mjai(tmp_path, dialect="riichienv")
    deals = [deal for file in sorted(tmp_path.iterdir()) for deal in split(events_in(file), "start_kyoku")]
    assert len(deals) >= DEALS
    for number, events in enumerate(deals[:DEALS]):
        assert payments(play_at_peer(events)) == payments(events), number


@pytest.mark.parametrize("players", PRESETS)
def test_its_reader_follows_every_deal_of_our_files(players, tmp_path):
    results = mj.simulate(PRESETS[players], matches=DEALS // 20, players="fast", seed=1, progress=False)
    results.write_mjai(tmp_path, dialect="riichienv")
    deals = [
        deal
        for file in sorted(tmp_path.iterdir())
        for deal in riichienv.MjaiReplay.from_jsonl(str(file)).take_kyokus()
    ]
    assert len(deals) == len(results)
    moves = Counter(
        action.action_type for deal in deals for *_, action in deal.steps(skip_single_action=False)
    )
    ours = Counter(event["type"] for deal in range(len(results)) for event in results.events(deal))
    assert moves[riichienv.ActionType.DISCARD] == ours["dahai"]
    assert moves[riichienv.ActionType.KITA] == ours["nukidora"]
    assert (ours["nukidora"] > 0) == (players == 3)

import pickle
from collections import Counter
from functools import partial

import numpy as np
import pytest

import mjstats as mj
from mjstats.styles import PRESET_FILES
from tests.sizes import FULL

checks = pytest.importorskip("pettingzoo.test")
PRESETS = [name for name in PRESET_FILES if name != "toy"]
MORE_MOVES = [
    ("american", {"blanks": 4}),
    ("taiwanese", {"declared_ready": True}),
    ("sichuan", {"exchange": True}),
]
FAST = mj.strategy("fast")


def plain(tile):
    return tile.replace("0", "5")


def tiles_of(text):
    return mj.Action("any", text).tiles if text else ()


def counted(tiles):
    """A red five counts as itself and as a five."""
    return Counter([*tiles, *(plain(tile) for tile in tiles if plain(tile) != tile)])


def named(env, plane):
    return {tile: count for tile, count in zip(env.tiles, plane, strict=True) if count}


def number_of(env, position, action):
    allowed = np.flatnonzero(env.encode(position)["action_mask"])
    return next(number for number in allowed if env.decode(position, number) == action)


def any_legal(observation, luck):
    return (luck.random(observation["action_mask"].shape) * observation["action_mask"]).argmax(axis=-1)


@pytest.mark.parametrize(("rules", "match"), [*((name, False) for name in PRESETS), ("riichi", True)])
@pytest.mark.filterwarnings("ignore:.*(all zeros|probably should be)")  # true of any masked environment
def test_pettingzoos_own_checks(rules, match):
    cycles, env = 300 if FULL else 30, mj.env(rules, match=match)
    for number, agent in enumerate(env.possible_agents):
        env.action_space(agent).seed(number)
    checks.api_test(env, cycles)
    checks.seed_test(partial(mj.env, rules, match=match), cycles)


def check_against_the_position(env, observation, position):
    parts, seats = env.parts(observation), [*position.scores]
    seats = seats[seats.index(position.seat) :] + seats[: seats.index(position.seat)]
    held = [*position.hand.tiles, *(position.hand.flowers if env.rules.uses_card else ())]
    assert Counter(named(env, parts["hand"] + parts["given"])) == counted(held)
    assert named(env, parts["offered"]) == counted([position.offered] if position.offered else [])
    assert named(env, parts["drawn"]) == counted([position.drawn] if position.drawn else [])
    for place, seat in enumerate(seats):
        laid = [tile for meld in position.melds[seat] for tile in meld.tiles]
        assert named(env, parts["melded"][place]) == counted([*laid, *tiles_of(position.flowers[seat])])
        assert named(env, parts["discarded"][place]) == counted(tiles_of(position.discarded[seat]))
        assert parts["riichi_turn"][place] == position.riichi_turns.get(seat, 0)
        assert parts["offers"][place] == (seat == position.discarder)
        unit = 1000 if env.rules.has_riichi else 1
        assert parts["score"][place] == pytest.approx(position.scores[seat] / unit)
    assert (parts["tiles_left"], parts["turns"][0]) == (position.tiles_left, position.turn - 1)


@pytest.mark.parametrize("rules", PRESETS)
def test_an_observation_is_the_position_and_no_more(rules):
    """A position holds no hidden tile, so an equal observation from it alone shows that none leaks."""
    env, luck = mj.env(rules), np.random.default_rng(1)
    for seed in range(10 if FULL else 1):
        env.reset(seed=seed)
        while position := env.position:
            observation, twin = env.observe(env.agent_selection), env.encode(position)
            assert all(np.array_equal(observation[key], twin[key]) for key in twin)
            assert env.observation_space("player_0").contains(observation)
            actions = {env.decode(position, number) for number in np.flatnonzero(observation["action_mask"])}
            assert actions == set(position.actions) and len(actions) == observation["action_mask"].sum()
            check_against_the_position(env, observation, position)
            env.step(any_legal(observation, luck))


@pytest.mark.parametrize("rules", PRESETS)
def test_a_winner_counts_its_winning_tile_once(rules):
    """The winner has seen that tile already, so to win on it changes nothing in `unseen`."""
    env, ways = mj.env(rules), Counter()
    for seed in range(200):
        env.reset(seed=seed)
        while position := env.position:
            agent, action = env.agent_selection, FAST.choose(position, position.actions)
            before = env.parts(env.observe(agent))["unseen"]
            env.step(number_of(env, position, action))
            if action.kind == "win":
                ways["discard" if position.offered else "self-draw"] += 1
                assert np.array_equal(env.parts(env.observe(agent))["unseen"], before)
                assert all(env.observation_space(each).contains(env.observe(each)) for each in env.agents)
        if len(ways) == 2 and ways.total() >= (60 if FULL else 0):
            break
    assert len(ways) == 2


def test_each_number_does_what_its_name_says():
    env = mj.env("riichi")
    position = mj.Position("3405567m234p889s", "riichi", seat="S", offered="5m", discarder="E")
    allowed = np.flatnonzero(env.encode(position)["action_mask"])
    assert {env.action_names[number]: str(env.decode(position, number)) for number in allowed} == {
        "pass": "pass",
        "chow low": "chow 5m 6m 7m",
        "chow middle": "chow 4m 5m 6m",
        "chow high": "chow 3m 4m 5m",
        "pung": "pung 5m 5m 5m",
        "pung with a red five": "pung 0m 5m 5m",
        "kong": "kong 0m 5m 5m 5m",
    }


@pytest.mark.parametrize("match", [False, True])
def test_episodes_are_the_deals_of_simulate(match):
    env, gains = mj.env("riichi_3p", match=match), Counter()
    for number in range(2):
        env.reset(seed=None if number else 5)
        for agent in env.agent_iter():
            _, reward, over, _, _ = env.last(observe=False)
            gains[number, agent] += reward
            view = env.position
            env.step(None if over else number_of(env, view, FAST.choose(view, view.actions)))
    results = mj.simulate("riichi_3p", **{"matches" if match else "deals": 2}, players="fast", seed=5)
    seats = results.seats.merge(results.deals[["deal", "match"]])
    totals = seats.groupby(["match" if match else "deal", "player"]).delta.sum()
    assert gains == {(number, f"player_{player}"): total for (number, player), total in totals.items()}


def first_legal(observation):
    """Win if possible, else pass, else throw the lowest tile: it needs no random numbers."""
    return observation["action_mask"].argmax(axis=-1)


@pytest.mark.parametrize(("rules", "unit"), [("hong_kong", "deals"), ("riichi", "matches")])
def test_the_vector_plays_the_deals_of_simulate(rules, unit):
    opponents, count = ["fast", "naive", "balanced"], 40 if unit == "deals" else 3
    tables = mj.vector_env(rules, 3, opponents=opponents, match=unit == "matches")
    observation, info = tables.reset(seed=6)
    gains, finished = Counter(), set()
    while not finished >= set(range(count)):
        assert tables.observation_space.contains(observation)
        numbers = info["number"].tolist()
        observation, rewards, ended, _, info = tables.step(first_legal(observation))
        gains.update(dict(zip(numbers, rewards, strict=True)))
        finished |= {number for number, over in zip(numbers, ended, strict=True) if over}
    assert np.array_equal(observation["observation"][1], tables.encode(tables.position(1))["observation"])
    players = [tables.strategy(first_legal), *opponents]
    results = mj.simulate(rules, **{unit: count}, players=players, seed=6, progress=False)
    own = results.seats.query("player == 0").merge(results.deals[["deal", "match"]])
    totals = own.groupby("deal" if unit == "deals" else "match").delta.sum()
    assert [gains[number] for number in range(count)] == totals.tolist() and totals.any()


@pytest.mark.parametrize(("preset", "options"), [*((name, {}) for name in PRESETS), *MORE_MOVES])
def test_every_legal_move_has_a_number(preset, options):
    rules = mj.load_rules(preset, **options)
    tables, luck = mj.vector_env(rules, 64, opponents="random"), np.random.default_rng(1)
    observation, _ = tables.reset(seed=1)
    for _ in range(3000 if FULL else 60):
        observation, *_ = tables.step(any_legal(observation, luck))
        assert observation["action_mask"].any(axis=1).all() and tables.parts(observation)["unseen"].min() >= 0


def test_an_illegal_action_changes_nothing():
    tables, twin = mj.vector_env(tables=3), pickle.loads(pickle.dumps(mj.vector_env(tables=3)))
    with pytest.raises(mj.MahjongError, match=r"Call reset\(\) first"):
        tables.step([0, 0, 0])
    legal = first_legal(tables.reset(seed=1)[0])
    twin.reset(seed=1)
    with pytest.raises(mj.MahjongError, match=r"Table 2: The action \d+ \(win\) is not legal.* allows: \d+"):
        tables.step([*legal[:2], tables.action_names.index("win")])
    with pytest.raises(mj.MahjongError, match="3 whole numbers"):
        tables.step(legal / 1)
    assert np.array_equal(tables.step(legal)[0]["observation"], twin.step(legal)[0]["observation"])
    env = mj.env()
    env.reset(seed=1)
    before = env.position
    for wrong in (None, -1, 10**30, "5m", env.action_names.index("pass")):
        with pytest.raises(mj.MahjongError, match="is not legal"):
            env.step(wrong)
    assert env.position == before


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"tables": 0}, "tables must"),
        ({"opponents": mj.Strategy()}, "built-in"),
        ({"opponents": ["fast"] * 2}, "has 2"),
    ],
)
def test_bad_arguments(options, message):
    with pytest.raises(mj.MahjongError, match=message):
        mj.vector_env(**options)

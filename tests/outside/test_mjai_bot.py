"""Other programs at our table, and ours at theirs."""

import json
import re
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import mjstats as mj
from mjstats.logs.bot import Bot
from mjstats.simulation.outside.conversation import Conversation
from mjstats.styles import PRESET_FILES
from mjstats.ui.cli import main
from mjstats.ui.widgets.play.sitting import Sitting
from tests.sizes import FULL

HERE = Path(__file__).parent
OURS = [sys.executable, "-m", "mjstats", "bot"]


def play(players, rules="riichi", **length):
    return mj.simulate(rules, **length, players=players, seed=4, progress=False)


def events_of(results):
    return [results.events(deal)[1:] for deal in range(len(results))]


def scripted(folder, protocol="batch", fault="", **options):
    command = [sys.executable, HERE / "scripted_bot.py", folder, protocol, fault]
    return mj.MjaiBot(command, protocol=protocol, **options)


def assert_all_have_gone(folder):
    psutil = pytest.importorskip("psutil")
    ids = [int(file.name) for file in folder.iterdir()]
    assert ids
    deadline = time.monotonic() + 5  # a killed grandchild takes a moment to go
    while alive := [
        p for p in psutil.process_iter(["status"]) if p.pid in ids and p.info["status"] != "zombie"
    ]:
        assert time.monotonic() < deadline, alive
        time.sleep(0.05)


class InProcess:
    """`mjstats bot` behind the interface of a `Program`, which saves starting Python for each case."""

    def __init__(self, command, folder):
        self._bot = Bot(command[0])

    def ask(self, line, seconds, setting):
        return next(self._bot.answers([line], always=True))

    def tell(self, line):
        self.ask(line, 0, "")

    def last_words(self):
        return ""

    close = kill = last_words


@pytest.fixture
def in_process(monkeypatch):
    monkeypatch.setattr(sys.modules[Conversation.__module__], "Program", InProcess)


def test_our_program_plays_as_in_process():
    players = [mj.MjaiBot(OURS, timeout=120, cwd=HERE.parents[1]), "fast", "random", "naive"]
    results = play(players, matches=2)
    assert results.players[0] == "mjstats"
    assert events_of(results) == events_of(play(["balanced", *players[1:]], matches=2))


@pytest.mark.parametrize("protocol", ["batch", "lines"])
@pytest.mark.parametrize(
    ("rules", "name"), [("riichi", "balanced"), ("riichi_3p", "fast"), ("riichi", "expert")]
)
def test_every_seat_plays_as_in_process(in_process, rules, name, protocol):
    for length in ({"deals": 40 if FULL else 1}, {"matches": 3 if FULL else int(protocol == "batch")}):
        if all(length.values()):
            bot = mj.MjaiBot(name, protocol=protocol)
            assert events_of(play(bot, rules, **length)) == events_of(play(name, rules, **length))


@pytest.mark.parametrize("rules", [name for name in PRESET_FILES if not name.startswith(("riichi", "toy"))])
def test_other_styles_play_as_in_process(in_process, rules):
    deals = 6 if FULL else 1
    assert events_of(play(mj.MjaiBot("fast"), rules, deals=deals)) == events_of(
        play("fast", rules, deals=deals)
    )


def test_a_declaration_under_other_rules_takes_two_answers(in_process):
    rules = mj.load_rules("taiwanese", declared_ready=True)
    events = events_of(play(mj.MjaiBot("fast"), rules, deals=2))
    assert events == events_of(play("fast", rules, deals=2))
    assert any(event["type"] == "reach" for deal in events for event in deal)


def test_a_bot_follows_a_game_that_is_stepped_through(in_process):
    game, usual = mj.Game("riichi", seed=2), mj.strategy("fast")
    with mj.MjaiBot("fast") as bot:
        for step in range(40):
            position = game.position
            action = bot.choose(position, position.actions)
            assert action == usual.choose(position, position.actions)
            game.push(action)
            if step % 10 == 9:
                game.pop()
        with pytest.raises(mj.MahjongError, match="needs the history"):
            bot.discard(mj.Position("3456m23456p67888s", "riichi"))


class Thrower(mj.Strategy):
    def choose(self, view, actions):
        return mj.Action("discard", (view.drawn,)) if view.drawn else mj.Action("pass")


@pytest.mark.parametrize(("protocol", "fault"), [("batch", "leaves"), ("lines", ""), ("mortal", "")])
def test_each_protocol(tmp_path, protocol, fault):
    results = play([scripted(tmp_path, protocol, fault), "fast", "fast", "fast"], deals=10)
    assert events_of(results) == events_of(play([Thrower(), "fast", "fast", "fast"], deals=10))
    assert len(list(tmp_path.iterdir())) == (10 if fault else 1)
    assert_all_have_gone(tmp_path)


def test_an_executor_and_compare(tmp_path):
    with ThreadPoolExecutor(2) as pool:
        table = mj.compare(
            [Thrower(), scripted(tmp_path)], "riichi", 2, seed=1, executor=pool, progress=False
        )
    assert table.strategy[1] == "scripted_bot.py" and table.gain[1] == 0
    assert_all_have_gone(tmp_path)


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("hangs", r"gave no answer within 3 s \(timeout=\)"),
        ("dies", "exited with status 1 instead of answering. Its standard error ends: out of memory"),
        ("babbles", r"answered 'thinking\.\.\.', which is no mjai message"),
        ("floods", "a line of more than 1,000,000 bytes"),
        ("cheats", 'answered {"type":"hora"}, which is not legal. The legal actions are: .*discard'),
    ],
)
def test_a_failing_bot_is_named_and_stopped(tmp_path, fault, message):
    bot = scripted(tmp_path, fault=fault, name="Mine", timeout=3)
    with pytest.raises(mj.StrategyError, match=f"The strategy Mine, in deal 2 .*{message}") as failure:
        play([bot, scripted(tmp_path), "fast", "fast"], deals=5)
    assert events_of(failure.value.results) == events_of(
        play([Thrower(), Thrower(), "fast", "fast"], deals=2)
    )
    assert_all_have_gone(tmp_path)


def test_a_missing_program_is_named():
    with pytest.raises(
        mj.StrategyError, match=r"no-such-bot, at the start of deal 0 .* could not be started"
    ):
        play(mj.MjaiBot("./no-such-bot {id}"), deals=1)


@pytest.mark.parametrize(
    ("command", "options", "message"),
    [
        ("", {}, "A command is"),
        (["bot", 3], {}, "A command is"),
        ("python 'bot", {}, "can't be split"),
        ("bot", {"timeout": 0}, "timeout must be"),
        ("bot", {"protocol": "line"}, "Did you mean 'lines'"),
    ],
)
def test_bad_arguments(command, options, message):
    with pytest.raises(mj.MahjongError, match=message):
        mj.MjaiBot(command, **options)


@pytest.mark.parametrize(
    ("line", "message"), [("hello", "Line 2 .*'hello' is not JSON"), ('{"type":"tsumo"}', "before its deal")]
)
def test_the_command_explains_bad_input(monkeypatch, capsys, line, message):
    monkeypatch.setattr(sys, "stdin", ['{"type":"hello"}', line])
    assert main(["bot", "--strategy", "fast"]) == 2
    printed = capsys.readouterr()
    assert json.loads(printed.out)["type"] == "join"
    assert re.search(message, printed.err)


@pytest.mark.parametrize("rules", ["riichi", "riichi_3p"])
def test_a_bot_on_riichienv_plays_matches_at_our_table(rules):
    pytest.importorskip("riichienv")
    count = mj.load_rules(rules).players
    bot = mj.MjaiBot([sys.executable, HERE / "peer_bot.py", str(count)], dialect="riichienv")
    results = play([bot, bot, "fast", "naive"][:count], rules, matches=25 if FULL else 2)
    own = results.seats.query("player < 2")
    assert results.matches.finished.all() and own.won.any() and own.claims.any() and own.riichi_turn.any()


@pytest.mark.parametrize("players", [4, 3])
def test_ours_plays_matches_at_riichienvs_table(players):
    from tests.logs.peer import new_table

    made = set()
    for seed in range(25 if FULL else 2):
        names = ["balanced", "fast", "random", "naive"][:players]
        bots = [Bot(name, seed=seed, dialect="riichienv") for name in names]
        table = new_table(players, seed)
        views = table.reset()
        while not table.done():
            actions = {}
            for seat, view in views.items():
                answer = next(bots[seat].answers([f"[{','.join(view.new_events())}]"], always=True))
                actions[seat] = view.select_action_from_mjai(answer)
                assert actions[seat] is not None, (
                    seed,
                    answer,
                    [one.to_mjai() for one in view.legal_actions()],
                )
                made.add(json.loads(answer)["type"])
            views = table.step(actions)
    assert {"hora", "reach", "pon", "none", "chi" if players == 4 else "kita"} <= made


def test_a_bot_is_told_the_deal_anew_after_moves_are_taken_back(in_process):
    """The second try takes another course, which the bot could not follow from what it was told before."""
    rules = mj.load_rules("riichi")
    sittings = [
        Sitting(rules, "you", [one] * 3, 0, 3, False) for one in (mj.MjaiBot(["fast"]), mj.strategy("fast"))
    ]
    for sitting in sittings:
        for _ in range(5):
            sitting.act(sitting.position.actions[-1])
        sitting.go_back_to(1)
        while sitting.position:
            sitting.act(sitting.position.actions[0])
    assert events_of(sittings[0].results) == events_of(sittings[1].results)

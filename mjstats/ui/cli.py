"""The `mjstats` command. Bad input is one line on standard error, and exit status 2."""

import argparse
import io
import math
import os
import sys
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import mjstats as mj
from mjstats.base.errors import MahjongError, counted
from mjstats.base.text import printable
from mjstats.styles import DEFAULT_PRESET

if TYPE_CHECKING:
    from mjstats.base.frames import TileFrame
    from mjstats.results.results import Results

BAD_INPUT, INTERRUPTED = 2, 130
MOST_PLAYERS_SHOWN, MOST_ACTIONS_SHOWN = 20, 6
LAB_FLAGS = ("--copy-only", "-h", "--help")
SITUATION: dict[str, tuple[type, str]] = {
    "seat": (str, "E, S, W or N; S by default"),
    "prevailing": (str, "the prevailing wind; E by default"),
    "discarded": (str, "your own discards"),
    "visible": (str, "all other tiles seen"),
    "dora_indicators": (str, "the indicators, not the dora"),
    "riichi": (bool, "you have declared riichi"),
    "honba": (int, "repeat counters"),
    "sticks": (int, "sticks on the table"),
    "nuki": (int, "Norths set aside, at a table of three"),
    "streak": (int, "how often the dealer has repeated"),
}
DECISION: dict[str, tuple[type, str]] = {
    "turn": (int, "the number of your next discard; by default the first that fits"),
    "drawn": (str, "the tile just drawn, which the hand includes"),
    "offered": (str, "a discard that you might claim"),
    "discarder": (str, "the seat that threw it; the one to your left by default"),
}
WIN: dict[str, tuple[type, str]] = {
    "winning_tile": (str, "the tile written last, by default"),
    "self_draw": (bool, "the winning tile came from the wall"),
    "discarder": (str, "the seat that threw it; the one to your left by default"),
    "last_tile": (bool, "the wall's last tile, or the discard after it"),
    "after_kong": (bool, "a kong's replacement"),
    "after_flower": (bool, "the replacement of a flower or an animal"),
    "kong_on_kong": (bool, "the replacement of a second kong in a row"),
    "robbing": (bool, "a tile that was added to a pung"),
    "last_of_kind": (bool, "its other three copies lie face up"),
    "first_turn": (bool, "before your first discard and any claim"),
    "double_riichi": (bool, "you declared on the first turn"),
    "ippatsu": (bool, "within one round of your riichi"),
    "ura_indicators": (str, "the indicators underneath"),
    "liable": (str, "the seat that answers for a limit hand"),
}
RUN: dict[str, tuple[type, str]] = {
    "deals": (int, "10,000 by default"),
    "matches": (int, "play whole matches instead"),
    "seed": (int, "repeats a run"),
    "workers": (int, "threads; one for each core by default"),
    "out": (
        str,
        "a folder to write the results to as they come; the same command goes on with a stopped run",
    ),
}
READING: dict[str, tuple[type, str]] = {
    "workers": (int, "how many read at once; one for each core by default"),
    "out": RUN["out"],
}
BOT: dict[str, tuple[type, str]] = {
    "rules": (str, "a preset or a TOML file; by default the table's, or else riichi"),
    "id": (int, "its place at the table, if the events don't say"),
    "seed": (int, "for the random strategy"),
    "dialect": (str, "riichienv, to set a North aside with kita"),
    "sparse": (bool, "answer only when there is a move to make, as Mortal does"),
}
JUDGING: dict[str, tuple[type, str]] = {
    "worst": (int, "how many decisions to draw; 10 by default"),
    "effort": (float, "as for mj.advise; 1 by default, and 0 is quickest"),
    "workers": RUN["workers"],
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise MahjongError(f"{message}. See {self.prog} --help.")


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        parser = _parser()
        words = list(sys.argv[1:] if arguments is None else arguments)
        if words[:1] == ["lab"]:
            from mjstats.ui.lab import with_values_joined

            words = with_values_joined(words, LAB_FLAGS)
        options, rest = parser.parse_known_args(words)
        if rest and options.run is not _lab:
            parser.error(f"unrecognised arguments: {' '.join(rest)}")
        options.rest = rest
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_: _complain(message)
            return options.run(options) or 0
    except MahjongError as error:
        _complain(error)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _complain(problem: object) -> None:
    print("mjstats:", *printable(str(problem)).split(), file=sys.stderr)


def _parser() -> _Parser:
    parser = _Parser(prog="mjstats", description="Mahjong analysis.", allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"mjstats {mj.__version__}")
    commands = parser.add_subparsers(required=True, metavar="command")

    def command(run: Any, *keywords: Mapping[str, tuple[type, str]]) -> argparse.ArgumentParser:
        sub = commands.add_parser(
            run.__name__[1:], help=run.__doc__, description=run.__doc__, allow_abbrev=False
        )
        sub.set_defaults(run=run)
        for name, (kind, text) in (item for table in keywords for item in table.items()):
            how: dict[str, Any] = {"action": "store_true"} if kind is bool else {"type": kind}
            sub.add_argument("--" + name.replace("_", "-"), default=None, help=text, **how)
        return sub

    lab = command(_lab)
    lab.add_argument(
        "folder", nargs="?", default="~/mjstats-notebooks", help="~/mjstats-notebooks by default"
    )
    lab.add_argument("--copy-only", action="store_true", help="don't start JupyterLab")
    lab.epilog = "Other options, such as --port 8890 or --no-browser, go to JupyterLab."
    hand, score = command(_hand, DECISION, SITUATION), command(_score, WIN, SITUATION)
    simulate, logs = command(_simulate, RUN), command(_logs, READING)
    review = command(_review, JUDGING)
    review.add_argument(
        "path", nargs="+", help="logs, as for the logs command, or a file or folder of results"
    )
    review.add_argument("--player", help="a name or a number; by default whoever alone has the most deals")
    review.add_argument(
        "-o", "--output", metavar="FILE", default="review.html", help="review.html by default"
    )
    review.add_argument("--rules", help="a preset or a TOML file; by default those of each log")
    review.add_argument("--skip", action="store_true", help="skip what can't be read, and list it")
    bot = command(_bot, BOT)
    bot.add_argument("--strategy", default="balanced", help="balanced by default")
    command(_warm)
    for sub in (hand, score):
        sub.add_argument("text", nargs="+", help="the hand, in any notation")
        sub.epilog = "A flag that means nothing under the rules is refused."
    simulate.add_argument(
        "--players", default="balanced", help="one strategy, or one for each with commas between"
    )
    logs.add_argument("path", nargs="+", help="files, folders or zip archives")
    logs.add_argument("--skip", action="store_true", help="skip what can't be read, and list it")
    for sub, default in ((hand, None), (score, DEFAULT_PRESET), (simulate, DEFAULT_PRESET), (logs, None)):
        usual = "those of each log" if sub is logs else default or "none"
        sub.add_argument("--rules", default=default, help=f"a preset or a TOML file; by default {usual}")
    for sub in (simulate, logs):
        sub.add_argument(
            "--save", metavar="FILE", type=_new_file, help="keep the results, for mj.load_results"
        )
    return parser


def _new_file(path: str) -> str:
    """A place to save, checked before the long run and not after it."""
    if os.path.isdir(place := os.path.expanduser(path)) or not os.path.isdir(os.path.dirname(place) or "."):
        raise argparse.ArgumentTypeError(f"{path!r} must name a file in a folder that exists")
    from mjstats.results.storage import check_name

    try:
        check_name(path)
    except MahjongError:
        raise argparse.ArgumentTypeError(f"{path!r} would hold Parquet, so end it in .parquet") from None
    return path


def _given(options: argparse.Namespace, *tables: Mapping[str, object]) -> dict[str, Any]:
    values = {name: getattr(options, name) for table in tables for name in table}
    return {name: value for name, value in values.items() if value is not None}


def _lab(options: argparse.Namespace) -> int:
    """Copy the notebooks to a folder of yours, and open JupyterLab there."""
    from mjstats.ui.lab import copy_examples, open_lab

    folder = Path(options.folder).expanduser()
    if options.copy_only:
        print(f"{counted(len(copy_examples(folder)), 'file is', 'files are')} new in {folder}.")
        return 0
    return open_lab(folder, options.rest)


def _bot(options: argparse.Namespace) -> None:
    """Play one of our strategies as a program that speaks mjai on standard input and output."""
    from mjstats.logs.bot import Bot

    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8", errors="replace")
    bot = Bot(options.strategy, options.rules, options.id, options.seed, options.dialect)
    for answer in bot.answers(sys.stdin, always=not options.sparse):
        print(answer, flush=True)


def _warm(options: argparse.Namespace) -> None:
    """Compile every style now, so that no notebook has to wait."""
    from mjstats.ui.warming import warm_cache

    for part in warm_cache():
        print(f"{part}: ready", flush=True)


def _hand(options: argparse.Namespace) -> None:
    """Advise on a hand or a position's text, and rank its discards or list the tiles that it waits for."""
    from mjstats.rules.situation import refuse_beside_position, situate

    text, rules, position = " ".join(options.text), options.rules, None
    situation, decision = _given(options, SITUATION), _given(options, DECISION)
    if "|" in text:
        position = mj.Position.from_text(text)
        refuse_beside_position(position, rules, situation | decision)
        text, rules, situation = str(position.hand), position.rules, position.situation
    situated = situate(text, rules, situation)
    hand, shanten = situated.hand, mj.shanten(situated.hand, rules)
    no_advice = "Give --rules for advice in points." * (situated.must_discard and not rules)
    if decision:
        position = mj.Position(text, rules, **decision, **situation)
    elif position is None and rules and situated.must_discard and situated.whole:
        try:
            position = mj.Position(text, rules, **situation)
        except MahjongError as error:  # the tiles can be counted at a table that can't occur
            no_advice = f"There is no advice in points. {error}"
    tables = {} if position is None else {f"advice at turn {position.turn}": _advice(position)}
    question = mj.discards if situated.must_discard else mj.waits if shanten == 0 else mj.ukeire
    tables[question.__name__] = question(hand, rules, **situation)
    if rules and situated.whole:
        tables["routes"] = mj.routes(hand, rules, **situation).head(8)
    state = {-1: "complete", 0: "ready"}.get(shanten, f"{shanten} from ready")
    print(f"{hand}: {state} (shanten {shanten})")
    for title, table in tables.items():
        _print_table(title, table)
    if no_advice:
        print(f"\n{printable(no_advice)}")


def _advice(position: "mj.Position") -> "TileFrame":
    advice = mj.advise(position).head(MOST_ACTIONS_SHOWN).drop(columns=["points_lost", "too_close"])
    return advice.assign(**{name: advice[name].map("{:.1%}".format) for name in ("win", "deal_in", "risk")})


def _score(options: argparse.Namespace) -> None:
    """Score a winning hand."""
    from mjstats.tiles.faces import BONUS_TILES, FACE_NAMES
    from mjstats.tiles.notation import read_parts

    text, keywords = " ".join(options.text), _given(options, WIN, SITUATION)
    if "winning_tile" not in keywords:
        hand, for_card = mj.Hand(text, options.rules), mj.load_rules(options.rules).uses_card
        loose = [face for face in read_parts(text, for_card)[0] if for_card or not BONUS_TILES >> face & 1]
        if hand.size % 3 != 2 and not for_card:
            raise MahjongError(f"{hand} is one tile short. Name the last one with --winning-tile.")
        keywords["winning_tile"] = FACE_NAMES[loose[-1]]
    print(printable(str(mj.score(text, options.rules, **keywords))))


def _simulate(options: argparse.Namespace) -> None:
    """Play many deals or matches, and sum them up by player."""
    players = [name.strip() for name in options.players.split(",")]
    results = mj.simulate(
        options.rules, players=players, progress=sys.stderr.isatty(), **_given(options, RUN)
    )
    _report(results, options.save)


def _logs(options: argparse.Namespace) -> None:
    """Replay game logs, and sum them up by player."""
    results = mj.read_logs(
        options.path,
        errors="skip" if options.skip else "raise",
        rules=options.rules,
        progress=sys.stderr.isatty(),
        **_given(options, READING),
    )
    _report(results, options.save)
    if len(results.skipped):
        _print_table("skipped", results.skipped)


def _review(options: argparse.Namespace) -> None:
    """Judge one player's games, and write the review as one HTML file."""
    from mjstats.ui.report.command import read_games, read_player

    results = read_games(options.path, options.rules, options.skip, options.workers)
    if len(results.skipped):
        _print_table("skipped", results.skipped)
    player = read_player(results, options.player)
    results.report(player, options.output, progress=sys.stderr.isatty(), **_given(options, JUDGING))
    print(printable(f"The review of {results.players[player]} is in {options.output}."))


def _report(results: "Results", path: str | None) -> None:
    from mjstats.results.shares import count_sorts, outcomes_of

    print(results.headline)
    if len(results):
        outcomes = count_sorts(results, outcomes_of)[0].most_common()
        print(", ".join(f"{outcome} {count / len(results):.1%}" for outcome, count in outcomes))
        summary = results.summary().sort_values("deals", ascending=False, kind="stable")
        shown = summary[["player", "name", "deals"]].copy()
        for name, form in (("win", "{:.1%}"), ("deal_in", "{:.1%}"), ("points", "{:+,.1f}")):
            ends = (summary[name + end] for end in ("", "_low", "_high"))
            shown[name] = [
                (form if math.isnan(low) else f"{form} ({form} to {form})").format(value, low, high)
                for value, low, high in zip(*ends, strict=True)
            ]
        for name in ("claim", "riichi"):
            if name in summary:
                shown[name] = summary[name].map("{:.1%}".format)
        _print_table("a deal, with 95% intervals", shown.head(MOST_PLAYERS_SHOWN))
        if len(shown) > MOST_PLAYERS_SHOWN:
            print(f"and {counted(len(shown) - MOST_PLAYERS_SHOWN, 'more player')} with fewer deals")
    if path:
        results.save(path)


def _print_table(title: str, table: "TileFrame") -> None:
    """The table is one of ours, which prints no control code."""
    text = table.to_string(index=False, float_format="{:.2f}".format) if len(table) else "none"
    print(f"\n{title}:\n{text}")

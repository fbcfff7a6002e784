"""The report and its command: what the file says, and how it looks in a browser."""

import json
import re
from html import unescape

import pytest

import mjstats as mj
from mjstats.styles import style_names
from mjstats.ui.cli import main
from mjstats.ui.course import Course
from mjstats.ui.html.tree import markup
from mjstats.ui.report.charts import course_chart
from tests.ui.jupyter import browser_page

NAME = "</title></style><img src=x onerror=alert(1)>&amp; $a$ " + "W" * 40
QUICK = {"effort": 0, "progress": False}


def text_of(path):
    body = path.read_text("utf-8").partition("<body")[2]
    return unescape(re.sub(r"<[^>]*>", "", body))


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    path = tmp_path_factory.mktemp("log") / "game.jsonl"
    rules = mj.load_rules("riichi", rounds=1)
    mj.simulate(rules, matches=1, players="naive", seed=1, progress=False).write_mjai(path)
    first, *rest = path.read_text().splitlines()
    path.write_text(
        "\n".join([json.dumps(json.loads(first) | {"names": [NAME, "me", "\x1b[2J", "1"]}), *rest])
    )
    return path


@pytest.mark.parametrize("rules", style_names())
def test_a_report_draws_the_worst_decisions(rules, tmp_path):
    results, path = mj.simulate(rules, 1, players="random", seed=1, progress=False), tmp_path / "review.html"
    results.report(0, path, worst=3, **QUICK)
    worst = results.decisions(0, judged=True, **QUICK).query("mistake").nlargest(3, "points_lost")
    text = text_of(path)
    places = [text.index(results.position(row.deal, step=row.step).to_text()) for row in worst.itertuples()]
    assert len(places) == 3 == text.count("Played:") and places == sorted(places)
    assert not re.search(r"\b(nan|None|inf)\b|<NA>", text)


def chart_of_high_scores(results):
    table = results.evaluation(0)
    return markup(course_chart(Course(results, table.assign(points=-100 * table["points"].abs())), 0, {}))


def test_it_fits_a_phone_in_both_themes_and_asks_for_nothing(log, tmp_path):
    path, requests, grounds = tmp_path / "review.html", [], []
    mj.read_logs(log).report(NAME, path, **QUICK)
    with browser_page(390, 800) as page:
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri())
        page.evaluate("document.querySelectorAll('details').forEach(folder => folder.open = true)")
        assert page.title() == page.inner_text("h1") == f"Review of {NAME}"
        assert page.locator("img, script").count() == 0 and page.locator(".mj-course polyline").count() > 8
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        assert page.evaluate(
            "[...document.querySelectorAll('.mj-table')].every(t => t.scrollWidth <= t.clientWidth)"
        )
        for theme in ("light", "dark"):
            page.emulate_media(color_scheme=theme)
            grounds.append(page.evaluate("getComputedStyle(document.body).backgroundColor"))
        page.get_by_text("see the worst").first.click()
        assert page.locator("article:target .mj-board").is_visible()
        page.set_content(chart_of_high_scores(mj.read_logs(log)))
        assert page.evaluate("[...document.querySelectorAll('text')].every(text => text.getBBox().x > -1)")
    assert grounds[0] != grounds[1] and [url for url in requests if not url.startswith("data:")] == [
        path.as_uri()
    ]


def test_the_command_reads_logs_and_saved_results(log, tmp_path, capsys):
    mj.read_logs(log).filter([0]).save(saved := tmp_path / "saved.parquet")
    for source, player, name in ((log, "me", "me"), (saved, "1", "1"), (saved, "2", r"\x1b[2J")):
        path = tmp_path / f"{player}.html"
        assert main(["review", str(source), "--player", player, "-o", str(path), "--effort", "0"]) == 0
        assert f"Review of {name}" in text_of(path) and f"review of {name} is in" in capsys.readouterr().out


def test_each_decision_names_its_log_and_the_drawing_has_a_bar(log, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("mjstats.base.progress.SECONDS_BEFORE_BAR", 0)
    games, path = mj.read_logs(log).filter([0]), tmp_path / "review.html"
    games.report("me", path, worst=2, effort=0)
    assert text_of(path).count("From game.jsonl") == text_of(path).count("Played:") + 1 > 1
    assert log.parent.name not in path.read_text("utf-8")
    assert " charts" in capsys.readouterr().err


def test_bad_input_is_refused_and_nothing_is_lost(log, tmp_path, capsys):
    before, path = log.read_bytes(), tmp_path / "review.html"
    path.write_text("an older review")
    for arguments, words in [
        (["-o", path], "Say whom to review"),
        (["--player", "mee", "-o", path], "Did you mean 'me'"),
        (["--player", "me", "-o", log], "no HTML file"),
        (["--player", "me", "-o", tmp_path / "no" / "review.html"], "no folder"),
        (["--player", "me", "-o", tmp_path], "it is a folder"),
        (["--player", "me", "-o", path, "--effort", "99"], "effort must be"),
        (["--player", "me", "-o", path, "--worst", "-1"], "worst must be"),
    ]:
        assert main(["review", str(log), *map(str, arguments)]) == 2
        assert words in capsys.readouterr().err
    assert log.read_bytes() == before and path.read_text() == "an older review"
    assert list(tmp_path.iterdir()) == [path]

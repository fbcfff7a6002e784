"""Each widget in a real JupyterLab, with real clicks and keys. One server and one kernel serve them all."""

import re

import pytest

import mjstats as mj
from mjstats.styles import BUILT_IN
from mjstats.ui.widgets.parts import signed
from tests.sizes import FULL
from tests.ui.jupyter import PATIENCE
from tests.ui.widgets.entry_model import Editor
from tests.ui.widgets.lab import IMPORTS, OPEN, BrowserPage, open_lab
from tests.ui.widgets.page import label_of
from tests.ui.widgets.playing import check_nothing_is_hidden, click, eventful_seed, moves_of
from tests.ui.widgets.test_adviser import click_a_threat_together

expect = pytest.importorskip("playwright.sync_api").expect
MARKUP = "<img src=x><b>bold</b>"
EDITS = 150 if FULL else 15
STALL = """if (sessionStorage.stall) {
    // A busy machine at its worst moments: as the widgets' states arrive, and as their script is loaded.
    delete sessionStorage.stall;
    const stall = () => { for (const end = Date.now() + 2100; Date.now() < end; ); };
    const parse = JSON.parse, address = URL.createObjectURL;
    JSON.parse = (...text) => {
        const value = parse(...text);
        if (value?.data?.method === 'update_states') { JSON.parse = parse; stall(); }
        return value;
    };
    URL.createObjectURL = (blob) => {
        if (blob.type === 'text/javascript') { URL.createObjectURL = address; stall(); }
        return address(blob);
    };
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    expect.set_options(timeout=1000 * 2 * PATIENCE)  # the first answer may have to be compiled
    with open_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture
def lab(server):
    """Nothing may be fetched from elsewhere, and the widgets' script may not fail."""
    faults = []

    def on_request(request):
        if request.url.startswith("http") and not request.url.startswith("http://127.0.0.1:"):
            faults.append(request.url)

    def on_error(error):
        if "blob:" in (error.stack or ""):
            faults.append(error.stack)

    server.page.on("request", on_request)
    server.page.on("pageerror", on_error)
    server.run("import ipywidgets; ipywidgets.Widget.close_all()")
    yield server
    server.page.remove_listener("request", on_request)
    server.page.remove_listener("pageerror", on_error)
    assert not faults


def button(within, name):
    return within.get_by_role("button", name=name, exact=True).first


def double_click(lab, target):
    """As a person does it: the page has changed by the second click."""
    lab.settle()
    target.hover()
    for count in (1, 2):
        lab.page.mouse.down(click_count=count)
        lab.page.mouse.up(click_count=count)
        lab.settle()


@pytest.mark.parametrize("style", BUILT_IN)
def test_a_whole_deal_with_a_claim_a_kong_and_a_win(lab, style):
    seed = eventful_seed(style)
    moves, results = moves_of(style, seed)
    page = BrowserPage(lab, lab.show(f"w = Play({style!r}, name={MARKUP!r}, seed={seed}); w"))
    for position, action in moves:
        check_nothing_is_hidden(page, position, results.events(0))
        click(page, position, action)
    assert "You win!" in page.text and page.root.find(".//img") is None
    assert page.rows("Scores")[0][1] == MARKUP
    assert [row[-2] for row in page.rows("Scores")] == list(map(signed, results.seats.delta))


def test_playing_with_the_keyboard_and_a_double_click(lab):
    panel = lab.show("w = Play('riichi', seed=2); w")
    pile, hand = panel.get_by_role("group", name="East's discards"), panel.get_by_role("toolbar", name="Hand")
    double_click(lab, hand.get_by_role("button").last)
    expect(pile.get_by_role("img")).to_have_count(1)
    lab.page.keyboard.press("u")
    expect(pile.get_by_role("img")).to_have_count(0)
    lab.page.keyboard.press("h")
    expect(panel.get_by_role("table", name="Advice")).to_be_visible()
    hand.get_by_role("button").first.focus()
    for _ in range(6):  # the focus stays on something that can be played, at a claim too
        lab.page.keyboard.press("Enter")
        lab.settle()
    expect(lab.run("print(len(w._sitting().moves))")).to_have_text("6")


def test_adviser(lab):
    page = lab.open("w = Adviser(); w")
    position = click_a_threat_together(page)
    assert page.values()["Position"] == position.to_text()
    assert label_of(mj.advise(position).tiles[0]) in page.says("verdict")
    page.click("Take out east wind", within="West's discards")
    assert "riichi=2" in page.values()["Position"]
    page.click("Clear")
    page.box("Position").fill(position.to_text())
    expect(page.box("Hand")).to_have_value(str(position.hand))


def test_hand_explorer(lab):
    panel = lab.show("w = HandExplorer(); w")
    verdict, field = panel.locator(".mj-verdict"), panel.get_by_role("textbox", name="Hand")
    panel.get_by_label("Rules").select_option(label="Riichi")
    expect(field).to_have_value("222567m34p33667s4z")
    field.clear()
    field.press_sequentially("34555779s")
    field.press("Home")
    lab.page.keyboard.type("234678p")
    expect(panel.locator(".mj-prompt")).to_contain_text("to be ready")
    expect(verdict).to_contain_text(re.compile("Riichi|Throw"))
    expect(field).to_have_value("234678p34555779s")

    button(panel.get_by_role("table", name="Discards"), "Throw 9 of bamboo").click()
    waits = panel.get_by_role("table", name="Waits").locator("tbody tr")
    expect(waits).to_have_count(3)
    expect(panel.get_by_role("table", name="Routes")).to_contain_text("Tanyao")
    chance = mj.odds("234678p3455577s", "riichi", discarded="9s").win[0]
    keys = panel.locator(".mj-key")  # the older chart has several, and stays until the new one is ready
    expect(keys).to_have_text([f"{chance:.1%}"])

    field.press("End")
    field.press_sequentially("8z")
    expect(panel.locator(".mj-message")).to_contain_text("8z")
    expect(waits).to_have_count(3)
    button(panel, "Undo").click()
    expect(field).to_have_value("234678p3455577s")

    button(panel, "Add 1 of characters").focus()
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        lab.page.keyboard.press(key)
    expect(field).to_have_value("3m234678p3455577s")
    expect(button(panel, "Add 3 of characters")).to_be_focused()
    expect(lab.run("print(w.hand, w.situation)")).to_contain_text("3m234678p3455577s {'discarded': '9s'}")


def test_score_calculator(lab):
    panel = lab.show("ScoreCalculator()")
    verdict = panel.locator(".mj-verdict")
    panel.get_by_role("textbox", name="Hand").fill("123p 678s 555m 中中中 東東")
    expect(verdict).to_have_text("3 fan. South gains 8.")
    expect(panel.get_by_role("textbox", name="Honba")).to_have_count(0)
    panel.get_by_label("Rules").select_option(label="Riichi")
    panel.get_by_role("checkbox", name="Riichi", exact=True).check()
    panel.get_by_label("Won on").select_option(label="Self-draw")
    panel.get_by_role("textbox", name="Honba").fill("1")
    lab.page.keyboard.press("Enter")
    # Riichi, self-draw and red dragons are 3 han; the two concealed pungs and the pair make 40 fu.
    expect(verdict).to_have_text("3 han 40 fu. South gains 5,500.")
    expect(panel.get_by_role("row", name="East −2,700")).to_be_visible()


def test_trainer(lab):
    panel = lab.show("w = Trainer('one_suit', seed=1); w")
    tiles = panel.get_by_role("toolbar", name="Hand").get_by_role("img")
    expect(tiles).to_have_count(13)
    labels = tiles.evaluate_all("tiles => tiles.map(tile => tile.ariaLabel)")
    hand = "".join(label[0] for label in labels) + {"c": "m", "d": "p", "b": "s"}[labels[0][5]]
    for tile in mj.waits(hand).tile:
        button(panel, f"Mark {label_of(tile)}").click()
    button(panel, "Check").click()
    expect(panel.locator(".mj-verdict")).to_have_text("✓ Right")
    button(panel, "Fastest discard").click()
    panel.get_by_role("button", name="Throw").first.click()
    expect(panel).to_contain_text("Discarding")
    expect(panel.get_by_role("img", name="share right so far")).to_be_visible()
    expect(lab.run("print(w.results.kind.tolist())")).to_contain_text("['one_suit', 'efficiency']")


def test_simulation_panel(lab):
    named = f"p = mj.strategy('fast', caution=1); p.name = {MARKUP!r}"
    panel = lab.show(f"{named}\nw = SimulationPanel(players=[p, 'fast', 'fast', 'fast']); w")
    panel.get_by_role("textbox", name="Deals").fill("50,000,000")
    button(panel, "Run").click()
    expect(panel).to_contain_text(re.compile(r"\d of 50,000,000 deals"))
    panel = lab.show("display(w); print('free', w.results)")
    expect(lab.page.locator(".jp-OutputArea")).to_contain_text("free None")
    button(panel, "Stop").click()
    expect(panel).to_contain_text("Stopped after")
    expect(panel.get_by_role("table", name="Summary")).to_contain_text(f"0: {MARKUP}")
    button(panel, "Outcomes").click()
    expect(panel.get_by_role("img", name="deals ended")).to_be_visible()
    deals = int(re.search(r"deals=([\d_]+)", panel.locator(".mj-code").inner_text())[1])
    expect(lab.run("print(len(w.results))")).to_have_text(re.compile(rf"\b{deals}\b"))


def test_replay(lab):
    results = mj.simulate(deals=20, seed=1, progress=False)
    deal, win = next((int(row.deal), row) for row in results.wins.itertuples() if row.deal)
    panel = lab.show("Replay()")
    expect(panel.locator(".mj-state")).to_have_text([re.compile("ready")] * 4)
    button(panel, "Forward").click()
    lab.page.keyboard.press("ArrowRight")
    expect(panel.locator(".mj-slider")).to_contain_text("2 / ")
    button(panel, "Play").click()
    expect(panel.get_by_role("table", name="Advice")).to_contain_text("chosen")
    expect(panel.locator(".mj-slider")).not_to_contain_text(re.compile("^2 / "))
    button(panel, "Pause").click()
    panel.get_by_role("textbox", name="Deal").fill(str(deal))
    lab.page.keyboard.press("Enter")
    expect(panel.locator(".mj-slider")).to_contain_text(re.compile("^0 / "))
    lab.settle()
    button(panel, "End").click()
    expect(panel.locator(".mj-comment")).to_contain_text(f"has {win.value} fan")


def test_solitaire(lab):
    panel = lab.show("Solitaire(seed=1)")
    status = panel.locator(".mj-prompt")
    button(panel, "Hint").click()
    hinted = panel.get_by_role("button", name="Hint:")
    expect(hinted).to_have_count(2)
    hinted.first.click()
    hinted.last.press("Space")
    expect(status).to_contain_text("142 tiles left")
    expect(panel.get_by_role("toolbar", name="Board").locator(":focus")).to_be_visible()
    button(panel, "Can this still be cleared?").click()
    expect(status).to_contain_text("It can still be cleared.")
    button(panel, "Undo").click()
    expect(status).to_contain_text("144 tiles left")


def test_scoring_two_wins_in_a_row(lab):
    page = lab.open("w = ScoreCalculator(); w")
    entries = {
        "Rules": "Riichi",
        "Hand": "234m13p55s678s777z2p",
        "Seat": "West",
        "Round": "South",
        "Won on": "North's discard",
        "Riichi": True,
        "Ippatsu": True,
        "Honba": "2",
        "Riichi sticks": "1",
        "Own discards": "19m",
        "Dora indicators": "4s",
        "Ura indicators": "1m",
    }
    for label, value in entries.items():
        page.enter(label, value)
    assert page.values().items() >= entries.items()
    # Riichi, ippatsu, red dragons, two dora and an ura are a haneman: 12,000, with 600 and a stick.
    assert page.says("verdict") == "6 han 40 fu (haneman). West gains 13,600."

    page.click("Take out 4 of bamboo", within="Dora indicators")
    page.click("takes it out")
    page.click("Take out 2 of characters", within="Hand")
    page.click("Add 5 of characters")
    assert (page.values()["Dora indicators"], page.tiles("Hand")[1]) == ("", ["2p"])
    assert page.says("verdict") == "3 han 40 fu. West gains 6,800."

    page.click("Clear")
    page.enter("Hand", "234m23467p23455s8p")
    assert page.says("verdict") == "4 han 30 fu. South gains 7,700."
    expect(lab.run("print(w.score.points)")).to_have_text(re.compile(r"\b7700\b"))


def test_settling_a_classical_deal(lab):
    hands = {"S": "7899m444p[5555s][777z]9m", "E": "135p2267s[111m][999p]", "W": "234m1133p789s[222z]"}
    hands["N"] = "2356m28p1134s666z"
    page = lab.open("ScoreCalculator(rules='classical')")
    for label, hand in zip(
        ("Hand", "East's hand", "West's hand", "North's hand"), hands.values(), strict=True
    ):
        page.enter(label, hand)
    table = mj.settle(hands, winner="S", winning_tile="9m")
    assert [int(row[3].replace("−", "-")) for row in page.rows("Seats")] == table.delta.tolist()


def test_exploring_a_hand_with_every_box(lab):
    page = lab.open("w = HandExplorer(rules='riichi'); w")
    entries = {"Hand": "123m067p23678s99p", "Dora indicators": "8p", "Seen": "14s", "Own discards": "1z"}
    entries |= {"Seat": "East", "Honba": "1"}
    for label, value in entries.items():
        page.enter(label, value)
    assert page.values().items() >= entries.items()
    assert [row[:2] for row in page.rows("Waits")] == [["Draw 1 of bamboo", "3"], ["Draw 4 of bamboo", "3"]]
    page.click("Take out 4 of bamboo", within="Seen")
    page.click("Draw 4 of bamboo")
    assert page.says("verdict") == "The hand is complete, and may be declared."
    page.click("Clear")
    assert [page.values()[label] for label in entries] == ["", "", "", "", "East", ""]
    page.click("Undo")
    expect(lab.run("print(w.hand, w.situation['visible'])")).to_contain_text("123m06799p234678s 1s")


@pytest.mark.parametrize("widget", ["HandExplorer", "ScoreCalculator"])
def test_the_page_shows_what_was_entered(lab, widget):
    Editor(lab.open(f"{widget}(rules='riichi')"), "riichi", widget == "ScoreCalculator", seed=2).run(EDITS)


def test_a_refused_option_is_shown_and_nothing_runs(lab):
    page = lab.open("SimulationPanel(deals=20, seed=1)")
    page.enter("Minimum fan", "3 fan")
    page.click("Run")
    assert page.says("message").startswith("Minimum fan must be a whole number")
    assert page.values()["Minimum fan"] == "3 fan" and page.root.find(".//progress") is None
    page.enter("Minimum fan", "1")
    page.click("Run")
    expect(page.panel.locator(".mj-code")).to_contain_text("min_fan=1")


def test_a_double_click_is_one_action(lab):
    panel = lab.show("HandExplorer('222567m34p33667s4z', None)")
    hand = panel.get_by_role("textbox", name="Hand")
    double_click(lab, button(panel.get_by_role("toolbar", name="Hand"), "Throw 5 of characters"))
    expect(hand).to_have_value("22267m34p33667s4z")
    button(panel, "Clear").click()
    double_click(lab, button(panel, "Add east wind"))  # except here, where it is how a pair is entered
    expect(hand).to_have_value("11z")

    panel = lab.show("once, twice = Trainer(seed=1), Trainer(seed=1); once")
    button(panel, "Skip").click()
    second = BrowserPage(lab, panel).tiles("Hand")
    panel = lab.show("twice")
    double_click(lab, button(panel, "Skip"))
    assert BrowserPage(lab, panel).tiles("Hand") == second

    panel = lab.show("Solitaire(seed=1)")
    button(panel, "Hint").click()
    for tile in (0, 1):
        double_click(lab, panel.get_by_role("button", name="Hint:").nth(tile))
    expect(panel.locator(".mj-prompt")).to_contain_text("142 tiles left")
    expect(panel.locator(".mj-stack [aria-pressed]")).to_have_count(0)


def test_keys_stay_in_the_widget(lab):
    page = lab.open("ScoreCalculator()")
    seat = page.box("Seat")
    seat.focus()
    for wind in "WN":
        lab.page.keyboard.press("ArrowDown")
        lab.settle()
        expect(seat).to_have_value(wind)
        expect(seat).to_be_focused()
    for control in (page.box("Last tile"), button(page.panel, "Clear")):
        control.press("b")  # JupyterLab's key for a new cell
        expect(control).to_be_focused()
    expect(lab.page.locator(".jp-Cell")).to_have_count(1)


@pytest.mark.parametrize("busy", [False, True])
def test_a_widget_comes_back_after_a_reload(lab, busy):
    lab.open("HandExplorer(rules=None)").enter("Hand", "234678p3455577s")
    lab.settle()
    if busy:
        lab.page.add_init_script(STALL)
        lab.page.evaluate("sessionStorage.stall = 1")
    lab.reload()
    panel = lab.page.locator(".mj-panel")
    expect(panel.get_by_role("textbox", name="Hand")).to_have_value("234678p3455577s")
    expect(button(panel, "Draw 2 of bamboo")).to_have_css("background-image", re.compile("svg"))
    button(panel, "Draw 2 of bamboo").click()
    expect(panel.locator(".mj-verdict")).to_have_text("The hand is complete.")


def test_a_busy_kernel_is_waited_for(lab, tmp_path):
    go = tmp_path / "go"
    wait = f"while not os.path.exists({str(go)!r}): time.sleep(0.05)"
    lab.start(f"import os, time\ndisplay(ScoreCalculator())\n{wait}")
    try:
        lab.page.get_by_role("textbox", name="Hand").fill("123456789p11z[777z]")
        expect(lab.page.locator(".mj-notice")).to_contain_text("Waiting for Python")
        expect(lab.page.locator(".mj-answer")).to_have_css("opacity", "0.45")
    finally:
        go.touch()
    expect(lab.page.locator(".mj-verdict")).to_contain_text("5 fan")
    expect(lab.page.locator(".mj-notice")).to_be_empty()


def test_after_a_restart_a_widget_says_to_run_its_cell(lab):
    panel = lab.show("HandExplorer('234678p3455577s', None)")
    lab.page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    try:
        expect(lab.page.locator(".mj-notice")).to_contain_text("run this cell again")
        expect(lab.page.locator(".mj-root")).to_have_css("opacity", "0.45")
        expect(panel.get_by_role("textbox", name="Hand")).not_to_be_editable()
        expect(button(panel, "Clear")).to_be_disabled()
    finally:
        lab.page.wait_for_function(OPEN)
        lab.run(IMPORTS)
    page = lab.open("HandExplorer('234678p3455577s', None)")
    page.click("Draw 2 of bamboo")
    assert page.says("verdict") == "The hand is complete."
    expect(lab.page.locator(".mj-notice")).to_be_empty()

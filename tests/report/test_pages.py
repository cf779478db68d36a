"""Reports and the league's pages, in a browser."""

import os
import re
import shutil
from itertools import combinations

import pytest
from axe_playwright_python.sync_playwright import Axe
from fastapi.testclient import TestClient
from league_support import BROKEN, FOLDER, RAISER, enter, needs_sandbox, new_league, served, token_for
from playwright.sync_api import expect, sync_playwright
from support import slow

import arena
from arena.games.registry import game_names
from arena.league.web import make_app
from arena.players.finding import built_in_files

pytestmark = pytest.mark.page

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
HOSTILE = "</script><img src=x onerror=alert(1)>"
DARK_PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "color_scheme": "dark"}
on_any_screen = pytest.mark.parametrize("page", [{}, DARK_PHONE], ids=["desk", "phone"], indirect=True)
TEAM = "Introduction to Artificial Intelligence, team"


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        assert not os.environ.get("ARENA_REQUIRE_CHROMIUM"), "chromium isn't on the PATH"
        pytest.skip("chromium isn't on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def page(browser, request):
    opened, problems = browser.new_page(**getattr(request, "param", {})), []
    opened.requests = []
    opened.on("request", lambda request: opened.requests.append(request.url))
    opened.on("console", lambda message: message.type == "error" and problems.append(message.text))
    for event in ("pageerror", "dialog"):
        opened.on(event, lambda problem: problems.append(str(problem)))
    yield opened
    opened.close()
    assert problems == []


def assert_readable(page):
    """It fits the screen, and axe-core finds nothing serious."""
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    found = Axe().run(page).response["violations"]
    assert [each["id"] for each in found if each["impact"] in ("serious", "critical")] == []


def open_report(page, run):
    page.goto((run.folder / "report.html").as_uri())
    charts = page.locator(".chart").count()
    expect(page.locator(".chart svg")).to_have_count(charts, timeout=30_000)
    assert page.requests == [page.url] and "arena rerun" in page.inner_text("main")
    return page.locator("h2").all_inner_texts()


@pytest.mark.slow
def test_a_tournaments_report_draws_offline_and_names_stay_text(page, play):
    run = play([{"bot": "threshold", "name": HOSTILE}, "random", "caller"], 6000)
    assert open_report(page, run)[:4] == ["Leaderboard", "Head to head", "Winnings over time", "Each bot"]
    assert page.inner_text(".conclusion").startswith(f"{HOSTILE} is clearly ahead")
    assert page.locator("#leaderboard .bar").count() == 3 and page.locator(".pairings button").count() == 6
    assert HOSTILE in page.inner_text("#leaderboard table") and page.locator("img").count() == 0


@pytest.mark.parametrize(
    "game", [game if game in ("holdem", "blackjack") else slow(game) for game in game_names()]
)
@pytest.mark.slow
def test_a_replay_steps_through_a_hand(page, play, game):
    run = play(list(built_in_files(game))[:4], 3000, game)
    titles = open_report(page, run)
    assert game != "blackjack" or {"Counts", "Charts", "Paired differences"} <= set(titles)
    expect(page.locator(".said")).to_contain_text("The hand begins. (1 of")
    page.click("[aria-label=Next]")
    expect(page.locator(".said")).to_contain_text("(2 of")
    page.locator(".viewer").press("ArrowLeft")
    expect(page.locator(".said")).to_contain_text("(1 of")
    page.click("[aria-label=End]")
    expect(page.locator("[aria-label=Next]")).to_be_disabled()
    assert page.locator(".seat .gain").count() > 0
    assert (page.locator(".seat .card").count() > 0) == (game != "pennies")
    page.keyboard.press("ArrowLeft")  # the focus is still on End
    expect(page.locator(".seat .gain")).to_have_count(0)


@on_any_screen
@pytest.mark.slow
def test_among_many_long_names_any_bot_can_be_found_and_chance_is_marked(page, play):
    pool = [{"bot": "threshold", "name": f"{TEAM} {number}"} for number in range(29)]
    run = play([*pool, {"bot": "random", "name": "x" * 100}], 40_000, tables={"hands": 10})
    open_report(page, run)
    assert_readable(page)
    expect(page.locator("#leaderboard tbody tr:visible")).to_have_count(20)
    page.locator("#leaderboard input").fill("xxx")
    page.locator("#leaderboard tbody a:visible").click()
    expect(page.locator("#each-bot h3")).to_have_text(f"#30 {'x' * 100}")
    met = [row for row in run.rows("pairs") if row["name"] == "x" * 100 and row["hands"]]
    expect(page.locator("#each-bot tbody tr")).to_have_count(len(met))
    assert all(
        name.startswith(TEAM) and "…" not in name for name in page.locator(".legend li").all_inner_texts()
    )
    figure = page.locator(".pairings button").first  # between two copies of one bot
    figure.tap() if page.viewport_size["width"] < 400 else figure.focus()
    assert figure.inner_text().endswith("?") and page.inner_text(".says").endswith("It could be 0.")
    page.keyboard.press("ArrowRight")
    assert page.inner_text(".says") == page.locator(".pairings button").nth(1).get_attribute("data-says")


@on_any_screen
@pytest.mark.slow
def test_at_ten_seats_no_two_boxes_overlap(page, play):
    pool = [{"bot": "caller", "name": f"{TEAM} {number}"} for number in range(10)]
    open_report(page, play(pool, 200, tables={"seats": 10}))
    boxes = [seat.bounding_box() for seat in page.locator(".seat").all()]
    sides = ("x", "width"), ("y", "height")
    assert len(boxes) == 10 and not any(
        all(one[at] < other[at] + other[size] and other[at] < one[at] + one[size] for at, size in sides)
        for one, other in combinations(boxes, 2)
    )


@pytest.mark.slow
def test_faults_are_grouped_by_line_and_open_in_the_viewer_beside_the_recorded_hands(page, play, write):
    lines = [
        "if view.street == 1 and view.quality > 80:",
        " 1 / 0",
        "if view.street == 2 and view.quality > 80:",
        " 2 / 0",
    ]
    text = "import arena\nclass Two(arena.Bot):\n def act(self, view):\n  " + "\n  ".join(
        [*lines, "return arena.CALL"]
    )
    run = play([write("two.py", text), "caller"], 400, record=50)
    open_report(page, run)
    summaries = " ".join(page.locator("#faults summary").all_inner_texts())
    assert "line 5 of two.py" in summaries and "line 7 of two.py" in summaries
    page.locator("#faults summary").last.click()
    number = re.match(r"Hand (\d+)", page.locator("#faults pre").last.inner_text())[1]
    page.get_by_text("Open this hand").last.click()
    assert page.locator("[name=hand] option:checked").inner_text().startswith(f"Hand {number} (fault)")
    assert page.locator("[name=hand] option").count() > 30


@pytest.mark.slow
def test_a_report_works_in_firefox(play, tmp_path):
    from marionette_driver import Wait
    from marionette_driver.marionette import Marionette

    if not (firefox := shutil.which("firefox-esr") or shutil.which("firefox")):
        assert not os.environ.get("ARENA_REQUIRE_FIREFOX"), "Firefox isn't on the PATH"
        pytest.skip("Firefox isn't on the PATH")
    run = play(["threshold", "random", "caller"], 6000)
    browser = Marionette(bin=firefox, headless=True, port=0, gecko_log=str(tmp_path / "gecko.log"))
    try:
        browser.start_session()
        browser.navigate((run.folder / "report.html").as_uri())
        Wait(browser, 60).until(lambda _: len(browser.find_elements("css selector", ".picture svg")) == 2)
        for control, shown, words in (
            ("[aria-label=Next]", ".said", "(2 of"),
            (".pairings button", ".says", "between"),
        ):
            button = browser.find_element("css selector", control)
            # Marionette would leave it at the screen's foot, where the grid's caption sticks.
            browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", [button])
            button.click()
            assert words in browser.find_element("css selector", shown).text
    finally:
        browser.cleanup()


@pytest.mark.slow
def test_an_evolutions_and_a_studys_reports(page):
    config = {
        "game": "kuhn",
        "pool": [{"bot": "mixed", "count": 6}],
        "evolution": {"scheme": "ten-dyke", "evenings": 30},
    }
    titles = open_report(page, run := arena.evolve(config, workers=1, progress=False))
    assert page.inner_text("header h1 + p") == run.verdict and titles[:2] == ["Against the panel", "Progress"]
    assert {"Distance from a solution", "The champion", "Strength against the panel"} < set(titles)
    assert_readable(page)
    assert page.locator("#leaderboard .badge").inner_text() == "champion"
    assert page.locator("#leaders-against-pools .mark-rect path").count() == len(run.rows("grid"))
    assert (
        page.locator("#genes svg").count() == 12
        and page.locator("#family-tree .mark-symbol path").count() >= 6
    )
    page.requests.clear()
    study = {"replicates": 2, "sweep": {"evolution.sigma": [1, 9]}, "hands": 2000}
    assert (
        open_report(page, arena.study(config | {"study": study}, workers=1, progress=False))[0]
        == "Gains by variant"
    )


@needs_sandbox
def test_vega_is_given_with_its_licence_notice(play, tmp_path):
    report = (play(["mixed", "honest"], 400, "kuhn").folder / "report.html").read_text(encoding="utf-8")
    script = TestClient(make_app(new_league(tmp_path / "club", game="kuhn"))).get("/static/vega.js").text
    notice = script[: script.index("*/")]
    assert "University of Washington Interactive Data Lab" in notice and "Mike Bostock" in notice
    assert "Redistributions of source code must retain" in notice and script in report


def test_a_report_does_not_grow_with_the_hands(play):
    small, large = (
        play(["mixed", "honest"], hands, "kuhn", tables={"hands": 100}) for hands in (100_000, 10_000_000)
    )
    sizes = [(run.folder / "report.html").stat().st_size for run in (small, large)]
    assert sizes[1] < sizes[0] + 2000  # a few more digits


@pytest.mark.slow
@needs_sandbox
@on_any_screen
def test_an_entrant_uploads_a_bot_and_sees_it_ranked(page, tmp_path):
    league = new_league(tmp_path / "club")
    enter(league, "the folder", FOLDER)
    with served(league) as (address, _):
        page.goto(f"{address}/me")
        page.get_by_label("Token").fill(token_for(league, HOSTILE))
        page.get_by_role("button", name="Sign in").click()
        for content, status in (RAISER, "in play"), (BROKEN, "failed"):
            page.get_by_label("Your bot").set_input_files(
                {"name": "mine.py", "mimeType": "text/plain", "buffer": content}
            )
            page.get_by_role("button", name="Upload").dblclick()
            expect(page.locator(".badge").first).to_have_text(status, timeout=180_000)
        expect(page.locator("#versions article")).to_have_count(2)
        expect(page.locator("#versions")).to_contain_text("line 5 of mine.py")
        expect(page.locator("#results .lead")).to_contain_text("Ranked 1 of 2", timeout=180_000)
        assert_readable(page)
        page.get_by_role("link", name="the folder").click()
        expect(page.locator(".card.down")).to_have_count(2)
        assert_readable(page)
        page.goto(f"{address}/me/leaks")
        assert_readable(page)
        page.get_by_role("link", name="Standings").click()
        expect(page.locator("#standings tbody tr").first).to_contain_text(HOSTILE)
        assert_readable(page)
    assert all(url.startswith(address) for url in page.requests)

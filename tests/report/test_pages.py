"""Reports and the league's pages, in Chromium."""

import os
import shutil

import pytest
from fastapi.testclient import TestClient
from league_support import BROKEN, FOLDER, RAISER, enter, needs_sandbox, new_league, served, token_for
from playwright.sync_api import expect, sync_playwright
from support import slow

import arena
from arena.games.registry import game_names
from arena.league.web import make_app
from arena.players.finding import built_in_files

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
HOSTILE = "</script><img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        assert not os.environ.get("ARENA_REQUIRE_CHROMIUM"), "chromium isn't on the PATH"
        pytest.skip("chromium isn't on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def page(browser):
    opened, problems = browser.new_page(), []
    opened.requests = []
    opened.on("request", lambda request: opened.requests.append(request.url))
    opened.on("console", lambda message: message.type == "error" and problems.append(message.text))
    for event in ("pageerror", "dialog"):
        opened.on(event, lambda problem: problems.append(str(problem)))
    yield opened
    opened.close()
    assert problems == []


def open_report(page, run):
    page.goto((run.folder / "report.html").as_uri())
    charts = page.locator(".chart").count()
    expect(page.locator(".chart svg")).to_have_count(charts, timeout=30_000)
    assert page.requests == [page.url] and "arena rerun" in page.inner_text("main")
    return page.locator("h2").all_inner_texts()


def test_a_tournaments_report_draws_offline_and_names_stay_text(page, play):
    run = play([{"bot": "threshold", "name": HOSTILE}, "random", "caller"], 6000)
    assert open_report(page, run)[:7] == [
        "Leaderboard",
        "Head to head",
        "Winnings over time",
        "Styles",
        "Leaks",
        "Faults",
        "Replays",
    ]
    assert page.locator("#leaderboard .mark-symbol path").count() == 3
    assert page.locator("#head-to-head .mark-rect path").count() == 6
    assert HOSTILE in page.inner_text("#leaderboard table") and page.locator("img").count() == 0


@pytest.mark.parametrize(
    "game", [game if game in ("holdem", "blackjack") else slow(game) for game in game_names()]
)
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


def test_an_evolutions_and_a_studys_reports(page):
    config = {"game": "kuhn", "pool": [{"bot": "mixed", "count": 6}], "evolution": {"evenings": 30}}
    titles = open_report(page, run := arena.evolve(config, workers=1, progress=False))
    assert page.inner_text("header h1 + p") == run.conclusion and titles[0] == "Progress"
    assert {"Distance from a solution", "The champion", "Strength against the field"} < set(titles)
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
            page.get_by_role("button", name="Upload").click()
            expect(page.locator(".badge").first).to_have_text(status, timeout=180_000)
        expect(page.locator("#versions")).to_contain_text("ZeroDivisionError")
        page.get_by_role("link", name="Replays").click()
        expect(page.locator(".card.down")).to_have_count(2)
        page.get_by_role("link", name="Standings").click()
        expect(page.locator("#standings tbody tr").first).to_contain_text(f"1{HOSTILE}")
        expect(page.locator(".chart svg")).to_have_count(2)
    assert all(url.startswith(address) for url in page.requests)

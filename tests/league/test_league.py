"""A league as its host and its entrants use it."""

import csv
import io
import json
import re
import stat
import time
import zipfile

import openpyxl
import psutil
import pytest
from fastapi.testclient import TestClient
from hypothesis import given
from hypothesis import strategies as st
from league_support import (
    BROKEN,
    CALLER,
    FOLDER,
    LATE_CRASHER,
    RAISER,
    bot_text,
    enter,
    needs_sandbox,
    new_league,
    served,
    token_for,
)
from support import arena_command, arena_process

import arena
from arena import ArenaError
from arena.league import matches
from arena.league.entrants import set_deadline
from arena.league.grading import evidence_rows, grade_rows, write_sheet
from arena.league.reinstate import reinstate
from arena.league.roster import read_roster
from arena.league.running import play_final, play_league
from arena.league.standings import _clear_leads
from arena.league.store import League
from arena.league.uploads import pack_upload, unpack_upload
from arena.league.web import make_app

pytestmark = needs_sandbox


@pytest.fixture
def league(tmp_path):
    return new_league(tmp_path / "club")


@pytest.fixture
def seeds(monkeypatch):
    used, play = [], matches._play
    monkeypatch.setattr(matches, "_play", lambda league, task: used.append(task.seed) or play(league, task))
    return used


def grades(league):
    return {row["name"]: row for row in grade_rows(league)}


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def test_a_new_entry_plays_only_its_own_matches_each_on_deals_of_its_own(tmp_path, seeds):
    league = new_league(tmp_path / "club", tournament={"duplicate": True})
    for name, content in {"raiser": RAISER, "caller": CALLER, "folder": FOLDER}.items():
        enter(league, name, content)
    assert play_league(league) == 3 and play_league(league) == 0
    # Against callers and raisers duplicate play cancels everything; the folder loses its blinds.
    assert {name: row["mean"] for name, row in grades(league).items()} == pytest.approx(
        {"raiser": 37.5, "caller": 12.5, "folder": -50}, abs=6
    )
    enter(league, "late", CALLER)
    assert play_league(league) == 3
    enter(league, "caller", RAISER)
    assert play_league(league) == 3 and len(set(seeds)) == 9
    assert (grades(league)["caller"]["version"], grades(league)["caller"]["hands"]) == (2, 1200)


@pytest.mark.slow
def test_a_failing_upload_leaves_the_last_good_one_in_play(league):
    for content in RAISER, BROKEN, b"syntax error here":
        enter(league, "ann", content)
    enter(league, "bob", FOLDER)
    play_league(league)
    row = grades(league)["ann"]
    assert (row["status"], row["version"], row["rank"]) == ("ranked", 1, 1)
    assert row["note"].startswith("Version 3: It can't be loaded") and str(league.folder) not in row["note"]
    with league.reading() as transaction:
        assert 'File "bot.py", line 5' in evidence_rows(transaction, "ann")[0]["details"]


@pytest.mark.slow
def test_a_disqualification_is_kept_with_its_evidence_and_can_be_lifted(league):
    for name, content in {"crasher": LATE_CRASHER, "folder": FOLDER, "caller": CALLER}.items():
        enter(league, name, content)
    assert play_league(league) == 1
    assert grades(league)["crasher"]["status"] == "disqualified" and grades(league)["folder"]["hands"] == 400
    shown = arena_command("league", "evidence", league.folder, "Crasher").stdout
    assert shown.count("breach\n") == 3 and "exited with status 1" in shown
    assert reinstate(league, "crasher") == 1 and grades(league)["crasher"]["status"] == "unplayed"
    with pytest.raises(ArenaError, match="No version of caller's"):
        reinstate(league, "caller")


@pytest.mark.slow
def test_lifting_is_refused_when_a_newer_version_plays(league):
    for content in BROKEN, CALLER:
        enter(league, "bob", content)
    play_league(league)
    with pytest.raises(ArenaError, match="version 2 is in play"):
        reinstate(league, "bob")


def test_a_version_that_cannot_be_loaded_is_not_lifted(league):
    enter(league, "bob", b"import no_such_library")
    play_league(league)
    with pytest.raises(ArenaError, match=r"(?s)stays out.*no_such_library"):
        reinstate(league, "bob")
    assert grades(league)["bob"]["status"] == "failed"


@pytest.mark.slow
def test_ranks_that_luck_leaves_open_are_given_as_a_range(league):
    for name, content in {"ann": CALLER, "bob": CALLER, "folder": bot_text("return FOLD")}.items():
        enter(league, name, content)
    play_league(league)
    assert [(row["best_rank"], row["worst_rank"]) for row in grade_rows(league)] == [(1, 2), (1, 2), (3, 3)]


@pytest.mark.parametrize(("mean", "clear"), [(9, False), (11, True)])
def test_two_entrants_can_be_told_apart_when_their_one_match_is_clear_of_zero(mean, clear):
    results = [[{"match": 1, "margin": 10}]] * 2
    assert _clear_leads([mean, -mean], results).tolist() == [[False, clear], [False, False]]


@pytest.mark.slow
def test_equal_scores_share_a_rank_and_a_late_entry_plays_the_final(tmp_path):
    league = new_league(tmp_path / "club", tournament={"duplicate": True})  # so that equal bots tie
    for name in "ann", "bob":
        enter(league, name, CALLER)
    with pytest.raises(ArenaError, match="no deadline"):
        play_final(league, now=False, workers=1)
    play_final(league, now=True, workers=1)
    assert [row["rank"] for row in grade_rows(league)] == [1, 1]
    set_deadline(league, "2999-01-01", "ann")
    enter(league, "ann", RAISER)
    assert play_league(league) == 1
    assert {(row["status"], row["from"], row["hands"]) for row in grade_rows(league)} == {
        ("ranked", "final", 800)
    }


def test_a_fault_late_in_a_sitting_fails_the_check(league):
    enter(league, "ann", bot_text("return ([CALL] * 45)[view.hand]"))
    play_league(league)
    assert "IndexError" in grades(league)["ann"]["note"]


@pytest.mark.slow
def test_the_final_plays_the_frozen_versions_for_equal_hands_on_fresh_deals(league, seeds):
    for name, content in {"ann": RAISER, "bob": CALLER, "cy": FOLDER}.items():
        enter(league, name, content)
    play_league(league)
    set_deadline(league, "2001-01-01", None)
    with pytest.raises(ArenaError, match="deadline passed at 2001-01-01 23:59:59"):
        enter(league, "bob", RAISER)
    set_deadline(league, "2999-01-01 12:00", "cy")
    assert enter(league, "cy", CALLER)["version"] == 2
    with pytest.raises(ArenaError, match="open until 2999"):
        play_final(league, now=False, workers=1)
    assert play_final(league, now=True, workers=1) == 3 and len(set(seeds)) == 6
    assert [(row["from"], row["version"], row["hands"]) for row in grade_rows(league)] == [
        ("final", 1, 1600),
        ("final", 1, 1600),
        ("final", 2, 1600),
    ]
    with pytest.raises(ArenaError, match="deadline passed"):
        enter(league, "cy", RAISER)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "seats", "bots", "played"),
    [("brag", 4, ["rounds", "caller", "random"], 1), ("blackjack", 1, ["basic", "mimic"], 2)],
)
def test_other_tables_and_genomes_of_built_in_bots(tmp_path, game, seats, bots, played):
    league = new_league(tmp_path / "club", game=game, tables={"seats": seats, "hands": 20})
    for bot in bots:
        enter(league, bot, f"bot: {bot}".encode(), "genome.yaml")
    assert play_league(league, workers=2) == played
    assert {row["status"] for row in grade_rows(league)} == {"ranked"}


@pytest.mark.slow
def test_a_folder_and_an_evolved_genome_with_its_bot_can_be_entered(league, write, tmp_path):
    write("mine/bot.py", "from helper import Entry as Base\nclass Mine(Base): pass")
    (tmp_path / "mine/helper.py").write_bytes(RAISER)
    source = write(
        "nervy.py",
        "from arena import *\nclass N(Bot):\n  nerve = Gene(0, 99)\n  def act(self, view): return CALL",
    )
    run = arena.evolve(
        {"pool": [{"bot": source, "count": 2}], "evolution": {"scheme": "ten-dyke", "evenings": 1}},
        workers=1,
        progress=False,
    )
    for name, path in {"folder": tmp_path / "mine", "genome": run.folder / "champion.yaml"}.items():
        enter(league, name, *reversed(pack_upload(path)))
    play_league(league)
    assert {row["status"] for row in grade_rows(league)} == {"ranked"}


@pytest.mark.parametrize(
    "named", ["../../1/x/bot.py", "/tmp/bot.py", "os:getcwd", "acpc:./client", "~/bot.py"]
)
def test_a_genome_cannot_name_anything_outside_its_upload(league, named):
    enter(league, "ann", f"bot: '{named}'".encode(), "genome.yaml")
    play_league(league)
    assert "neither a built-in bot nor in the upload" in grades(league)["ann"]["note"]


@pytest.mark.slow
def test_an_entry_cannot_read_the_leagues_secret_or_a_rival(league):
    enter(league, "ann", bot_text(f"open({str(league.folder / 'league.sqlite')!r}, 'rb')"))
    enter(league, "bob", bot_text("os.listdir('../..')"))
    play_league(league)
    assert all("PermissionError" in row["note"] for row in grade_rows(league))


LINK = zipfile.ZipInfo("link")
LINK.external_attr = (stat.S_IFLNK | 0o777) << 16


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"../out.py": b""}, "leads out of it"),
        ({"/top.py": b""}, "leads out of it"),
        ({"a\\..\\..\\out.py": b""}, "leads out of it"),
        ({LINK: b"target"}, "a link"),
        ({"big": bytes(2_000_000)}, "unpacks to more than"),
        ({f"{number}": b"" for number in range(1001)}, "1,000 files"),
        ({"a": b"", "a/b": b"", "c": b""}, "two files or folders with the same name"),
    ],
)
def test_a_bad_zip_is_refused(files, message):
    with pytest.raises(ArenaError, match=message):
        unpack_upload("bot.zip", zipped(files), 100_000)


def test_a_zip_as_a_mac_makes_it_is_read():
    content = zipped(
        {"My Bot/": b"", "My Bot/bot.py": CALLER, "My Bot/.DS_Store": b"x", "__MACOSX/My Bot/._bot.py": b"x"}
    )
    assert unpack_upload("My Bot.ZIP", content, 10_000) == {"bot.py": CALLER}


@given(st.integers(0, 300), st.binary(min_size=1, max_size=4))
def test_a_damaged_zip_gives_files_or_our_own_error(place, junk):
    content = bytearray(zipped({"bot/bot.py": CALLER, "bot/data": b"1"}))
    content[place : place + len(junk)] = junk
    try:
        files = unpack_upload("bot.zip", bytes(content), 10_000)
    except ArenaError:
        return
    assert not any(name.startswith(("/", "..")) for name in files)


@pytest.mark.parametrize(
    "content",
    [
        "name,id\nZoë A,007\nBo B,2\n".encode("utf-8-sig"),
        "Class list\r\n\r\nName;id\r\n Zoë A ;007\r\nBo B;2\r\n;\r\n".encode("cp1252"),
        "Full Name\tid\nZoë A\t007\nBo B\t2".encode("utf-16"),
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(tmp_path, content):
    (tmp_path / "roster.csv").write_bytes(content)
    assert read_roster(tmp_path / "roster.csv") == {"Zoë A": {"id": "007"}, "Bo B": {"id": "2"}}


def test_a_role_is_no_heading_and_a_total_is_no_entrant(write):
    text = "First name,Last name,Role\nAnn,Lee,Student\nBob,Day,TA\nTotal,,2"
    assert list(read_roster(write("roster.csv", text))) == ["Ann Lee", "Bob Day"]


@pytest.mark.parametrize(
    ("text", "message"), [("name\nAnn\nann", "rows 2 and 3 both name"), ("who\nAnn", "needs a column")]
)
def test_a_bad_roster_is_explained(write, text, message):
    with pytest.raises(ArenaError, match=message):
        read_roster(write("roster.csv", text))


def test_a_host_issues_tokens_and_exports_everyone_with_names_as_text(write, tmp_path):
    assert (
        arena_command("league", "init", "club", "--game", "kuhn", "--set", "league.hands=400").returncode == 0
    )
    write("roster.csv", 'name,email\n"=SUM(A1)",a@example.org\nBo,b@example.org\nCy,c@example.org')
    tokens = [
        row["token"]
        for row in csv.DictReader(io.StringIO(arena_command("league", "roster", "club", "roster.csv").stdout))
    ]
    assert len(set(tokens)) == 3 and not any(
        token.encode() in file.read_bytes() for token in tokens for file in tmp_path.glob("club/league.s*")
    )
    for name, content in {"=SUM(A1)": RAISER, "Bo": FOLDER}.items():
        (tmp_path / "bot.py").write_bytes(content)
        assert "sha256" in arena_command("league", "submit", "club", "bot.py", "--name", name).stdout
    assert "Nobody" in arena_command("league", "submit", "club", "bot.py", "--name", "Boo").stderr
    assert json.loads(arena_command("league", "run", "club", "--json").stdout)["played"] == 1
    rows = list(csv.DictReader(io.StringIO(arena_command("league", "export", "club").stdout)))
    assert [(row["name"], row["status"], row["mean"], row["email"][0]) for row in rows] == [
        ("'=SUM(A1)", "ranked", "100.0", "a"),
        ("Bo", "ranked", "-100.0", "b"),
        ("Cy", "no submission", "", "c"),
    ]
    write_sheet([{"name": "=SUM(A1)"}, {"name": "{=A1}"}], tmp_path / "grades.xlsx")
    assert [cell.data_type for cell in openpyxl.load_workbook(tmp_path / "grades.xlsx").active["A"]] == [
        "s"
    ] * 3


def test_the_web_app_guards_uploads(tmp_path):
    league = new_league(tmp_path / "club", league={"upload_mb": 0.02, "uploads_an_hour": 2})
    old, new = token_for(league, "ann"), token_for(league, "ann")
    client = TestClient(make_app(league))

    def upload(token, content=CALLER, name="bot.py"):
        return client.post(
            "/api/submissions",
            params={"name": name},
            content=content,
            headers={"Authorization": f"Bearer {token}"},
        ).status_code

    assert [upload(old), upload(""), upload(new, bytes(50_000)), upload(new, name="bot.exe")] == [
        401,
        401,
        413,
        400,
    ]
    assert [upload(new), upload(new), upload(new)] == [201, 201, 429]


def test_an_entrant_sees_nothing_of_anothers(league):
    talker = bot_text("print('my secret plan'); return FOLD if view.street == 2 else CALL")
    tokens = {name: token_for(league, name) for name in ("<i>ann</i>", "bob", "cy")}
    for name, content in zip(tokens, (talker, CALLER, RAISER), strict=True):
        enter(league, name, content)
    play_league(league)
    with league.reading() as transaction:
        secret = transaction.value("SELECT secret FROM league")
    client = TestClient(make_app(league))

    def page(path, name):
        return client.get(path, headers={"Authorization": f"Bearer {tokens[name]}"})

    seen = "".join(
        page(path, "bob").text
        for path in ("/", "/me", "/entrants/1", "/me/matches/1", "/me/leaks", "/api/standings", "/api/rules")
    )
    assert (
        "my secret plan" in page("/me", "<i>ann</i>").text
        and "my secret plan" not in seen
        and secret not in seen
    )
    assert "<i>ann" not in page("/", "bob").text and "&lt;i&gt;ann" in seen
    assert page("/me/matches/1", "cy").status_code == 404 and client.get("/me/matches/1").status_code == 401
    replays = json.loads(re.search(r'json">(.*?)</script>', page("/me/matches/1", "bob").text)[1])
    for replay in replays:  # ann always folds, so bob is never shown her cards
        places = [
            frame[2][seat] for frame in replay["frames"] for seat in frame[2] if int(seat) != replay["own"]
        ]
        assert places and all(cards == "?? ??" and quality is None for cards, _, quality, _ in places)
        assert replay["names"][replay["own"]] == "bob"
    text = page("/me/matches/1/hands.txt", "bob").text
    assert len(replays) == 50 and text.count("bob (you)") == text.count("<i>ann</i>  ?? ??") == 2 * 400
    assert all(len(set(re.findall(r"\b[2-9TJQKA][cdhs]\b", hand))) <= 2 + 4 for hand in text.split("\n\n"))
    assert page("/me/matches/1/hands.txt", "cy").status_code == 404


@pytest.mark.slow
def test_a_matchs_hands_are_dealt_again_to_the_same_winnings(league):
    token = token_for(league, "ann")
    for name, content in {
        "ann": bot_text("return RAISE if view.quality > 60 else FOLD"),
        "bob": CALLER,
    }.items():
        enter(league, name, content)
    play_league(league)
    client, gains = TestClient(make_app(league), headers={"Authorization": f"Bearer {token}"}), []
    for page in range(1, 9):
        text = client.get(f"/me/matches/1?order=losses&page={page}").text
        hands = json.loads(re.search(r'json">(.*?)</script>', text)[1])
        gains += [hand["gains"][hand["own"]] for hand in hands]
    assert len(gains) == 400 and gains == sorted(gains) and gains[0] < 0 < gains[-1]
    assert client.get("/me/matches/1?page=9").status_code == 404


@pytest.mark.slow
def test_while_the_final_is_unplayed_the_page_says_so_and_takes_no_upload(league, monkeypatch, caplog):
    token = token_for(league, "ann")
    for name, content in {"ann": RAISER, "bob": CALLER}.items():
        enter(league, name, content)
    play_league(league)
    set_deadline(league, "2099-12-01", None)
    set_deadline(league, "2099-12-03", "bob")
    monkeypatch.setattr("arena.league.running.play_league", lambda *_: 0)
    play_final(league, True, 1)
    client = TestClient(make_app(league))
    page = client.get("/").text
    assert "The final has begun: 0 of 1 match played." in page and "Final standings" not in page
    assert "ends the extensions of bob" in caplog.text
    signed_in = client.post("/login", data={"token": token, "next": "/me/leaks"})
    assert signed_in.url.path == "/me/leaks" and 'type="file"' not in client.get("/me").text
    assert client.get("/login?next=//elsewhere").url.path == "/me"


@pytest.mark.slow
def test_a_killed_server_loses_no_accepted_submission_and_leaves_no_process(league, tmp_path):
    (tmp_path / "bot.py").write_bytes(RAISER)
    enter(league, "bob", FOLDER)
    with served(league) as (address, server):
        assert address.startswith("http://127.0.0.1:")
        assert arena_command("check", "bot.py", "--league", address, "--hands", 300).returncode == 0
        receipt = arena_process(
            "league", "submit", address, "bot.py", "--json", ARENA_TOKEN=token_for(league, "ann")
        )
        family = psutil.Process(server.pid).children(recursive=True)
        server.kill()
    assert family and play_league(league) <= 1
    assert (grades(league)["ann"]["sha256"], grades(league)["ann"]["rank"]) == (
        json.loads(receipt.stdout)["sha256"],
        1,
    )
    for _ in range(300):
        time.sleep(0.1 * any(each.is_running() and each.status() != psutil.STATUS_ZOMBIE for each in family))
    assert not any(each.is_running() and each.status() != psutil.STATUS_ZOMBIE for each in family)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Team name,Name\nTotal,Ann\nKings,Cy\nTotal,", ["Ann", "Cy"]),
        ("Team,Members,Email\nKings,Ann and Cy,a@example.org", ["Kings"]),
        ("Name,Surname\nAnn,Lee", ["Ann Lee"]),
    ],
)
def test_a_roster_gives_the_names_that_a_host_would_expect(write, text, names):
    assert list(read_roster(write("roster.csv", text))) == names


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("tournament=sandbox", "tournament: should hold keys"),
        ("tournament.sandbox=false", "can't be off in a league"),
        ("league.hands=50", "league.hands: 50 are too few"),
    ],
)
def test_a_mistake_in_a_leagues_config_is_named(change, message):
    done = arena_command("league", "init", "club", "--game", "pennies", "--set", change)
    assert done.returncode == 2 and message in done.stderr


def test_a_bot_for_another_game_is_told_so_and_the_final_stays_closed(league):
    enter(league, "ann", CALLER + b"  game = 'brag'")
    play_final(league, now=True, workers=1)
    assert grades(league)["ann"]["note"] == "Version 1: It plays brag, not holdem."
    with pytest.raises(ArenaError, match="final has begun"):
        set_deadline(league, "none", None)


def test_the_pages_show_the_rules_and_refuse_a_wrong_address(league):
    client = TestClient(make_app(league))
    assert "structure: limit" in client.get("/").text
    assert client.get("/entrants/x").status_code == 404


@pytest.mark.parametrize("game", ["holdem", "brag"])
def test_init_and_the_pages_give_the_hands_that_are_really_played(game, tmp_path):
    changes = "--set", "league.hands=1000", "--set", "tables.seats=2"
    said = arena_command("league", "init", tmp_path / "club", "--game", game, *changes).stdout
    league = League(tmp_path / "club")
    for name, content in {"raiser": RAISER, "caller": CALLER}.items():
        enter(league, name, content)
    play_league(league)
    played = f"each bot plays {grades(league)['caller']['hands']:,} hands, in sittings of 12"
    assert "1,000" not in played and played in " ".join(said.split())
    assert TestClient(make_app(league)).get("/").text.count(played) == 2

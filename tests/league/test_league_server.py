"""A league's real server on loopback: behind a proxy, over bad connections, and while its host works."""

import os
import re
import shlex
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import httpx
import psutil
import pytest
from fastapi.testclient import TestClient
from league_support import (
    CALLER,
    FOLDER,
    RAISER,
    enter,
    needs_sandbox,
    new_league,
    served,
    token_for,
    wait_until,
)
from support import ROOT, arena_command

from arena import ArenaError
from arena.league import matches, running
from arena.league.grading import grade_rows
from arena.league.remote import send
from arena.league.running import play_league
from arena.league.store import League
from arena.league.web import make_app

pytestmark = needs_sandbox

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
PASSWORD = ("class", "open sesame")
NGINX_CONFIG = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    server {{
        listen 127.0.0.1:{port};
        auth_basic league; auth_basic_user_file passwords;
        {advised}
    }}
}}
"""


def kuhn_league(folder):
    league = new_league(folder, game="kuhn")
    for name, content in {"raiser": RAISER, "folder": FOLDER}.items():
        enter(league, name, content)
    return league


def edit(league, old, new):
    file = league.folder / "league.yaml"
    assert old in file.read_text()
    file.with_suffix(".new").write_text(file.read_text().replace(old, new))
    file.with_suffix(".new").replace(file)


def exported(league):
    return [
        (row["name"], row["from"], row["hands"], row["mean"]) for row in grade_rows(League(league.folder))
    ]


def shown(client):
    reply = client.get("/api/standings").json()
    return [(row["name"], reply["from"], row["hands"], row["mean"]) for row in reply["leaderboard"]]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    league, log = new_league(folder / "club", game="kuhn"), folder / "errors.txt"
    with log.open("w") as errors, served(league, errors) as (address, server):
        yield SimpleNamespace(league=league, address=address, server=server, log=log)


@pytest.fixture(scope="module")
def proxy(site, tmp_path_factory):
    """The address of an nginx that is set up as the manual advises, and asks for a password."""
    if NGINX is None:
        assert not os.environ.get("ARENA_REQUIRE_NGINX"), "nginx isn't installed"
        pytest.skip("nginx isn't installed")
    folder = tmp_path_factory.mktemp("nginx")
    advised = re.search(
        r"(?s)```nginx\n(.*?)```", (ROOT / "docs/how-to/host-a-league.md").read_text(encoding="utf-8")
    )[1]
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (folder / "passwords").write_text(":{PLAIN}".join(PASSWORD))
    (folder / "nginx.conf").write_text(
        NGINX_CONFIG.format(port=port, advised=advised.replace("http://127.0.0.1:8000", site.address))
    )

    def listening():
        assert nginx.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            wait_until(listening)
            yield f"http://127.0.0.1:{port}"
        finally:
            nginx.kill()


def connect(address):
    return socket.create_connection(("127.0.0.1", httpx.URL(address).port), timeout=60)


def start_post(line, path, token):
    """Sends the first thousandth of a body."""
    head = f"POST {path} HTTP/1.1\r\nHost: league\r\nAuthorization: Bearer {token}\r\nContent-Length: 1000000"
    line.sendall(f"{head}\r\n\r\n".encode() + bytes(1000))


@pytest.mark.parametrize("megabytes", [4, 40])
def test_a_large_upload_with_a_wrong_token_is_told_about_the_token(site, megabytes):
    with pytest.raises(ArenaError, match="needs your token"):
        send(site.address, "arena_wrong", "bot.zip", bytes(megabytes * 10**6))


def test_an_upload_far_past_the_limit_is_told_the_limit(site):
    with pytest.raises(ArenaError, match="5 MB at most"):
        send(site.address, token_for(site.league, "big"), "bot.zip", bytes(40 * 10**6))


def test_a_refusal_does_not_wait_for_the_rest_of_the_upload(site):
    with connect(site.address) as line:
        start_post(line, "/api/submissions?name=bot.py", "arena_wrong")
        assert line.recv(12) == b"HTTP/1.1 401"


def test_a_dropped_upload_is_not_entered_and_prints_nothing(site):
    token = token_for(site.league, "dropper")
    for path in "/api/submissions?name=bot.py", "/me/upload", "/login":
        with connect(site.address) as line:
            start_post(line, path, token)
            line.shutdown(socket.SHUT_WR)
            line.recv(1)
    assert send(site.address, token, "bot.py", CALLER)["version"] == 1
    assert site.log.read_text() == ""


def test_a_form_that_cannot_be_parsed_is_refused(site):
    headers = {
        "Authorization": f"Bearer {token_for(site.league, 'garbler')}",
        "Content-Type": "multipart/form-data; boundary=edge",
    }
    reply = TestClient(make_app(site.league)).post("/me/upload", content=b"no form", headers=headers)
    assert reply.status_code == 400


def test_an_entrant_signs_in_and_uploads_through_a_proxy_with_a_password(site, proxy):
    token = token_for(site.league, "Ann Lee")
    assert httpx.get(f"{proxy}/me", trust_env=False).status_code == 401
    with httpx.Client(
        base_url=proxy, auth=PASSWORD, follow_redirects=True, timeout=60, trust_env=False
    ) as browser:
        assert f"--league {proxy}" in browser.get("/me").text
        assert "<h2>Ann Lee</h2>" in browser.post("/login", data={"token": token}).text
        padded = CALLER + b"#" * 2_000_000
        assert "Version 1" in browser.post("/me/upload", files={"file": ("bot.py", padded)}).text
        browser.post("/logout")
        assert browser.post("/me/upload", files={"file": ("bot.py", CALLER)}).status_code == 401
    assert send(proxy, token, "bot.py", RAISER)["version"] == 2


@pytest.mark.parametrize(
    ("megabytes", "message"), [(4, "needs your token"), (7, "413 Request Entity Too Large.*a proxy")]
)
def test_a_refusal_through_a_proxy_gives_its_reason(proxy, megabytes, message):
    with pytest.raises(ArenaError, match=message):
        send(proxy, "arena_wrong", "bot.zip", bytes(megabytes * 10**6))


@pytest.mark.parametrize(
    ("header", "name"),
    [
        ("bearer {}", "header"),
        ("BEARER  {}", "header"),
        ("{}", "header"),
        ("Basic YTpi", "cookie"),
        ("Bearer one.of.the.proxys", "cookie"),
    ],
)
def test_a_token_in_the_header_counts_and_otherwise_the_cookie(site, header, name):
    client = TestClient(make_app(site.league), cookies={"arena_token": token_for(site.league, "cookie")})
    headers = {"Authorization": header.format(token_for(site.league, "header"))}
    assert f"<h2>{name}</h2>" in client.get("/me", headers=headers).text


@pytest.mark.slow
def test_the_process_that_plays_waits_for_the_server_on_a_pipe_that_is_not_its_stdin(site):
    """On Windows, importing NumPy or SciPy hangs while a thread reads standard input."""
    send(site.address, token_for(site.league, "early"), "bot.py", CALLER)
    wait_until(lambda: all(row["status"] != "waiting" for row in grade_rows(site.league)))
    (player,) = psutil.Process(site.server.pid).children()
    assert Path(f"/proc/{player.pid}/fd/0").readlink() == Path(os.devnull)


def test_the_pages_follow_an_edit_of_the_rules(tmp_path):
    league = kuhn_league(tmp_path / "club")
    play_league(league)
    client = TestClient(make_app(League(league.folder)))
    assert shown(client) == exported(league)
    edit(league, "hands: 400", "hands: 600")
    assert shown(client) == [] and "hands: 600" in client.get("/").text


@pytest.mark.slow
def test_a_server_plays_by_edited_rules_outlasts_a_mistake_and_carries_on_a_final(tmp_path, monkeypatch):
    league, log = kuhn_league(tmp_path / "club"), tmp_path / "errors.txt"

    def has_played(purpose, hands):
        wait_until(lambda: {row[1:3] for row in exported(league)} == {(purpose, hands)})
        return shown(client) == exported(league)

    def interrupt(*_):
        raise KeyboardInterrupt

    with (
        log.open("w") as errors,
        served(league, errors) as (address, _),
        httpx.Client(base_url=address, timeout=60, trust_env=False) as client,
    ):
        assert has_played("ladder", 400)
        before = shown(client)
        edit(league, "hands: 400", "hands: many")
        wait_until(log.read_text)
        assert shown(client) == before
        edit(league, "hands: many", "hands: 600")
        assert has_played("ladder", 600)
        monkeypatch.setattr(running, "play_league", interrupt)
        assert arena_command("league", "final", league.folder, "--now").returncode == 1
        assert has_played("final", 800)
    assert re.fullmatch(
        r"No match is played until .*league.yaml, line \d+: league.hands: .*\n", log.read_text()
    )


def test_a_server_does_not_start_on_rules_with_a_mistake(tmp_path):
    league = kuhn_league(tmp_path / "club")
    edit(league, "hands: 400", "hands: many")
    with pytest.raises(ArenaError, match=r"league\.hands"):
        make_app(League(league.folder))


def test_rules_edited_during_play_are_taken_up_and_nothing_is_kept_from_the_old(tmp_path, monkeypatch):
    league, play, sittings = kuhn_league(tmp_path / "club"), matches._play, []

    def play_and_edit(own, task):
        if not sittings:
            edit(league, "hands: 50", "hands: 20")
        sittings.append(own.rules.config["tables"]["hands"])
        return play(own, task)

    monkeypatch.setattr(matches, "_play", play_and_edit)
    assert play_league(league) == 1 and sittings == [50, 20]
    assert [row[2] for row in exported(league)] == [400, 400]


@pytest.mark.slow
def test_an_interrupted_final_gives_advice_that_finishes_it(tmp_path):
    league = kuhn_league(tmp_path / "our club")
    play_league(league)
    edit(league, "final_hands: 800", "final_hands: 1000000000")
    command = [sys.executable, "-m", "arena", "league", "final", league.folder, "--now"]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as final:
        try:
            wait_until(lambda: any(log.stat().st_size for log in tmp_path.glob("arena-*/run.log")))
            final.send_signal(signal.SIGINT)
            said = final.communicate(timeout=240)[1]
        finally:
            final.kill()
    assert "arena resume" not in said
    edit(league, "final_hands: 1000000000", "final_hands: 800")
    assert arena_command(*shlex.split(said.split("Go on with: arena ")[1])).returncode == 0
    assert {row[1:3] for row in exported(league)} == {("final", 800)}

"""The example, against a stand-in server on this machine that is slow, limits the rate and fails."""

import asyncio
import json
import random
import runpy
import shutil
import threading
import time
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from support import ROOT, arena_command

import arena

KEY = "sk-stand-in-0123456789"


class StandIn(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        with self.server.lock:
            status = self.server.rng.choices([200, 429, 500, 401], [80, 10, 5, 5])[0]
            self.server.statuses[status] += 1
        time.sleep(0.02)
        self.server.requests.append(request)
        actions = request["response_format"]["json_schema"]["schema"]["properties"]["action"]["enum"]
        reply = json.dumps(
            {"reason": f"too strong to fold, {self.headers['Authorization']}", "action": actions[1]}
        )
        good = {"choices": [{"message": {"role": "assistant", "content": reply}}]}
        if self.server.fixed is not None:
            status, good = 200, self.server.fixed
        body = json.dumps(
            good if status == 200 else {"error": f"no luck with {self.headers['Authorization']}"}
        )
        self.send_response(status)
        for name, value in {
            "Content-Type": "application/json",
            "Content-Length": len(body),
            "retry-after-ms": 10,
        }.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(ThreadingHTTPServer, "request_queue_size", 128)
    with ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as server:
        server.lock, server.rng, server.statuses = threading.Lock(), random.Random(1), Counter()
        server.requests, server.fixed = [], None
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{server.server_port}/v1")
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        monkeypatch.setenv("OPENAI_MODEL", "stand-in")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield server
        server.shutdown()


def test_the_example_rides_out_limits_keeps_its_reasons_and_never_stores_its_key(server, play):
    run = play([shutil.copy(ROOT / "examples" / "language_model.py", "model.py"), "caller"], 60)
    statuses, (styles,) = +server.statuses, [row for row in run.rows("styles") if row["name"] == "model"]
    assert statuses[429] and statuses[500] and styles["faults"] == statuses[401] > 0
    assert styles["decisions"] == statuses[200] + statuses[401] and styles["folds"] < 5
    assert not any(KEY.encode() in file.read_bytes() for file in run.folder.rglob("*") if file.is_file())
    shown = arena_command("replay", run.folder, "--hand", 3).stdout
    assert "model chose call on the" in shown and "too strong to fold, Bearer $OPENAI_API_KEY" in shown
    assert server.statuses == statuses


def answer(content='{"action": "call"}', finish_reason="stop", **more):
    return {"choices": [{"message": {"content": content}, "finish_reason": finish_reason, **more}]}


@pytest.fixture
def example(server):
    return runpy.run_path(str(ROOT / "examples" / "language_model.py"))


def asked(example, view):
    async def once():
        async with example["client"]():
            return await example["LanguageModel"]().act(view)

    return asyncio.run(once())


def test_only_arenas_clock_limits_a_slow_answer(example):
    assert example["client"]().timeout is None


@pytest.mark.parametrize(
    ("body", "said"),
    [
        (answer("raise to 4", "length"), "cut off.*length"),
        (answer("call", "content_filter"), "cut off.*content_filter"),
        ({"error": {"message": "No credit left", "code": 402}}, "no reply.*No credit left"),
        (answer(error={"message": "Upstream died"}), "Upstream died"),
        ({"choices": []}, "no reply"),
        ("Please log in", "no reply.*Please log in"),
        (answer(None), "no text"),
    ],
)
def test_a_failure_inside_a_200_is_named_and_not_played(server, example, body, said):
    server.fixed = body
    with pytest.raises(arena.ArenaError, match=said):
        asked(example, arena.spot("holdem"))
    assert len(server.requests) == 1


def test_the_model_is_told_the_game_the_stakes_and_how_to_check(server, example):
    server.fixed = answer()
    view = arena.spot("holdem", betting={"structure": "no-limit", "blinds": [50, 100], "stack": 7000})
    assert asked(example, view) == arena.CALL
    (request,) = server.requests
    briefing = request["messages"][0]["content"]
    assert all(words in briefing for words in ("hold'em", "no-limit", "50", "7,000", "To check, answer call"))
    assert "minimum" not in json.dumps(request) and "maximum" not in json.dumps(request)

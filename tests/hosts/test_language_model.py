"""The example, against a stand-in server on this machine that is slow, limits the rate and fails."""

import json
import random
import shutil
import threading
import time
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from support import ROOT, arena_command

KEY = "sk-stand-in-0123456789"


class StandIn(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        with self.server.lock:
            status = self.server.rng.choices([200, 429, 500, 401], [80, 10, 5, 5])[0]
            self.server.statuses[status] += 1
        time.sleep(0.02)
        actions = request["response_format"]["json_schema"]["schema"]["properties"]["action"]["enum"]
        reply = json.dumps(
            {"reason": f"too strong to fold, {self.headers['Authorization']}", "action": actions[1]}
        )
        good = {"choices": [{"message": {"role": "assistant", "content": reply}}]}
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

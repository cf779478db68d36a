"""No key reaches a run's folder, a champion or a league's host. All these keys are made up."""

import io
import shutil
import zipfile
from pathlib import Path

import pytest

import arena
from arena import ArenaError
from arena.league.uploads import pack_upload
from arena.players import carried_files, trust
from arena.players.left_out import is_private
from arena.tracebacks import error_line, short_repr

QUIETLY = {"workers": 1, "progress": False}
KEY = "made-up-Zq7Lw2Xn9Rt4Vb6Km1Pd8"
BOT = """
from arena import CALL, RAISE, Bot, Gene
from credentials import KEY
from pathlib import Path

for name in ".env", "token.txt", "credentials.json", "weights.txt":
    (Path(__file__).parent / name).read_text()

class Mine(Bot):
    game = "kuhn"
    nerve = Gene(0, 1)
    def act(self, view):
        return RAISE if view.can_raise and self.random() < self.nerve else CALL
"""
PRIVATE = [".env", "credentials.json", "credentials.py", "token.txt"]


@pytest.fixture(autouse=True)
def _apart(monkeypatch, tmp_path):
    monkeypatch.setattr(carried_files, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setattr(trust, "user_data_path", lambda *_, **__: tmp_path / "data")


@pytest.fixture
def home(write):
    for name in PRIVATE:
        write(f"home/{name}", f"KEY = {KEY!r}")
    write("home/weights.txt", "1 2 3")
    return write("home/bot.py", BOT).parent


def evolve(bot):
    pool = [{"bot": bot, "count": 2, "evolve": True}]
    config = {"game": "kuhn", "seed": 1, "pool": pool, "tables": {"per_evening": 2}}
    return arena.evolve(
        config | {"evolution": {"scheme": "ten-dyke", "evenings": 2}, "tournament": {"hands": 2000}},
        **QUIETLY,
    )


def holding(folder, text):
    return [file.name for file in folder.rglob("*") if file.is_file() and text.encode() in file.read_bytes()]


@pytest.mark.parametrize("bot", ["home", "home/bot.py"])
def test_a_run_and_its_champion_leave_them_out_and_say_how_to_go_on(home, bot, caplog):
    run = evolve(bot)
    assert run.rows("faults") == [] and holding(run.folder, KEY) == [] and "token.txt" in caplog.text
    heading = (run.folder / "champion.yaml").read_text().partition("\nbot:")[0]
    carried, left_out = heading.split("Left out")
    assert "weights.txt" in carried and "bot.py" in carried
    assert all(name in left_out and name not in carried for name in PRIVATE)
    (copy,) = run.folder.rglob("bot.py")
    with pytest.raises(ArenaError, match=rf"token\.txt.*Put your own in {copy.parent}"):
        arena.resume(run.folder, evenings=1, **QUIETLY)
    with pytest.raises(ArenaError, match=r"token\.txt.*Put your own in"):
        evolve(run.champion)
    for name in PRIVATE:
        shutil.copy(home / name, copy.parent)
        shutil.copy(home / name, next(Path("cache").rglob("bot.py")).parent)
    longer = arena.resume(run.folder, evenings=1, **QUIETLY)
    assert longer.rows("faults") == [] and sorted(holding(run.folder, KEY)) == PRIVATE
    assert KEY not in str(longer.champion) and evolve(longer.champion).rows("faults") == []


def test_a_file_that_the_bot_never_names_holds_nothing_up(write, play):
    write("home/token.txt", KEY), write("home/.git/config", KEY)
    write("home/bot.py", "import arena\nclass Mine(arena.Bot):\n  def act(self, view): return arena.CALL")
    run = play(["home", "mixed"], 200, "kuhn")
    note = (run.folder / "bots/home/bot.left-out.txt").read_text()
    assert "token.txt" in note and ".git" in note and holding(run.folder, KEY) == []
    assert arena.rerun(run.folder, **QUIETLY).differences(run) == []


def test_a_key_in_the_bots_own_code_is_neither_carried_nor_sent(home, monkeypatch, caplog):
    monkeypatch.setenv("MODEL_API_KEY", KEY)
    (home / "bot.py").write_text(f"{BOT}# {KEY}")
    assert holding(evolve("home").folder, KEY) == ["bot.py"] and "has a key in its code" in caplog.text
    for path in home, home / "bot.py":
        with pytest.raises(ArenaError, match="has a key in it"):
            pack_upload(path)


def test_an_upload_that_needs_them_is_refused(home):
    with pytest.raises(ArenaError, match=r"bot\.py uses .*credentials\.py.*can't be sent"):
        pack_upload(home)


def test_an_upload_leaves_them_out_and_lists_both(home, caplog):
    (home / "bot.py").write_text("import arena")
    assert zipfile.ZipFile(io.BytesIO(pack_upload(home)[1])).namelist() == ["bot.py", "weights.txt"]
    assert all(name in caplog.text for name in [*PRIVATE, "weights.txt"])


def test_credentials_are_told_from_a_bots_data(write):
    private = "prod.env hf_token.txt api-key.txt secrets.toml client_secret_12.json id_rsa server.pem"
    data = "token_counts.json tokens.txt tokenizer.json secret_sauce.py keys.npy monkey.py hand_keys.json"
    assert all(is_private(write(name, "")) for name in private.split())
    assert not any(is_private(write(name, "risk-of-ruin-after-1000-hands-played")) for name in data.split())
    assert is_private(write("settings.json", '{"model": "sk-' + "made1up" * 4 + '"}'))


@pytest.mark.parametrize(
    ("name", "ordinary", "secret"),
    [
        ("keys.py", "def key(view):\n    return view.key", f"OPENAI = {KEY!r}"),
        ("key.py", "DIGITS = '0123456789abcdefghijklmnopqrstuv'", f"KEY: str = {KEY!r}"),
        ("hand_key.py", "DECK = '2c2d2h2s3c3d3h3s4c4d4h4s'", "API_KEY = 'short'"),
        ("infoset_key.py", "key = preflop_bucket_of_169_classes(cards)", f"key = {KEY!r}"),
        ("action_token.py", "TOKEN = 'r'", f"TOKEN = {KEY!r}"),
        ("auth.py", "password = os.environ['PASSWORD']", "password = 'hunter2'"),
        ("state_key.json", '{"key": "street-bucket-history"}', f'{{"key": "{KEY}"}}'),
        ("keys.json", '["AsKd:cr300c/r900c/r2700", "K:cb"]', f'{{"openai": "{KEY}"}}'),
        ("keys.yaml", "".join(f"k{n}: {7**n:040x}f\n" for n in range(99)), f"openai: {KEY}"),
        ("OpenAI-Key.txt", "J means jack", f"{KEY}\n"),
    ],
    ids=lambda text: text[:15],
)
def test_a_doubtful_name_is_judged_by_what_the_file_holds(write, name, ordinary, secret):
    assert not is_private(write(name, ordinary))
    assert is_private(write(name, secret))


def test_a_bot_with_a_module_of_infoset_keys_is_played_again(write, play):
    write("home/keys.py", "def key(view):\n    return view.key")
    code = "import arena, keys\nclass Mine(arena.Bot):\n  def act(self, view): return arena.CALL"
    run = play([write("home/bot.py", code), "mixed"], 200, "kuhn")
    assert arena.rerun(run.folder, **QUIETLY).differences(run) == []


def test_an_empty_file_is_not_advised_in_place_of_a_module(home, play):
    run = play([home / "bot.py", "mixed"], 200, "kuhn")
    with pytest.raises(ArenaError, match=r"credentials\.py must define what the bot imports") as refusal:
        arena.rerun(run.folder, **QUIETLY)
    assert "empty file" not in str(refusal.value)


def test_nobody_is_asked_to_give_a_key_to_a_strangers_code(home, tmp_path):
    champion = evolve("home").folder / "champion.yaml"
    shutil.rmtree(tmp_path / "data")  # the record of what was bred here
    with pytest.raises(ArenaError, match=r"give it no key of yours.*--trust") as refusal:
        evolve(str(champion))
    assert "Put your own" not in str(refusal.value)


@pytest.mark.page
@pytest.mark.parametrize("mistake", ["raise ValueError('401: bad key ' + KEY)", "return KEY"])
def test_a_key_that_a_plain_bot_quotes_is_stored_nowhere(write, play, monkeypatch, mistake):
    monkeypatch.setenv("MODEL_API_KEY", KEY)
    code = (
        "import os, arena\nKEY = os.environ['MODEL_API_KEY']\nclass Mine(arena.Bot):\n  def act(self, view): "
    )
    run = play([write("mine.py", code + mistake), "mixed"], 200, "kuhn")
    assert "report.html" in holding(run.folder, "$MODEL_API_KEY") and holding(run.folder, KEY[-10:]) == []


def test_no_part_of_a_key_is_left_where_a_message_is_cut(monkeypatch):
    monkeypatch.setenv("MODEL_API_KEY", KEY)
    for start in range(160, 200):
        assert KEY[:6] not in error_line(ValueError("x" * start + KEY))
    assert KEY[-6:] not in short_repr([f"the server turned down {KEY}"])

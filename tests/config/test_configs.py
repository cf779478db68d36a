import copy
import pickle

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from support import TESTS

import arena
from arena import ArenaError
from arena.config import yaml_text
from arena.config.document import open_config, parse_override, read_document
from arena.config.yaml_text import YamlProblem, dump_yaml, load_yaml
from arena.ranking.config import TournamentConfig
from arena.runs.external_seats import ExternalSeat
from arena.runs.plan import make_plan

CLEAN = """\
game: holdem
seed: 7
betting:
  structure: no-limit
pool: [random, caller]
tournament:
  hands: 2000
  duplicate: true
"""


def leaderboard(file):
    return arena.tournament(file, workers=1, progress=False).rows("leaderboard")


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("  ", "\t").encode(),
        ("# café\n" + CLEAN).encode("cp1252"),
        CLEAN.replace("holdem", "Hold'em")
        .replace("no-limit", "No Limit")
        .replace("caller", "Caller")
        .encode(),
        CLEAN.replace("2000", "2e3").replace("true", "yes").encode(),
        CLEAN.replace("2000", "2,000").encode(),
    ],
)
def test_a_config_reads_the_same_however_it_was_saved(write, content):
    expected = leaderboard(write("clean.yaml", CLEAN))
    file = write("données d'été/my config.yaml", "")
    file.write_bytes(content)
    assert leaderboard(file) == expected


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("structure", "structur", "line 4: betting.structur: unknown key. Did you mean 'structure'"),
        ("no-limit", "no-limt", "line 4: betting.structure: .* Did you mean 'no-limit'"),
        ("holdem", "holdum", "line 1: game: .* Did you mean 'holdem'"),
        ("caller", "caler", "line 5: pool.1: .* Did you mean 'caller'"),
        ("2000", "lots", "line 7: tournament.hands: should be a valid integer"),
        ("2000", "1", "line 7: tournament.hands: 1 are too few"),
        ("seed: 7", "seats: 2", "line 2: seats: unknown key. It belongs under tables"),
        ("seed: 7", "game: brag", "line 2: repeats the key 'game' of line 1"),
        ("seed: 7", "tables: {seats: 11}", "line 2: tables.seats"),
        ("seed: 7", "seed: [7", "isn't valid YAML"),
        ("seed: 7", "a: &a [*a]", "line 2: uses .a before that is defined"),
        ("seed: 7", "a: &a [" + "1, " * 999 + "]\nb: [" + "*a, " * 999 + "]", "line 3: expands to more than"),
        ("seed: 7", "---\nseed: 7", "line 2: has a second document"),
        ("seed: 7", "a: " + "[" * 500, "nested more than"),
    ],
)
def test_a_mistake_is_placed_and_explained_before_any_work(write, tmp_path, old, new, message):
    with pytest.raises(ArenaError, match=f"wrong.yaml.*{message}"):
        leaderboard(write("wrong.yaml", CLEAN.replace(old, new)))
    assert not (tmp_path / "runs").exists()


@pytest.mark.parametrize("text", ["", "# game: brag\n", "---\n", "{}"])
def test_an_empty_config_is_refused(write, tmp_path, text):
    with pytest.raises(ArenaError, match=r"blank\.yaml is empty"):
        leaderboard(write("blank.yaml", text))
    assert not (tmp_path / "runs").exists()


def test_a_list_that_is_too_long_is_refused_before_the_rest_is_read(monkeypatch):
    monkeypatch.setattr(yaml_text, "MAX_VALUES", 1000)
    with pytest.raises(YamlProblem, match="more than 1,000 values"):
        load_yaml("genes: [" + "1," * 2000 + "\n@ isn't YAML")


def test_anchors_and_merges_read_as_pyyaml_reads_them():
    text = "a: &a {x: 1, y: [2, &b b]}\nc: &c {x: 3, z: *b}\nd: {<<: [*a, *c], y: 4}\ne: *a\n'<<': !!str 5"
    data = load_yaml(text)[0]
    assert data == yaml.safe_load(text)
    assert data["e"]["y"] is not data["a"]["y"]


def test_paths_start_from_the_config(write):
    write("club/bots/tight.yaml", "bot: threshold")
    config = write("club/night.yaml", CLEAN.replace("random", "bots/tight.yaml"))
    assert {row["name"] for row in leaderboard(config)} == {"tight", "caller"}


def test_words_that_yaml_would_turn_into_numbers_stay_words():
    assert load_yaml("[3:2, 010, no, 1e6]")[0] == ["3:2", 10, "no", 1e6]


@given(st.text() | st.text("ab:,[]{}&*!<-#'\"\n\t 01.e", max_size=40))
def test_any_text_gives_data_or_our_own_error(text):
    try:
        data = load_yaml(text)[0]
    except YamlProblem:
        return
    assert load_yaml(dump_yaml(data))[0] == data


def warnings_for(write, text, **changes):
    document = read_document(write("stakes.yaml", text), "config")
    for path, value in changes.items():
        document.set(*parse_override(f"{path}={value}"))
    make_plan(document, TournamentConfig)
    assert load_yaml(dump_yaml(document.data))[0] == document.data
    return "\n".join(document.warnings)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("betting: {stack: 1}", "line 1: betting.stack: 1 is no more than the big blind of 2"),
        (
            "betting: {stack: [200, 3], ante: 1}\ntables: {seats: 2}",
            "3 is no more than the big blind and ante of 3",
        ),
        ("betting: {structure: no-limit, cap: 2}", "betting.cap: 2 is no more"),
        ("game: draw\nbetting: {blinds: [], ante: 5, stack: 4}", "4 is no more than the ante of 5"),
        ("game: brag\nbetting: {stack: 1}", "1 is no more than the ante of 1"),
        (
            "betting:\n  stack: 10.000",
            "line 2: betting.stack: 10.000 is read as 10. If you meant 10,000, write 10000",
        ),
        ("betting: {blinds: [500, 500.000]}", "betting.blinds.1: 500.000 is read as 500"),
        ("game: blackjack\nbetting: {bankroll: 20.000}", "betting.bankroll: 20.000 is read as 20"),
        ("tournament: {hands: 100.000}", "tournament.hands: 100.000 is read as 100"),
    ],
)
def test_a_probable_slip_is_warned_of(write, text, warning):
    assert warning in warnings_for(write, text)


def test_only_what_is_played_is_warned_of(write):
    assert warnings_for(write, "betting: {stack: 3.0, rise_factor: 2.000}") == ""
    assert warnings_for(write, "betting: {stack: 1.000}", **{"betting.stack": 1000}) == ""
    assert "5.000 is read as 5" in warnings_for(write, "game: holdem", **{"betting.stack": "5.000"})


def test_a_run_with_a_doubtful_number_plays_and_says_so(write, caplog):
    rows = leaderboard(write("dot.yaml", "game: kuhn\ntournament:\n  hands: 900.000"))
    assert rows and "line 3: tournament.hands: 900.000 is read as 900" in caplog.text


@pytest.mark.parametrize(
    "change",
    [
        "plan.config.seed = 2",
        "plan.config.tournament.hands = 5",
        "plan.setup.settings.betting.ante = 1",
        "plan.setup.settings.betting.blinds[0] = 2",
        "plan.entries[0].genes['x'] = 1",
        "plan.config.pool.pop()",
        "plan.names.append('x')",
        "plan.with_values('tournament', hands=5).config.tournament.hands = 6",
    ],
)
def test_a_checked_plan_cannot_be_changed(change):
    plan = make_plan(open_config({"pool": ["caller", "raiser"]}), TournamentConfig)
    with pytest.raises(TypeError, match="can't be changed"):
        exec(change)
    assert plan.config.tournament.hands is None


def test_a_checked_config_can_be_copied_and_reused_and_its_validators_fill_in_defaults():
    settings = make_plan(open_config({"pool": ["caller", "raiser"]}), TournamentConfig).setup.settings
    assert settings.betting.blinds == [1, 2] and type(settings)(betting=settings.betting) == settings
    for copied in copy.deepcopy(settings), pickle.loads(pickle.dumps(settings)):
        assert copied == settings
        copied.betting.blinds[1] = copied.betting.ante = 4
        assert (settings.betting.blinds, settings.betting.ante) == ([1, 2], 0)


def test_a_users_game_fills_in_its_defaults_in_a_validator(write):
    game = (TESTS / "fixtures" / "released-games" / "kuhn_0_1.py").read_text()
    settings = """
from pydantic import model_validator

class Stakes(Section):
    antes: list[int] = [1]
    most: int | None = None

    @model_validator(mode="after")
    def fill(self):
        self.most = self.most or 2 * self.antes[0]
        self.antes.sort()
        return self

class KuhnSettings(Section):
    stakes: Stakes = Stakes()
"""
    file = write("mine.py", game.replace("class KuhnSettings(Section):\n", settings))
    for given_stakes, filled in ({}, ([1], 2)), ({"stakes": {"antes": [3, 2]}}, ([2, 3], 6)):
        config = {"game": str(file), "pool": [ExternalSeat], **given_stakes}
        stakes = make_plan(open_config(config), TournamentConfig).setup.settings.stakes
        assert (stakes.antes, stakes.most) == filled

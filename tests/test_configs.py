import pytest
from hypothesis import given
from hypothesis import strategies as st

import arena
from arena import ArenaError
from arena.config.yaml_text import YamlProblem, dump_yaml, load_yaml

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
        ("seed: 7", "a: &a [*a]", "expands to more than"),
        ("seed: 7", "a: " + "[" * 500, "nested more than"),
    ],
)
def test_a_mistake_is_placed_and_explained_before_any_work(write, tmp_path, old, new, message):
    with pytest.raises(ArenaError, match=f"wrong.yaml.*{message}"):
        leaderboard(write("wrong.yaml", CLEAN.replace(old, new)))
    assert not (tmp_path / "runs").exists()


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

"""What was stored in each released format still opens."""

import json
import shutil

import pytest
from league_support import RAISER, enter, needs_sandbox
from support import TESTS, recorded_text

import arena
from arena.kinds.reporting import write_report
from arena.league.grading import grade_rows
from arena.league.running import play_league
from arena.league.store import League
from arena.runs.storage.history_reader import history_file, read_hands


@pytest.fixture(params=["format-1", "format-2"])
def runs(request, tmp_path):
    return shutil.copytree(TESTS / "fixtures" / request.param, tmp_path / "runs")


@pytest.mark.parametrize("name", ["evolution", "tournament"])
def test_a_stored_run_opens_whole_and_plays_the_same_again(runs, name):
    run = arena.open_run(runs / name)
    assert run.leaderboard["name"].tolist() == [
        line.split(",")[1] for line in (run.folder / "leaderboard.csv").read_text().splitlines()[1:]
    ]
    assert write_report(run).stat().st_size > 0
    assert {hand.check().status for hand in read_hands(history_file(run.folder))} == {"matched"}
    again = arena.rerun(run.folder, workers=1, progress=False)
    if name == "tournament":
        assert_close(again.rows("leaderboard"), run.rows("leaderboard"))
    else:  # these champions were chosen without a race, so only the breeding is the same
        assert_close(again.rows("history"), run.rows("history"))
        assert_close(again.rows("genomes"), run.rows("genomes"))
    assert run.rows("pairs")
    if name == "tournament":
        assert_close(again.rows("pairs"), run.rows("pairs"))


def test_a_stored_checkpoint_and_genome_can_be_played_on(runs, play):
    assert arena.resume(runs / "tournament", hands=400, progress=False).hands == 800
    assert play([runs / "evolution" / "champion.yaml", "caller"], 200).rows("faults") == []


@needs_sandbox
@pytest.mark.parametrize("name", ["format-1/league", "league-2"])
def test_a_stored_league_opens_whole_and_plays_on(tmp_path, name):
    league = League(shutil.copytree(TESTS / "fixtures" / name, tmp_path / "league"))
    assert [(row["name"], row["status"], row["mean"]) for row in grade_rows(league)] == [
        ("raiser", "ranked", 75),
        ("folder", "ranked", -75),
        ("broken", "failed", None),
    ]
    enter(league, "newcomer", RAISER)
    assert play_league(league) == 2


STOPPED = TESTS / "fixtures" / "stopped-0.1"
"""Runs that release 0.1 was stopped in. Each has, in unbroken.json, what that release gives if left alone."""


@pytest.mark.parametrize("name", sorted({folder.name for folder in STOPPED.iterdir()} - {"study"}))
def test_a_run_stopped_under_the_first_release_ends_as_it_would_have_there(tmp_path, name):
    run, unbroken = resumed(tmp_path, name)
    assert recorded_text(run) == unbroken["recorded"]
    if run.champion and run.champion["name"] != unbroken["champion"]["name"]:
        # That release had no race. The pool is the same, but the champion decides the last seating.
        assert {row["name"] for row in unbroken["tables"]["leaderboard"]} == set(run.leaderboard["name"])
        for table in ("leaderboard", "pairs", "highlights"):
            del unbroken["tables"][table]
    else:
        assert_close(run.champion, unbroken["champion"])
    if (
        name == "elimination"
    ):  # that release compared pairs in the first stage, not the last that both reached
        del unbroken["tables"]["pairs"]
    if run.kind == "evolution":  # that release measured progress against random genomes
        assert run.rows("progress")[-1]["leader"] == unbroken["tables"].pop("progress")[-1]["leader"]
    # That release kept a bot's first ten faults, and those that it had kept by the stop come first.
    faults = unbroken["tables"].pop("faults", [])
    assert_close(run.rows("faults")[: len(faults)], faults)
    for table, rows in unbroken["tables"].items():
        last_only = (run.kind, table) == ("tournament", "history")
        assert_close(run.rows(table)[-len(rows) :] if last_only else run.rows(table), rows)


def test_a_study_stopped_under_the_first_release_keeps_its_champions_and_races_for_the_rest(tmp_path):
    run, unbroken = resumed(tmp_path, "study")
    champions = unbroken["tables"]["champions"]
    assert_close(run.rows("champions"), champions[:2] + [without_genes(row) for row in champions[2:]])
    assert len(run.rows("history")) == len(unbroken["tables"]["history"])
    assert run.notes[-1].startswith("An earlier release began this run")


def test_a_timed_study_that_an_earlier_release_began_is_repeated_to_the_same_lengths(tmp_path):
    folder = shutil.copytree(STOPPED / "study", tmp_path / "study")
    config = folder / "config.yaml"
    config.write_text(config.read_text().replace("  evenings: 5", "  evenings: 5\n  seconds: 0.000001"))
    run = arena.resume(folder, workers=1, progress=False)
    again = arena.rerun(folder, workers=1, progress=False)
    assert [row["evenings"] for row in run.rows("champions")] == [5, 5, 1, 1]
    assert [row["evenings"] for row in again.rows("champions")] == [5, 5, 1, 1]


@pytest.mark.parametrize("kept", [None, 100])
def test_a_stopped_run_goes_on_once_its_lost_hands_are_put_back(tmp_path, kept):
    folder = shutil.copytree(STOPPED / "ten-dyke", tmp_path / "ten-dyke")
    file = folder / "hands.jsonl"
    whole = file.read_bytes()
    file.unlink()
    if kept:
        file.write_bytes(whole[:kept])
    with pytest.raises(arena.ArenaError, match="is cut short" if kept else "is missing"):
        arena.resume(folder, workers=1, progress=False)
    file.write_bytes(whole)
    run = arena.resume(folder, workers=1, progress=False)
    assert recorded_text(run) == json.loads((folder / "unbroken.json").read_text())["recorded"]


def without_genes(row):
    return {key: value for key, value in row.items() if key != "genes"}


def resumed(tmp_path, name):
    folder = shutil.copytree(STOPPED / name, tmp_path / name)
    unbroken = json.loads((folder / "unbroken.json").read_text())
    run = arena.resume(folder, workers=1, progress=False)
    assert run.hands == unbroken["hands"]
    return run, unbroken


FROM_INTERVALS = ("verdict", "best_rank", "worst_rank")


def assert_close(found, expected):
    """To rounding, which differs among processors. Later releases may add keys, and widen intervals."""
    if isinstance(expected, dict):
        for key, value in expected.items():
            if key.endswith("low") and isinstance(value, float):
                assert found[key] <= value
            elif key.endswith("high") and isinstance(value, float):
                assert found[key] >= value
            elif key not in FROM_INTERVALS:
                assert_close(found[key], value)
    elif isinstance(expected, list):
        for pair in zip(found, expected, strict=True):
            assert_close(*pair)
    elif isinstance(expected, str) and expected.startswith('{"game"'):  # a hand, with all of its settings
        assert_close(json.loads(found), json.loads(expected))
    else:
        assert found == (pytest.approx(expected, 1e-9, 1e-9) if isinstance(expected, float) else expected)

"""`arena learn` makes a run like any other."""

import json
import shlex
from pathlib import Path

import pytest
from support import arena_command

import arena
from arena.errors import ArenaError
from arena.learning.blackjack import learner as blackjack
from arena.learning.blackjack.saving import file_stems
from arena.learning.chemin_de_fer import learner as chemin_de_fer
from arena.runs.storage import run_folder
from arena.runs.storage.states import RunState

VARIANTS = "learning.variants={a: {decks: 1}, 'a values': {shoe: {5: 0}}}"
CASES = {
    "blackjack": (blackjack, ["blackjack", "--hands", 8000], 200),
    "variants": (blackjack, ["blackjack", "--hands", 8000, "--set", VARIANTS], 500),
    "chemin": (chemin_de_fer, ["chemin-de-fer", "--hands", 25_500, "--set", "rules.decks=6"], 20),
}
"""The learner, the command, and the job at which it is stopped."""


def learn(arguments, out, *more):
    return arena_command("learn", *arguments, "--seed", 1, "--workers", 1, "--out", out, *more)


def saved(folder):
    files = [*folder.glob("*.csv"), *folder.glob("*.yaml")]
    return {file.name: file.read_text(encoding="utf-8") for file in files}


@pytest.mark.parametrize("case", CASES)
def test_a_stopped_learning_goes_on_from_its_checkpoint_to_the_same_table(case, tmp_path, monkeypatch):
    module, arguments, stop = CASES[case]
    monkeypatch.setattr(run_folder, "_SAVE_SECONDS", 0)
    monkeypatch.setattr(run_folder, "_WORK_A_SAVE", 0)
    monkeypatch.setattr(chemin_de_fer, "_COUPS_A_JOB", 1000)
    play_job, jobs = module._play_job, []

    def counted(*job):
        jobs.append(job)
        if len(jobs) == stop:
            raise OSError("The disk is full.")
        return play_job(*job)

    monkeypatch.setattr(module, "_play_job", counted)
    assert "arena resume" in learn(arguments, tmp_path / "stopped").stderr
    assert not arena.open_run(tmp_path / "stopped").finished
    resumed = arena.resume(tmp_path / "stopped", workers=2, progress=False)
    with_stop = len(jobs)
    assert learn(arguments, tmp_path / "whole").returncode == 0
    whole = len(jobs) - with_stop
    assert with_stop - whole <= 10  # only the step that was stopped is played twice
    assert saved(resumed.folder) == saved(tmp_path / "whole")
    assert resumed.rows("cells") and resumed.differences(arena.open_run(tmp_path / "whole")) == []
    assert not (resumed.folder / "checkpoints").exists()


@pytest.mark.page
@pytest.mark.parametrize("case", CASES)
def test_a_learning_is_repeated_shown_and_reported_from_its_folder(case, tmp_path):
    first = json.loads(learn(CASES[case][1], tmp_path / "first", "--json").stdout)
    folder = first["run"]
    assert first.items() <= json.loads(arena_command("leaderboard", folder, "--json").stdout).items()
    assert " as " in arena_command("leaderboard", folder).stdout
    (tmp_path / "first" / "report.html").unlink()
    assert "What was learned" in Path(arena_command("report", folder).stdout.strip()).read_text("utf-8")
    rerun = arena_command("rerun", folder, "--workers", 1, "--out", tmp_path / "again")
    assert "The results are the same" in rerun.stdout
    assert saved(tmp_path / "again") == saved(tmp_path / "first")

    config = tmp_path / "first" / "config.yaml"
    config.write_text(config.read_text("utf-8").replace("seed: 1", "seed: 2"), "utf-8")
    assert arena_command("rerun", folder, "--workers", 1, "--out", tmp_path / "other").returncode == 1
    with pytest.raises(ArenaError, match="can't be extended"):
        arena.resume(folder, hands=1000)


@pytest.mark.parametrize("case", ["blackjack", "chemin"])
def test_an_edited_learning_is_refused_with_a_command_that_starts_it_afresh(case, tmp_path):
    learn(CASES[case][1], tmp_path / "first")
    with run_folder.RunFolder(tmp_path / "first").database() as database:
        RunState(database).finished = False
    config = tmp_path / "first" / "config.yaml"
    config.write_text(config.read_text("utf-8").replace("seed: 1", "seed: 2"), "utf-8")
    advice = arena_command("resume", tmp_path / "first").stderr.split("a new run with: arena ")[1]
    again = arena_command(*shlex.split(advice), "--workers", 1, "--out", tmp_path / "again")
    assert again.returncode == 0 and arena.open_run(tmp_path / "again").seed == 2


def test_no_variants_files_take_the_place_of_anothers():
    assert file_stems(["a", "A", "a values", "!"]) == ["a", "A-2", "a-values-2", "table"]


def test_asking_for_its_leaderboard_as_csv_names_the_tables_that_it_has():
    arena_command("learn", "chemin-de-fer", "--hands", 1000, "--workers", 1, "--out", "run")
    done = arena_command("leaderboard", "run", "--format", "csv")
    assert done.returncode and "--table: cells." in done.stderr

"""Each kind of run in each stored format reads the same, is left as it is by reading, and plays on."""

import json
import shutil

import pytest
from support import TESTS, arena_command

import arena
from arena.runs.storage.differences import first_difference

QUIETLY = {"workers": 1, "progress": False}
KINDS = {
    "tournament": "tournament",
    "learning": "learning",
    "extended": "evolution",
    "study": "study",
    "exploit": "exploit",
    "evolved-exploit": "evolved-exploit",
    "solution": "solution",
}
FIXTURES = TESTS / "fixtures"
every_kind = pytest.mark.parametrize(
    "stored_as",
    sorted(file.parent.relative_to(FIXTURES).as_posix() for file in FIXTURES.rglob("results.json")),
)


@pytest.fixture
def folder(tmp_path, stored_as):
    """Its results.json has what that release read from it."""
    return shutil.copytree(FIXTURES / stored_as, tmp_path / stored_as)


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.page
@every_kind
def test_it_reads_as_its_release_read_it_and_reading_changes_nothing(folder):
    before, expected = contents(folder), json.loads((folder / "results.json").read_text())
    run = arena.open_run(folder)
    found = {key: getattr(run, key) for key in ("hands", "notes", "champion", "exploitability")}
    found["tables"] = {table: run.rows(table) for table in expected["tables"]}
    assert first_difference(found, expected) is None and run.kind == KINDS[folder.name]
    assert arena_command("leaderboard", folder).returncode == 0
    assert arena_command("report", folder).returncode == 0
    (folder / "report.html").unlink()
    assert contents(folder) == before


@every_kind
def test_a_rerun_breeds_and_scores_the_same(folder):
    run, again = arena.open_run(folder), arena.rerun(folder, **QUIETLY)
    assert again.hands == run.hands
    for table in ("genomes", "weaknesses", "strategy", "cells"):
        if table in run.tables:
            assert first_difference(again.rows(table), run.rows(table)) is None
    if run.kind in ("exploit", "solution"):
        assert again.exploitability == pytest.approx(run.exploitability)


@pytest.mark.parametrize("stored_as", ["format-2/extended", "format-3/extended"])
def test_an_extended_evolution_is_dealt_again_and_extended_once_more(folder):
    before = arena.open_run(folder)
    history = before.rows("history")
    assert arena_command("replay", folder, "--hand", before.hands + 1).returncode == 0
    run = arena.resume(folder, evenings=2, **QUIETLY)
    assert run.rows("history")[:5] == history and len(run.history) == 7
    assert "Its config.yaml gives the first 3, and arena resume added 4 evenings." in run.notes
    assert run.notes[0] == "Ran all 7 evenings." and len(run.rows("curve")) == 7

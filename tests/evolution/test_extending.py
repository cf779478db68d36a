"""`arena resume --evenings` ends where a longer run would, and loses nothing on the way."""

import json
import shutil

import pytest
from support import TESTS, arena_command

import arena
from arena import CALL, ArenaError, Bot, Gene
from arena.config.document import read_document
from arena.runs.session import Session
from arena.runs.storage import run_folder

SPARRING = {
    "opponents": ["pool", "hall-of-fame", "exploiters"],
    "hall_of_fame": {"every": 2},
    "exploiters": {"evenings": 2, "every": 3},
}
SCHEMES = {"ten-dyke": {}, "generational": SPARRING, "cma-es": SPARRING}
QUIETLY = {"workers": 1, "progress": False}


def evolve(bot="mixed", **evolution):
    config = {
        "game": "kuhn",
        "seed": 1,
        "pool": [{"bot": bot, "count": 5}],
        "tables": {"hands": 20, "per_evening": 4},
        "tournament": {"hands": 2000},
    }
    return arena.evolve(config | {"evolution": {"scheme": "ten-dyke"} | evolution}, **QUIETLY)


def assert_the_same_end(run, straight):
    assert run.champion == straight.champion and run.hands == straight.hands
    for table in ("genomes", "history", "leaderboard", "pairs", "highlights"):
        assert run.rows(table) == straight.rows(table), table


def assert_it_reruns(run):
    again = arena.rerun(run.folder, **QUIETLY)
    assert again.differences(run) == [] and again.notes == run.notes


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.slow
def test_an_extended_run_is_the_run_that_was_that_long_from_the_start(scheme):
    keys = {"scheme": scheme, **SCHEMES[scheme]}
    folder, straight = evolve(evenings=4, **keys).folder, evolve(evenings=12, **keys)
    arena.resume(folder, evenings=3, **QUIETLY)
    run = arena.resume(folder, evenings=5, **QUIETLY)
    assert_the_same_end(run, straight)
    assert (folder / "champion.yaml").read_text() == (straight.folder / "champion.yaml").read_text()
    assert run.notes[:2] == [
        "Ran all 12 evenings.",
        "Its config.yaml gives the first 4, and arena resume added 8 evenings.",
    ]
    assert arena.resume(folder, **QUIETLY).notes == run.notes
    assert_it_reruns(run)


@pytest.mark.parametrize(
    "limit", [{"seconds": 0.01}, {"hands": 400}, {"evenings": 500, "plateau": 2}], ids=str
)
@pytest.mark.slow
def test_the_evenings_are_added_whatever_ended_it(limit):
    first = evolve(**limit)
    total = len(first.history) + 30
    run = arena.resume(first.folder, evenings=30, **QUIETLY)
    assert_the_same_end(run, evolve(evenings=total))
    assert_it_reruns(run)


@pytest.mark.slow
def test_a_short_run_made_long_is_not_measured_every_evening():
    run = arena.resume(evolve(evenings=2).folder, evenings=98, **QUIETLY)
    assert [row["evening"] for row in run.rows("progress")] == [1, 2, 4, *range(5, 101, 5)]


def test_an_extension_stopped_at_every_checkpoint_loses_nothing(monkeypatch):
    keys = {"scheme": "cma-es", **SPARRING}
    first, straight = evolve(evenings=3, **keys), evolve(evenings=7, **keys)
    old_leaderboard, saving, saves = first.rows("leaderboard"), Session.saving, iter(range(10**6))

    def failing_every_other_time(session):
        if next(saves) % 2 == 0:
            raise KeyboardInterrupt
        return saving(session)

    monkeypatch.setattr(run_folder, "_SAVE_SECONDS", 0)
    monkeypatch.setattr(Session, "saving", failing_every_other_time)
    for stops in range(500):
        try:
            run = arena.resume(first.folder, evenings=0 if stops else 4, **QUIETLY)
            break
        except KeyboardInterrupt:
            assert arena.open_run(first.folder).rows("leaderboard") == old_leaderboard
            with pytest.raises(ArenaError, match="hasn't finished"):
                arena.rerun(first.folder)
    assert stops > 4
    assert_the_same_end(run, straight)


def test_an_extension_that_cannot_start_adds_nothing(monkeypatch):
    def refuse(*_):
        raise ArenaError("No workers.")

    folder = evolve(evenings=2).folder
    with monkeypatch.context() as patch, pytest.raises(ArenaError, match="No workers"):
        patch.setattr("arena.runs.session.Workers", refuse)
        arena.resume(folder, evenings=3, **QUIETLY)
    assert len(arena.resume(folder, evenings=3, **QUIETLY).history) == 5


class LateFaulter(Bot):
    game = "kuhn"
    nerve = Gene(0, 1)

    def act(self, view):
        return CALL if view.hand else None


def test_only_the_evenings_faults_outlast_an_ending():
    keys = {"tables": {"hands": 50, "per_evening": 1}, "tournament": {"hands": 1000}}
    config = {"game": "kuhn", "seed": 1, "pool": [{"bot": LateFaulter, "count": 2}], **keys}
    config["evolution"] = {"scheme": "ten-dyke"}
    short, straight = (arena.evolve(config, set={"evolution.evenings": each}, **QUIETLY) for each in (1, 3))
    assert {row["stage"] for row in short.rows("faults")} > {"evolution"}
    # Progress is measured at each ending, so the faults come in another order, and other ones are kept.
    resumed, unbroken = (
        run.table("faults").replace({"stage": {r" .*": ""}}, regex=True).groupby("stage")["count"].sum()
        for run in (arena.resume(short.folder, evenings=2, **QUIETLY), straight)
    )
    assert resumed.to_dict() == unbroken.to_dict()


@pytest.mark.parametrize(
    "name",
    ["format-1/evolution", *(f"stopped-0.1/{each}" for each in (*SCHEMES, "ten-dyke-trial"))],
)
@pytest.mark.slow
def test_a_released_run_is_extended_whether_it_finished_or_not(tmp_path, name):
    folder = shutil.copytree(TESTS / "fixtures" / name, tmp_path / "stored")
    planned = read_document(folder / "config.yaml", "config").data["evolution"]["evenings"]
    if name.endswith("cma-es"):  # it magnifies the last digits of the processor that played the stored part
        config = shutil.copytree(folder, tmp_path / "longer") / "config.yaml"
        config.write_text(config.read_text().replace(f"evenings: {planned}\n", f"evenings: {planned + 3}\n"))
        straight = arena.resume(config.parent, **QUIETLY)
    else:
        straight = arena.evolve(folder / "config.yaml", set={"evolution.evenings": planned + 3}, **QUIETLY)
        assert straight.conclusion.startswith("The evolution")
    run = arena.resume(folder, evenings=3, **QUIETLY)
    assert len(run.history) == planned + 3 and run.champion["name"] == straight.champion["name"]
    assert any(note.startswith("Its conclusion leaves out the first") for note in run.notes)
    for own, theirs in zip(run.rows("genomes"), straight.rows("genomes"), strict=True):
        assert own["parents"] == theirs["parents"]
        for gene, value in own["genes"].items():  # to rounding, which differs among processors
            assert value == pytest.approx(theirs["genes"][gene], abs=1e-9)


@pytest.mark.slow
def test_the_command_adds_evenings_and_points_to_the_right_flag(play):
    evolution, tournament = evolve(evenings=2).folder, play(["mixed", "honest"], 200, "kuhn").folder
    for arguments, said in {
        (evolution, "--hands", 5): "--hands extends a tournament; for an evolution, use --evenings.",
        (tournament, "--evenings", 5): "--evenings extends an evolution; for a tournament, use --hands.",
        (evolution, "--evenings", -1): "The evenings to add can't be -1.",
        (evolution, "--evenings", 0.5): "--evenings should be a whole number, not '0.5'.",
    }.items():
        done = arena_command("resume", *arguments)
        assert done.returncode == 2 and said in " ".join(done.stderr.split())
    done = arena_command("resume", evolution, "--evenings", 3, "--workers", 1, "--json")
    assert json.loads(done.stdout)["notes"][0] == "Ran all 5 evenings."

import json

import pytest
from league_support import needs_sandbox
from scipy import stats
from support import arena_process

import arena
from arena import ArenaError
from arena.evolution.studies.config import Study

QUIET = {"workers": 1, "progress": False}
SWITCHED = """
    from arena import CALL, FOLD, RAISE, Bot, Gene, Setting, compiled

    class Switched(Bot):
        game = "kuhn"
        calls = Gene(0, 1)
        looks = Setting(False)
        hums = Setting(False)

        @compiled
        def act(self, view):
            if self.looks and view.cards[0].rank != 12:
                return RAISE if view.cards[0].rank == 13 else FOLD if view.to_call else CALL
            return CALL if self.random() < self.calls else FOLD
"""
STUDY = """
    game: kuhn
    seed: 3
    tables: {hands: 20, per_evening: 4}
    pool: [{bot: switched.py, count: 6}]
    evolution: {scheme: ten-dyke, evenings: 20}
    study: {replicates: 5, hands: 30_000, ablation: {factors: [looks, hums]}}
"""


def test_ablation_and_sweeps_give_every_variant_once():
    study = Study.model_validate({"ablation": {"factors": ["a", "b", "c"]}})
    assert [each.name for each in study.variants()] == [
        "none",
        "a",
        "b",
        "c",
        "a + b",
        "a + c",
        "b + c",
        "a + b + c",
    ]
    study = Study.model_validate({"sweep": {"x": [1, 2], "y.z": ["p", "q"]}})
    assert [each.changes for each in study.variants()] == [{"x": x, "y.z": z} for x in (1, 2) for z in "pq"]


@pytest.mark.slow
def test_an_ablation_finds_the_factor_that_matters_on_any_number_of_workers(write):
    write("switched.py", SWITCHED)
    run = arena.study(write("study.yaml", STUDY), workers=1, progress=False)
    gains = run.leaderboard.set_index("name")
    assert dict(gains["verdict"]) == {
        "none": "baseline",
        "hums": "unclear",
        "looks": "better",
        "looks + hums": "better",
    }
    means = run.history.pivot(index="replicate", columns="name", values="mean")
    interval = stats.ttest_rel(means["looks"], means["none"]).confidence_interval()
    assert tuple(gains.loc["looks", ["low", "high"]]) == pytest.approx(tuple(interval))
    assert len(run.table("champions")) == 20
    done = arena_process("study", "study.yaml", "--workers", 2, "--json", ARENA_START_METHOD="spawn")
    assert json.loads(done.stdout)["leaderboard"] == run.rows("leaderboard")


def test_a_sweep_over_schemes_and_a_users_operator_repeats_from_its_folder(write):
    write("switched.py", SWITCHED)
    operators = write("operators.py", "def still(genome):\n    return genome,")
    sweep = {
        "evolution.scheme": ["ten-dyke", "generational"],
        "evolution.mutation": ["gaussian", "operators.py:still"],
    }
    run = arena.study(
        write("study.yaml", STUDY),
        set={"study": {"replicates": 2, "sweep": sweep, "hands": 4000}},
        workers=1,
        progress=False,
    )
    assert "evolution.scheme=generational, evolution.mutation=operators.py:still" in set(
        run.leaderboard["name"]
    )
    operators.unlink()
    assert arena.rerun(run.folder, workers=1, progress=False).differences(run) == []


@pytest.mark.parametrize(
    ("study", "message"),
    [
        ({"ablation": {"factors": "look"}}, "'look' isn't a yes-or-no setting .* Did you mean 'looks'"),
        ({"sweep": {"evolution.sigma": [5, 500]}}, "evolution.sigma: should be less than or equal to 100"),
        ({"sweep": {"seed": [1, 2]}}, "can't be swept"),
        ({}, "needs something to compare"),
    ],
)
def test_a_mistake_in_any_variant_shows_before_any_work(write, tmp_path, study, message):
    write("switched.py", SWITCHED)
    with pytest.raises(ArenaError, match=message):
        arena.study(write("study.yaml", STUDY), set={"study": study})
    assert not (tmp_path / "runs").exists()


@pytest.mark.slow
def test_a_study_says_when_its_champions_made_faults(write):
    write("switched.py", SWITCHED.replace("@compiled", "").replace("self.looks and", "self.lokos and"))
    run = arena.study(write("study.yaml", STUDY), set={"study.replicates": 1, "study.hands": 400}, **QUIET)
    assert any("A champion of looks made faults" in note and "lokos" in note for note in run.notes)


@needs_sandbox
@pytest.mark.slow
def test_a_champion_that_is_disqualified_in_the_final_is_named(write):
    crash = "view.hand > 30 and __import__('os')._exit(1)\n            if self.looks"
    write("switched.py", SWITCHED.replace("if self.looks", crash))
    changes = {"study.replicates": 1, "evolution.evenings": 1, "tournament": {"sandbox": True, "hands": 240}}
    with pytest.raises(ArenaError, match=r"The champion of .*, in replicate 1, is disqualified"):
        arena.study(write("study.yaml", STUDY), set=changes, **QUIET)


def test_too_few_hands_for_the_final_are_refused_before_any_evolution(tmp_path):
    study = {"replicates": 2, "hands": 200, "sitting_hands": 200, "sweep": {"evolution.sigma": [1, 5]}}
    with pytest.raises(ArenaError, match=r"study\.hands: 200 are too few"):
        arena.study({"game": "kuhn", "study": study}, progress=False)
    assert not (tmp_path / "runs").exists()

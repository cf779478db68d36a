"""A study's curves, comparisons and failures."""

import json
import logging
import shutil
from itertools import combinations

import numpy as np
import pytest
from league_support import needs_sandbox
from scipy import stats
from support import TESTS, arena_command

import arena
from arena import CALL, FOLD, RAISE, ArenaError, Bot, Gene, Setting
from arena.cards.streams import derive
from arena.evolution.studies import study as playing
from arena.evolution.studies.comparisons import Results, effects_table, gains_table, pairs_table
from arena.evolution.studies.config import Study
from arena.evolution.studies.curves import mean_curves
from arena.ranking.intervals import holm

QUIET = {"workers": 1, "progress": False}
KUHN = {"game": "kuhn", "seed": 1, "tables": {"hands": 10, "per_evening": 2}}
MIXED = KUHN | {"pool": [{"bot": "mixed", "count": 5}]}
GENERATIONAL = {"scheme": "generational", "evenings": 3}
ROULETTE = "deap.tools:selRoulette"


class Steady(Bot):
    """Its gene does nothing, so its results follow from its settings."""

    game = "kuhn"
    idle = Gene(0, 1)
    folds = Setting(False)
    hands = Setting(False)
    breaks = Setting(False)

    def act(self, view):
        assert not self.breaks, "broken on purpose"
        return (FOLD if view.to_call else CALL) if self.folds else CALL if view.to_call else RAISE


def always_negative(results):
    return -5.0


def study(config, replicates=2, **section):
    return arena.study(config | {"study": {"replicates": replicates, "hands": 600, **section}}, **QUIET)


def results_of(means, **section):
    variants = Study.model_validate(section).variants()
    return Results([each.name for each in variants], variants, means, 0 * means, 0 * means)


def test_a_sweeps_effects_and_pairs_agree_with_scipy():
    means = np.random.default_rng(1).normal(size=(6, 8)) + np.array([0, 0, 1, 1, 5, 5])[:, None]
    results = results_of(means, sweep={"a": [1, 2, 3], "b": ["x", "y"]})
    grid = means.reshape(3, 2, 8)
    by_a, by_b = grid.mean(axis=1), grid.mean(axis=0)
    effects, pairs = effects_table(results), pairs_table(results)
    assert [(row["factor"], row["level"], row["against"]) for row in effects] == [
        ("a", "2", "1"),
        ("a", "3", "1"),
        ("b", "y", "x"),
    ]
    own = dict(zip(results.names, means, strict=True))
    assert {frozenset((row["name"], row["other"])) for row in pairs} == set(
        map(frozenset, combinations(own, 2))
    )
    gains = [row for row in gains_table(results) if row["verdict"] != "baseline"]
    for rows, samples in (
        (effects, [(by_a[1], by_a[0]), (by_a[2], by_a[0]), (by_b[1], by_b[0])]),
        (pairs, [(own[row["name"]], own[row["other"]]) for row in pairs]),
        (gains, [(own[row["name"]], means[0]) for row in gains]),
    ):
        tests = [stats.ttest_rel(*each) for each in samples]
        for row, test in zip(rows, tests, strict=True):
            assert (row["low"], row["high"], row["p"]) == pytest.approx(
                (*test.confidence_interval(), test.pvalue)
            )
        chances = np.array([test.pvalue for test in tests])
        assert [row["verdict"] != "unclear" for row in rows] == holm(chances, 0.05).tolist()
        for level in (0.001, 0.2, 0.7):
            assert [row["corrected_p"] <= level for row in rows] == holm(chances, level).tolist()


def test_equal_variants_seldom_get_a_verdict():
    rng, trials = np.random.default_rng(2), 400
    design = results_of(np.zeros((8, 5)), ablation={"factors": ["a", "b", "c"]})
    for table in pairs_table, effects_table:
        tables = [
            table(Results(design.names, design.variants, rng.normal(size=(8, 5)), None, None))
            for _ in range(trials)
        ]
        corrected = sum(any(row["verdict"] != "unclear" for row in rows) for rows in tables)
        uncorrected = sum(any(row["p"] < 0.05 for row in rows) for rows in tables)
        assert corrected <= stats.binom.ppf(0.999, trials, 0.05) < uncorrected


def test_an_ablations_effects_are_recovered_unless_they_are_confounded():
    factors = {"factors": ["a", "b", "c"], "designs": ["in-turn"]}
    means = np.array([0.0, 3, 3 - 1, 3 - 1 + 7])[:, None] + [10, 20]
    results = results_of(means, ablation=factors)
    assert [row["mean"] for row in effects_table(results)] == pytest.approx([3, -1, 7])
    kept = [0, 1, 3]  # b and c now change only together
    rows = effects_table(Results([], [results.variants[each] for each in kept], means[kept], None, None))
    assert [row["mean"] for row in rows] == [pytest.approx(3), None, None]
    assert rows[1]["verdict"] == "confounded"


@pytest.mark.slow
def test_the_first_variants_curve_is_its_evolutions_own_progress():
    config = MIXED | {"evolution": GENERATIONAL}
    run = study(config, sweep={"evolution.sigma": [5, 20], "tables.per_evening": [2, 4]})
    alone = arena.evolve(config, seed=f"{derive(1, 'replicate', 2):032x}", **QUIET)
    curves = run.table("curves")
    own = curves[(curves["variant"] == 0) & (curves["replicate"] == 2)]
    assert own["mean"].tolist() == alone.table("progress")["mean"].tolist()
    assert own["hands"].tolist() == alone.history["hands"].cumsum().tolist()
    last = curves[(curves["variant"] == 3) & (curves["evening"] == 3)]["mean"]
    band = run.rows("mean_curves")[-1]
    assert (band["low"], band["high"]) == pytest.approx(stats.ttest_1samp(last, 0).confidence_interval())
    for table in "leaderboard", "history", "champions", "curves", "mean_curves":
        for row in run.rows(table):
            sigma, tables = row["evolution.sigma"], row["tables.per_evening"]
            assert row["name"] == f"evolution.sigma={sigma:d}, tables.per_evening={tables:d}"
    assert "evolution.sigma" in (run.folder / "leaderboard.csv").read_text().splitlines()[0].split(",")
    page = (run.folder / "report.html").read_text(encoding="utf-8")
    assert all(f"<h2>{title}</h2>" in page for title in ("Learning curves", "Main effects", "All pairs"))
    assert len(json.loads(arena_command("leaderboard", run.folder, "--json").stdout)["variant_pairs"]) == 6


@pytest.mark.slow
def test_every_variant_meets_the_first_ones_field_on_the_same_deals():
    config = KUHN | {
        "pool": [{"bot": Steady, "count": 2}, {"bot": Steady, "field": True}],
        "evolution": {"scheme": "ten-dyke", "evenings": 2},
    }
    run = study(config, ablation={"factors": ["folds", "hands"]}, sweep={"tables.hands": [10, 4]})
    curves = run.table("curves")
    # The field always bets, so a folder loses its ante. Against copies of itself it would break even.
    assert set(curves[curves["folds"] == 1]["mean"]) == {-100}
    assert set(curves[curves["folds"] == 0]["mean"]) == {0}
    assert set(curves["settings.hands"]) == {0, 1} and curves["hands"].min() == 8


def test_a_replicate_that_stops_early_stays_in_the_band():
    points = {1: {1: 0, 3: 10}, 2: {1: 2, 4: 20, 8: 40}, 3: {1: 99}}
    rows = [
        {
            "name": "a",
            "variant": 0,
            "replicate": replicate,
            "evening": evening,
            "hands": evening,
            "mean": mean,
        }
        for replicate, own in points.items()
        for evening, mean in own.items()
    ]
    rows += [row | {"variant": 1} for row in rows if row["replicate"] < 3]
    found = [(row["evening"], row["mean"], row["stopped"]) for row in mean_curves(rows, [0, 1])]
    assert found == [(1, 1, 0), (4, 15, 1), (8, 25, 1)] * 2


@pytest.mark.parametrize("place", [0, 2])
@pytest.mark.slow
def test_a_failed_variant_is_named_and_the_others_end_as_they_would_without_it(place):
    config = MIXED | {"evolution": GENERATIONAL | {"fitness": always_negative}}
    sound = ["tournament", "random"]
    run = study(config, sweep={"evolution.selection": [*sound[:place], ROULETTE, *sound[place:]]})
    *rows, failed = run.rows("leaderboard")
    assert (failed["evolution.selection"], failed["verdict"], failed["mean"]) == (ROULETTE, "failed", None)
    failures = len(run.rows("failures"))  # the wheel comes up empty only by chance
    assert f"evolution.selection={ROULETTE} failed in {failures} of 2" in run.notes[0]
    assert len(run.rows("champions")) == 6 - failures
    assert "needs every fitness to be positive, and one was -5" in run.notes[0]
    assert rows == study(config, sweep={"evolution.selection": sound}).rows("leaderboard")
    assert arena.rerun(run.folder, **QUIET).differences(run) == []


def test_a_lone_survivors_work_is_kept_and_the_command_says_that_something_failed(write):
    write("operators.py", "def nobody(genomes, count):\n    return None")
    section = {"replicates": 2, "sweep": {"evolution.selection": ["random", "operators.py:nobody"]}}
    file = write("study.yaml", json.dumps(MIXED | {"evolution": GENERATIONAL, "study": section}))
    done = arena_command("study", file, "--workers", 1, "--out", "run")
    assert done.returncode == 1 and "evolution.selection=operators.py:nobody failed" in done.stdout
    run = arena.open_run("run")
    assert run.finished and len(run.rows("champions")) == 2 and len(run.rows("mean_curves")) == 3
    assert arena_command("report", "run", "--format", "latex").returncode == 0


def test_a_study_in_which_every_variant_fails_lists_them():
    config = MIXED | {"evolution": GENERATIONAL | {"fitness": always_negative, "selection": ROULETTE}}
    with pytest.raises(ArenaError, match=r"(?s)sigma=1 failed.*positive.*sigma=2 failed"):
        study(config, sweep={"evolution.sigma": [1, 2]})


def test_a_curve_that_cannot_be_measured_costs_no_champion(monkeypatch):
    def fail(*arguments):
        raise ArenaError("no curve today")

    monkeypatch.setattr("arena.evolution.studies.tasks.measure_curve", fail)
    config = KUHN | {
        "pool": [{"bot": Steady, "count": 2}],
        "evolution": {"scheme": "ten-dyke", "evenings": 1},
        "on_fault": "stop",
    }
    run = study(config, sweep={"pool.0.settings": [{"breaks": True}, {}, {"folds": True}]})
    assert run.leaderboard["verdict"].tolist() == ["baseline", "worse", "failed"]
    assert "broken on purpose" in run.notes[0] and any("A curve couldn't" in note for note in run.notes)


@needs_sandbox
@pytest.mark.slow
def test_the_finals_are_played_again_without_a_disqualified_champion(write):
    bot = """
        import os
        from arena import CALL, Bot, Gene, Setting

        class Quitter(Bot):
            game = "kuhn"
            idle = Gene(0, 1)
            after = Setting(1000)

            def act(self, view):
                return os._exit(1) if view.hand > self.after else CALL
    """
    pool = [{"bot": str(write("quitter.py", bot)), "count": 2}]
    config = KUHN | {
        "pool": pool,
        "evolution": {"scheme": "ten-dyke", "evenings": 1},
        "tournament": {"sandbox": True},
    }
    run = study(config, sweep={"pool.0.settings.after": [1000, 15, 2000]}, sitting_hands=20)
    assert "The champion of pool.0.settings.after=15, in replicate 1, is disqualified" in run.notes[0]
    assert sorted(run.history["pool.0.settings.after"]) == [1000, 1000, 2000, 2000]


def test_a_study_that_is_stopped_after_a_failure_resumes_to_the_same(monkeypatch):
    config = MIXED | {"evolution": GENERATIONAL | {"fitness": always_negative}}
    sweep = {"evolution.selection": ["random", ROULETTE, "tournament"]}
    unbroken, evolve = study(config, sweep=sweep), playing.evolve_variant

    def interrupted(plan, task):
        if task.replicate == 2:
            raise KeyboardInterrupt
        return evolve(plan, task)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(playing, "evolve_variant", interrupted)
        arena.study(config | {"study": {"replicates": 2, "hands": 600, "sweep": sweep}}, out="run", **QUIET)
    run = arena.resume("run", **QUIET)
    assert run.notes == unbroken.notes and all(run.rows(name) == unbroken.rows(name) for name in run.tables)


def one_loser(results):
    one_loser.calls = getattr(one_loser, "calls", 0) + 1
    return -1.0 if one_loser.calls % 5 == 0 else 50.0


def test_roulette_that_runs_on_with_a_negative_fitness_is_pointed_out(caplog):
    config = MIXED | {"evolution": GENERATIONAL | {"fitness": one_loser, "selection": ROULETTE}}
    with caplog.at_level(logging.WARNING):
        arena.evolve(config, **QUIET)
    assert caplog.text.count("weren't chosen in proportion") == 1
    run = study(config, sweep={"evolution.selection": ["random", ROULETTE]})
    assert [note.split(": ")[0] for note in run.notes if "in proportion" in note] == [
        f"In evolution.selection={ROULETTE}"
    ]


def test_a_study_of_the_first_release_goes_on_and_reports(tmp_path):
    folder = shutil.copytree(TESTS / "fixtures" / "stopped-0.1" / "study", tmp_path / "study")
    run = arena.resume(folder, **QUIET)
    assert run.rows("effects") and {row["replicate"] for row in run.rows("curves")} == {2}
    assert "rank  tables.per_evening " in arena_command("leaderboard", folder).stdout
    assert arena_command("report", folder).returncode == 0

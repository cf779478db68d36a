"""Progress against the past, and the sentence that sums it up."""

import json
import re
from dataclasses import replace

import numpy as np
import pytest
from support import arena_command, slow

import arena
from arena import CALL, HEADS, RAISE, TAILS, Bot, Gene, compiled
from arena.evolution.judging.conclusion import conclude
from arena.evolution.judging.improvement import Curve, Grid
from arena.evolution.judging.trial import Trial
from arena.ranking.intervals import Estimate
from arena.runs.storage.opening import open_database
from tests.references.kuhn import exploitability, winnings

KUHN = {"game": "kuhn", "pool": [{"bot": "mixed", "count": 12}], "tables": {"hands": 50, "per_evening": 12}}


def evolve(config, seed=1, **evolution):
    config = {**config, "evolution": {"scheme": "ten-dyke"} | evolution}
    return arena.evolve(config, seed=seed, workers=1, progress=False)


def pools_of(run):
    """Each evening's genes, from the history of Ten Dyke's scheme."""
    genes = {row["number"]: row["genes"] for row in run.rows("genomes")}
    living, pools = set(range(1, 13)), {}
    for row in run.rows("history"):
        living = living - {row["loser"]} | {row["child"]}
        pools[row["evening"]] = genes[row["winner"]], [genes[number] for number in living]
    return pools


def test_an_improving_run_says_so_and_its_figures_are_the_exact_ones():
    run = evolve(KUHN, evenings=600)
    pools = pools_of(run)

    def exact(players, evening):
        return 100 * np.mean([winnings(own, other) for own in players for other in pools[evening][1]])

    def errors(rows, truth, prefix=""):
        """In half-widths."""
        return np.array(
            [
                abs(truth(row) - row[prefix + "mean"]) / (row[prefix + "high"] - row[prefix + "mean"])
                for row in rows
            ]
        )

    curve, grid = run.rows("curve"), run.rows("grid")
    missed = np.concatenate(
        [
            errors(curve, lambda row: exact([pools[row["evening"]][0]], 600)),
            errors(curve[::5], lambda row: exact(pools[row["evening"]][1], 600), "pool_"),
            errors(grid, lambda row: exact([pools[row["evening"]][0]], row["pool"])),
        ]
    )
    assert missed.max() < 2 and 0.1 < missed.mean() < 0.7 and len(grid) >= 64
    assert [row["mean"] for row in run.rows("distance")] == pytest.approx(
        [100 * exploitability(pools[row["evening"]][0]) for row in curve]
    )
    assert run.conclusion.startswith("The evolution improved")
    gain, half = map(float, run.conclusion.split(" does ")[1].split()[:3:2])
    assert gain == pytest.approx(exact(pools[600][1], 600) - exact(pools[1][1], 600), abs=2 * half)
    assert f"the champion loses {100 * exploitability(run.champion['genes']):.1f} antes" in run.conclusion
    printed = " ".join(arena_command("leaderboard", run.folder).stdout.split())
    assert (
        printed.startswith("The champion is better") and f"Evolved: 12 of mixed. {run.conclusion}" in printed
    )
    assert (
        json.loads(arena_command("leaderboard", run.folder, "--json").stdout)["conclusion"] == run.conclusion
    )


@pytest.mark.parametrize("seeds", [3, slow(30)])
@pytest.mark.slow
def test_runs_with_no_selection_seldom_claim_to_improve(seeds):
    """Their pools drift, so a few really do."""
    drift = {"scheme": "generational", "selection": "random", "elites": 0, "evenings": 10}
    claims = [evolve(KUHN, seed, **drift).conclusion for seed in range(seeds)]
    assert sum(each.startswith("The evolution improved") for each in claims) <= max(seeds // 6, 1)
    assert not any("circles" in each for each in claims)


class Hands(Bot):
    """Rock, paper and scissors in pennies: two plays show its kind, and then the weaker gives way."""

    game = "pennies"
    kind = Gene.integer(0, 2)

    @compiled
    def act(self, view):
        picks, theirs = view.picks, view.opponent_picks
        if len(picks) < 2:
            return HEADS if self.kind > len(picks) else TAILS
        other = int(theirs[0] == HEADS) + int(theirs[1] == HEADS)
        return view.beats(HEADS) if (self.kind - other) % 3 == 1 else HEADS


def test_a_run_that_cycles_says_so():
    config = {
        "game": "pennies",
        "pool": [{"bot": Hands, "count": 12}],
        "tables": {"hands": 20, "per_evening": 12},
    }
    found = [
        evolve(config, seed, scheme="generational", evenings=40, sigma=25).conclusion for seed in range(3)
    ]
    assert sum(each.startswith("The evolution went round in circles") for each in found) >= 2
    assert not any(each.startswith("The evolution improved") for each in found)


def made_up(strengths, seed=0, noise=1.0):
    """Pools and leaders of these strengths, in a game where the stronger always wins."""
    rng, strengths = np.random.default_rng(seed), np.array(strengths, float)
    evenings = [1, *range(100, 100 * len(strengths), 100)]
    members = strengths + rng.normal(0, noise, (2, 16, len(strengths)))
    leaders = Estimate.of(members[0], np.ones_like(members[0]))
    cells = strengths[:, None] - strengths + rng.normal(0, noise, (30, len(strengths), len(strengths)))
    grid = Grid(evenings, cells.mean(axis=0), cells.var(axis=0, ddof=1) / 30, 30)
    return Curve(evenings, leaders, members, 1, Trial(None, None, "them", "chips")), grid, "chips"


@pytest.mark.parametrize("by_leader", [False, True])
@pytest.mark.parametrize(
    ("strengths", "words"),
    [
        ([0, 10, 20, 30], "improved up to its end"),
        ([0, 10, 20, 20, 20], "improved until about evening 200"),
        ([0, 20, 40, 30, 20], "improved until about evening 200.* fallen by .* since evening 200"),
        ([0, 20, 0, 20], "rose and fell"),
        ([0, 20, 0], "no clear improvement.* fallen by .* since evening 100"),
        ([30, 20, 10], "got worse"),
    ],
)
def test_the_conclusion_follows_the_true_strengths(strengths, words, by_leader):
    found = [conclude(*made_up(strengths, seed), by_leader) for seed in range(20)]
    assert sum(bool(re.search(words, each)) for each in found) >= 17
    assert not any("circles" in each or "forgot" in each for each in found)


def test_a_fall_against_exploiters_is_not_blamed_on_the_leader_that_they_were_bred_for():
    config = {"game": "kuhn", "pool": [{"bot": "mixed", "count": 5}]}
    assert "understates" in evolve(config, scheme="es", evenings=3, opponents=["exploiters"]).conclusion
    curve, *rest = made_up([0, 20, 40, 30, 20])
    said = conclude(replace(curve, trial=replace(curve.trial, understates=True)), *rest, by_leader=True)
    assert said.startswith("The evolution improved:") and "fallen" not in said


def test_winning_less_from_styles_is_not_called_worse_where_it_also_trained_against_exploiters():
    curve, *rest = made_up([30, 20, 10])
    said = conclude(replace(curve, trial=replace(curve.trial, omits_exploiters=True)), *rest, by_leader=True)
    assert said.startswith("Within the run,") and "arena exploit" in said


def test_luck_alone_is_seldom_called_a_change_despite_the_many_comparisons():
    found = [conclude(*made_up([0] * 11, seed), by_leader=True) for seed in range(400)]
    assert sum(not each.endswith("which chance could explain.") for each in found) < 0.1 * 400
    assert sum(made_up([0] * 11, seed)[1].signs.any() for seed in range(400)) < 0.08 * 400


def test_a_gain_that_some_founders_had_already_is_put_down_to_drift():
    curve, *rest = made_up([0, 10], noise=0.1)
    curve.members[..., 0] += np.linspace(-20, 20, 16)
    assert "beyond drift" in conclude(curve, *rest, False) and "about 25%" in conclude(curve, *rest, False)
    curve.members[..., -1] += 3
    assert re.match("The evolution improved.* However, about 19%", conclude(curve, *rest, False))


def test_a_cycle_is_only_a_footnote_to_progress_against_fixed_bots():
    curve, grid, unit = made_up([0, 10, 20])
    grid.means[:] = [[0, -9, 9], [9, 0, -9], [-9, 9, 0]]
    assert "circles: the leader of evening 200 loses 9" in conclude(curve, grid, unit, True)
    fixed = replace(curve, trial=replace(curve.trial, opponents_evolve=False))
    assert re.match("The evolution improved.* also forgot", conclude(fixed, grid, unit, True))


@pytest.mark.slow
def test_few_genomes_are_saved_however_long_the_run_and_the_genome():
    class Long(Bot):
        game = "kuhn"
        weights = Gene(0, 1, size=3000)

        @compiled
        def act(self, view):
            return RAISE if self.random() < self.weights[0] and view.can_raise else CALL

    run = evolve(KUHN | {"pool": [{"bot": Long, "count": 6}]}, evenings=14, measure_every=1, race_hands=1000)
    with open_database(run.folder) as database:
        saved = [json.loads(row["genomes"]) for row in database.rows("snapshots")]
    evenings = run.table("curve")["evening"].tolist()
    assert list(map(len, saved)) == [5] * 11 and evenings[::10] == [1, 14]
    assert run.rows("distance") == []  # it randomises without a policy, so nothing is exact


def test_against_the_house_there_is_a_curve_and_no_grid():
    config = {
        "game": "blackjack",
        "pool": [{"bot": "genome", "count": 5}],
        "tables": {"seats": 1, "hands": 200},
    }
    run = evolve(config, scheme="cma-es", evenings=3, fitness="worst")
    assert "against the house, the leader" in run.conclusion
    assert len(run.rows("curve")) == 3 and run.rows("grid") == []


def test_against_the_house_a_fitness_is_of_one_evenings_results():
    config = {
        "game": "blackjack",
        "pool": [{"bot": "genome", "count": 5}],
        "tables": {"seats": 1, "hands": 50, "per_evening": 3},
    }
    spread = evolve(config, scheme="cma-es", evenings=2, fitness=lambda results: float(results.std()))
    # A spread of results that were averaged over rounds first would shrink towards nothing.
    assert min(row["mean"] for row in spread.rows("curve")) > 5

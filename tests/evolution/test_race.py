"""The race for champion, against Kuhn's exact values."""

from types import SimpleNamespace

import numpy as np
import pytest

import arena
from arena import CALL, RAISE, Bot, Gene, compiled
from arena.evolution import evolve as evolving
from arena.evolution.judging.race import on_its_rank
from arena.evolution.judging.trial import Trial
from arena.evolution.scoring import Roster
from arena.evolution.ten_dyke import TenDyke
from tests.references.kuhn import winnings

KUHN = {"game": "kuhn", "seed": 1, "tables": {"hands": 50, "per_evening": 4}, "tournament": {"hands": 30_000}}


def evolve(pool, seed=1, out=None, **evolution):
    config = KUHN | {"pool": pool, "evolution": {"scheme": "ten-dyke", "evenings": 1, **evolution}}
    return arena.evolve(config, seed=seed, out=out, workers=1, progress=False)


def genes_by_name(run):
    return {row["name"]: row["genes"] for row in run.rows("genomes")}


class Idle(Bot):
    """Its gene decides which random number it goes by, so all are equally good, but none play alike."""

    game = "kuhn"
    shift = Gene(0, 1)

    @compiled
    def act(self, view):
        return RAISE if (self.random() + self.shift) % 1 < 0.5 and view.can_raise else CALL


@pytest.mark.parametrize("scheme", ["ten-dyke", "generational", "cma-es"])
def test_the_champion_is_the_best_and_the_hands_go_to_the_close(scheme):
    run = evolve([{"bot": "mixed", "count": 12}], scheme=scheme, race_hands=400_000)
    race, genes = run.rows("race"), genes_by_name(run)
    names = [row["name"] for row in race]
    exact = {name: np.mean([winnings(genes[name], genes[other]) for other in names]) * 100 for name in names}
    assert names[0] == run.champion["name"] and exact[names[0]] > max(exact.values()) - 1
    assert all(exact[row["name"]] < max(exact.values()) for row in race if row["result"] == "worse")
    hands = {row["name"]: row["hands"] for row in race}
    assert sum(hands.values()) <= 400_000 and hands[min(exact, key=exact.get)] < hands[names[0]] / 2


def test_the_race_goes_by_the_evolutions_fitness():
    rivals = [
        {"bot": "mixed", "genes": dict.fromkeys(GENES, (level,) * 3), "evolve": False} for level in (0, 1)
    ]
    options = {"scheme": "generational", "opponents": "fixed", "race_hands": 300_000}
    champions = set()
    for fitness, of in ("mean", np.mean), ("worst", min):
        run = evolve([{"bot": "mixed", "count": 24}, *rivals], fitness=fitness, **options)
        exact = {
            name: of([100 * winnings(genes, each["genes"]) for each in rivals])
            for name, genes in genes_by_name(run).items()
        }
        assert exact[run.champion["name"]] > max(exact.values()) - 1
        champions.add(run.champion["name"])
    assert len(champions) == 2


GENES = "opens", "bets_when_checked_to", "calls", "calls_after_checking"


def test_a_race_among_equals_says_that_it_is_undecided():
    runs = [evolve([{"bot": Idle, "count": 3}], seed, race_hands=30_000) for seed in range(6)]
    assert all("couldn't tell it from" in run.notes[1] for run in runs)
    assert sum(row["result"] == "worse" for run in runs for row in run.rows("race")) <= 2


def test_fixed_bots_are_named_among_the_opponents():
    run = evolve([{"bot": "mixed", "count": 3}, "honest"], 1, race_hands=2000)
    assert "against the final pool and the fixed bots" in run.notes[1]


def test_a_clear_winner_ends_the_race_early():
    pool = [{"bot": "honest", "evolve": True}, {"bot": "mixed", "genes": dict.fromkeys(GENES, (1, 0, 0))}]
    (note,) = (
        each for each in evolve(pool, scheme="generational", race_hands=200_000).notes if "race" in each
    )
    assert note == "honest-1 clearly won a race of 2 genomes against the final pool, over 20,000 hands."


def test_a_large_pool_is_cut_down_and_that_is_said():
    run = evolve([{"bot": Idle, "count": 70}], race_hands=1000)
    results = run.table("race")["result"].value_counts()
    assert results.sum() == 70 and results["undecided"] < 32
    assert f"{results['cut']} left the race before they were clearly worse" in run.notes[1]


def test_one_contender_or_only_copies_need_no_race(monkeypatch):
    assert "There was no race" in evolve([{"bot": "honest", "count": 4, "evolve": True}], sigma=0).notes[1]
    monkeypatch.setattr(TenDyke, "contenders", lambda self: [2])
    run = evolve([{"bot": "mixed", "count": 4}])
    assert run.rows("race") == [] and run.champion["name"] in run.notes[1]


@pytest.mark.slow
def test_a_run_stopped_after_its_race_does_not_race_again(tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    pool = [{"bot": "mixed", "count": 4}]
    unbroken = evolve(pool, evenings=30)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("arena.kinds.evolution.play_competition", interrupt)
        evolve(pool, out=tmp_path / "stopped", evenings=30)
    monkeypatch.setattr(evolving, "run_race", None)
    run = arena.resume(tmp_path / "stopped", workers=1, progress=False)
    assert run.differences(unbroken) == [] and run.conclusion == unbroken.conclusion


def test_the_jackknife_of_a_mean_is_its_usual_variance():
    results = np.random.default_rng(0).normal(size=(3, 20, 2))
    estimate = Trial(Roster([], []), None, "", "", 2, np.mean).estimate(results)
    assert estimate.variances == pytest.approx(results.mean(axis=2).var(axis=1, ddof=1) / 20)


@pytest.mark.parametrize(
    ("order", "verdict", "words"),
    [
        ("fixed champion rival", "worse", ""),
        ("rival champion", "unclear", "none clearly"),
        ("rival champion", "better", "has rival clearly ahead"),
    ],
)
def test_a_rival_above_the_champion_is_explained(order, verdict, words):
    standings = SimpleNamespace(
        leaderboard=[{"name": name} for name in order.split()],
        pairs=[{"name": "rival", "other": "champion", "verdict": verdict}],
    )
    note = "".join(on_its_rank("champion", ["champion", "rival"], standings))
    assert words in note and bool(note) == bool(words)

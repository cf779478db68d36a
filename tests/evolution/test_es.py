"""The evolution strategy for long genomes, and breeding against a growing mix of best replies."""

from collections import Counter

import numpy as np
import pytest

import arena
from arena import ArenaError
from arena.config.document import open_config
from arena.evolution import opponents
from arena.evolution.mirrored_es import MirroredEs
from arena.evolution.searches import Es
from arena.runs.storage import run_folder
from tests.references.kuhn import exploitability

KUHN = {
    "game": "kuhn",
    "seed": 1,
    "pool": [{"bot": "mixed", "count": 13}],
    "tables": {"hands": 100, "per_evening": 8},
    "tournament": {"hands": 3000},
}
REPLIES = {"size": 10, "every": 5, "evenings": 6, "per_evening": 4, "focus": 1}


def evolve(out=None, workers=1, **evolution):
    config = KUHN | {"evolution": {"scheme": "es", "sigma": 20, "leaderboard": "champion"} | evolution}
    return arena.evolve(config, out=out, workers=workers, progress=False)


@pytest.mark.slow
def test_under_noise_it_settles_on_a_point_and_on_the_ends_of_a_range():
    rng = np.random.default_rng(0)
    np.random.seed(0)
    goal = np.r_[rng.uniform(0.2, 0.8, 1500), -1, 2]
    search = MirroredEs(np.full(len(goal), 0.5), 0.05, 0.005, 41)
    for _ in range(900):
        search.learn(rng.normal(0, 0.1, 41) - ((np.array(search.propose()) - goal) ** 2).sum(axis=1))
    errors = np.array(search.centre) - goal.clip(0, 1)
    assert errors.std() < 0.03 < 0.17 < (0.5 - goal).std() and abs(errors[-2:]).max() < 0.02


@pytest.mark.slow
def test_against_best_replies_it_nears_kuhns_equilibrium():
    run = evolve(evenings=250, opponents=["exploiters"], exploiters=REPLIES | {"sigma": 50, "step": 40})
    assert exploitability(run.champion["genes"]) < 0.1  # 0.46 at random


@pytest.mark.slow
def test_with_a_focus_the_strongest_exploiters_are_met_most(monkeypatch):
    ranks, mix = Counter(), opponents.Opponents._mix

    def noting(self, count):
        results = [self._results[each.number] for each in self._archives["exploiters"]]
        drawn = mix(self, count)
        ranks.update(sorted(results).index(results[place]) for place in drawn if len(results) == 4)
        return drawn

    monkeypatch.setattr(opponents.Opponents, "_mix", noting)
    evolve(
        evenings=100, opponents=["exploiters"], exploiters=REPLIES | {"size": 4, "evenings": 1, "focus": 2}
    )
    assert ranks[0] / ranks.total() == pytest.approx(1 / (1 + 1 / 4 + 1 / 9 + 1 / 16), abs=0.1)


@pytest.mark.parametrize("start", ["leader", "strongest"])
def test_an_exploiter_starts_from_the_leader_or_the_strongest_so_far(monkeypatch, start):
    search_from, agreed = opponents.Opponents._search_from, []

    def noting(self, target, rules):
        search, archive = search_from(self, target, rules), self._archives["exploiters"]
        if len(archive) > 1:
            hardest = min(self._results[each.number] for each in archive)
            strongest = [list(each) for each in archive if self._results[each.number] == hardest]
            agreed.append(search.centre in (strongest if start == "strongest" else [list(target)]))
        return search

    monkeypatch.setattr(opponents.Opponents, "_search_from", noting)
    evolve(evenings=25, opponents=["exploiters"], exploiters=REPLIES | {"evenings": 1, "start": start})
    assert agreed == [True] * 3


def test_a_stopped_run_ends_the_same_on_other_workers(monkeypatch):
    settings = {"evenings": 12, "opponents": ["pool", "exploiters"], "exploiters": REPLIES}
    whole, breed = evolve(**settings), Es._breed

    def stopping(self, evening):
        if evening == 8:
            raise KeyboardInterrupt
        breed(self, evening)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(run_folder, "_SAVE_SECONDS", 0)
        patch.setattr(Es, "_breed", stopping)
        evolve("stopped", **settings)
    assert arena.resume("stopped", workers=2, progress=False).champion["genes"] == whole.champion["genes"]


def test_only_the_centres_are_listed_and_the_last_is_the_champion():
    run = evolve(evenings=5)
    bred = [row for row in run.rows("genomes") if row["born"]]
    assert [row["born"] for row in bred] == [2, 3, 4, 5] and bred[-1]["name"] == run.champion["name"]
    assert any("is the average of the search" in note for note in run.notes)


@pytest.mark.parametrize(
    ("evolution", "said"),
    [
        ({"scheme": "cma-es", "step": 1}, "step.*applies only to es"),
        ({"sigma": 0}, "can't be 0"),
        ({"scheme": "cma-es", "opponents": "exploiters", "exploiters": {"step": 1}}, "applies only to es"),
    ],
)
def test_a_mistake_is_explained(evolution, said):
    with pytest.raises(ArenaError, match=said):
        evolve(**evolution)


@pytest.mark.parametrize("preset", ["leduc-bred", "limit-bred", "no-limit-bred"])
def test_a_bred_bot_starts_from_defaults_and_meets_only_its_own_kind(preset):
    config = open_config(preset).data
    assert config["evolution"]["start"] == "defaults"
    assert [(each["bot"], each.get("genes")) for each in config["pool"] if not each.get("field")] == [
        ("strategist", None)
    ]

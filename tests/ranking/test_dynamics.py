"""Replicator and Moran dynamics, against exact figures."""

import json
from itertools import product

import numpy as np
import pytest
from scipy import stats
from scipy.special import expit
from support import arena_command

import arena
from arena import ArenaError
from arena.ranking.dynamics import fixation, moran, replicator
from arena.runs.storage.opening import open_database
from arena.runs.storage.pairs import Pairs

RING = np.array([[0, 1, -2], [-1, 0, 3], [2, -3, 0]]) / 3
"""Each beats the next. Nobody gains against the mix below."""
REST = np.array([3, 2, 1]) / 6
BRIEF = {"generations": 40, "population": 10, "progress": False}


def chances_of_taking_over(payoffs, counts):
    """By solving the Markov chain over every make-up of the population."""
    size, kinds = sum(counts), range(len(counts))
    states = [each for each in product(range(size + 1), repeat=len(counts)) if sum(each) == size]
    system, ends = np.eye(len(states)), np.zeros((len(states), len(counts)))
    for row, state in enumerate(map(np.array, states)):
        if state.max() == size:
            ends[row, state.argmax()] = 1
            continue
        weights = state * np.exp((payoffs @ state - payoffs.diagonal()) / (size - 1))
        for born, dead in product(kinds, kinds):
            if state[born] and state[dead]:
                after = tuple(state[kind] + (kind == born) - (kind == dead) for kind in kinds)
                system[row, states.index(after)] -= weights[born] / weights.sum() * state[dead] / size
    return np.linalg.solve(system, ends)[states.index(tuple(counts))]


def test_two_bots_follow_the_logistic_curve():
    times = np.linspace(0, 20, 11)
    shares, _ = replicator(np.array([[[0, 0.4], [-0.4, 0]]]), np.array([0.1, 0.9]), times)
    assert shares[0, 0] == pytest.approx(expit(np.log(1 / 9) + 0.4 * times), abs=1e-7)


def test_a_ring_rests_at_its_equilibrium_and_otherwise_circles_it():
    times = np.linspace(0, 2000, 201)
    assert pytest.approx(np.tile(REST, (201, 1)), abs=1e-6) == replicator(RING[None], REST, times)[0][0].T
    (shares,), (integrals,) = replicator(RING[None], np.array([0.1, 0.1, 0.8]), times)
    assert np.ptp(shares[0, 100:]) > 0.5 and np.ptp(REST @ np.log(shares)) < 1e-4  # a constant of the motion
    assert integrals[:, -1] / 2000 == pytest.approx(REST, abs=0.005)


@pytest.mark.parametrize(("payoff", "size"), [(0, 7), (0.3, 10), (-0.5, 6), (2, 2)])
def test_fixation_agrees_with_the_markov_chain(payoff, size):
    exact = chances_of_taking_over(np.array([[0, payoff], [-payoff, 0]]), [1, size - 1])[0]
    assert fixation(payoff, size) == pytest.approx(exact)


@pytest.mark.parametrize("payoffs", [2 * RING, 0 * RING, RING + np.diag([2, 0, -1])])
def test_simulated_populations_are_taken_over_as_the_markov_chain_says(payoffs):
    counts, trials = [1, 2, 3], 10_000
    stack, rng = np.tile(payoffs, (trials, 1, 1)), np.random.default_rng(1)
    runs = moran(stack, np.tile(counts, (trials, 1)), 1000, rng, lambda _: None)
    expected = chances_of_taking_over(payoffs, counts) * trials
    assert stats.chisquare((runs.counts == 6).sum(axis=0), expected).pvalue > 0.001
    assert [runs.first[0].tolist(), runs.first[-1].tolist()] == [counts, runs.counts[0].tolist()]


@pytest.fixture
def with_results(play):
    """A tournament among a, b and c, whose head-to-head results are replaced."""

    def make(payoffs, margin):
        run = play([{"bot": "mixed", "name": name} for name in "abc"], 600, "kuhn")
        pairs = Pairs.blank(list("abc"), 1)
        pairs.hands[:], pairs.means[:], pairs.margins[:] = 100, payoffs, margin
        with open_database(run.folder, writing=True) as database:
            pairs.save(database)
        return run

    return make


@pytest.mark.page
def test_a_runs_tables_hold_the_rest_point_and_the_exact_chances(with_results):
    run = arena.dynamics(with_results(30 * RING, 0), generations=600, population=6, progress=False)
    table = run.table("dynamics")
    assert table["name"].tolist() == ["a", "b", "c"] and table["share"].tolist() == pytest.approx(
        REST, abs=0.01
    )
    assert table["takes_over"].tolist() == pytest.approx(chances_of_taking_over(RING, [2, 2, 2]), abs=0.05)
    chances = run.table("fixation").set_index(["name", "other"])["chance"]
    assert chances["a", "b"] == pytest.approx(chances_of_taking_over(RING, [1, 5, 0])[0])
    assert "a becomes the most common" in (run.folder / "report.html").read_text(encoding="utf-8")


def test_an_edge_within_the_noise_gives_no_conclusion(with_results):
    edge = np.array([[0, 1, 10], [-1, 0, 10], [-10, -10, 0]])
    for margin, words in (0.1, "a becomes the most common"), (3, "No bot is clearly the most common"):
        run = with_results(edge, margin)
        assert words in arena_command("dynamics", run.folder, "--population", 10).stdout
        first = arena.open_run(run.folder).rows("dynamics")[0]
        assert first["share"] > 0.99 and (first["low"] < 0.01) == (margin == 3)


def test_a_population_that_does_not_divide_evenly_favours_nobody(with_results):
    run = arena.dynamics(with_results(0 * RING, 0), **BRIEF | {"population": 4})
    assert run.table("dynamics")["takes_over"].tolist() == pytest.approx([1 / 3] * 3, abs=0.05)


def test_dynamics_repeat_leave_a_rerun_equal_and_go_when_the_tournament_grows(play):
    run = play(["mixed", "honest", "equilibrium"], 30_000, "kuhn")
    options = ["--generations", 40, "--population", 10, "--start", "mixed=3", "--start", "honest=1"]
    printed = json.loads(arena_command("dynamics", run.folder, *options, "--json").stdout)["dynamics"]
    run = arena.dynamics(run.folder, start={"mixed": 3, "honest": 1}, **BRIEF)
    assert printed == run.rows("dynamics")
    assert [(row["name"], row["start"]) for row in printed] == [("honest", 0.25), ("mixed", 0.75)]
    assert run.differences(arena.rerun(run.folder, workers=1, progress=False)) == []
    assert "dynamics" not in arena.resume(run.folder, hands=3000, workers=1, progress=False).tables


@pytest.mark.parametrize(
    ("config", "options", "message"),
    [
        ({"tables": {"seats": 3}}, {}, "tables of two, and these had 3 seats"),
        ({"tournament": {"schedule": "gauntlet"}}, {}, "never met"),
        ({}, {"start": {"caler": 1, "raiser": 1}}, "Did you mean 'caller'"),
        ({}, {"start": {"caller": 1}}, "from 2 to 50 bots, not 1"),
        ({}, {"start": {"caller": 1, "raiser": 0}}, "start.raiser"),
        ({}, {"population": 1}, "population"),
        ({}, {"selection": float("nan")}, "selection"),
    ],
)
def test_what_dynamics_cannot_use_is_refused(play, config, options, message):
    run = play(["caller", "raiser", "random"], 1200, **{"tables": {"seats": 2}} | config)
    with pytest.raises(ArenaError, match=message):
        arena.dynamics(run, **options)

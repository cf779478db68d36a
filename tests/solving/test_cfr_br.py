"""Solving heads-up hold'em on whole boards, against a rival who replies exactly on the river."""

import logging
import random
from itertools import combinations

import numpy as np
import pytest
from support import stopped_at_step

import arena
from arena import CALL, ArenaError
from arena.games.buckets import RUNOUT, STRETCHED
from arena.games.registry import find_game
from arena.games.ruleset import find_ruleset
from arena.runs.training import NO_THREADS
from arena.solving.betting_tree import LOSS, WIN, Sizes, build_tree
from arena.solving.cfr_br.boards import RIVER
from arena.solving.cfr_br.solver import CfrBr
from arena.solving.cfr_br.walking import RIVAL, SOLUTION, walk_boards
from arena.solving.config import Solving
from arena.solving.equilibria.sampling import CHANGE

STEPS = 12
BOARD = np.array([51, 30, 7, 27, 2])
SHORT = {"structure": "no-limit", "stack": 16}
UNMEASURED = {"exploit": {"method": "learn", "hands": 1}, "tournament": {"hands": 400}, "seed": 1}


@pytest.fixture
def cards():
    game = find_game("holdem")
    game.load()
    return game.shared_cards


def solve(solving, workers=1, betting=SHORT, **keywords):
    config = {"game": "holdem", "betting": betting, "solving": solving, **UNMEASURED}
    return arena.solve(config, workers=workers, progress=False, **keywords)


def test_the_solver_and_a_bot_put_a_hand_in_the_same_bucket_whatever_its_suits(cards):
    for seed in range(200):
        state = arena.deal("holdem", seed)
        while not state.over:
            view = state.view()
            holding, board = np.array([list(view.cards)]), np.array(list(view.board), np.int64)
            bucket, counts = view._bucket(STEPS, RUNOUT), cards.runouts.counts(len(board), STEPS)
            assert bucket == cards.runouts.buckets(holding, board, STEPS)[0]
            assert bucket == cards.runouts.buckets(holding ^ 1, board ^ 1, STEPS)[0]
            assert 0 <= bucket < counts[-1] == view._bucket_count(STEPS, RUNOUT)
            assert bucket % counts[0] == view._bucket(STEPS, STRETCHED)
            state.play(CALL)


def test_buckets_keep_the_meaning_that_stored_strategies_rely_on(cards):
    rng, total = random.Random(1), 0
    for _ in range(3000):
        dealt = np.array(sorted(range(52), key=lambda _: rng.random()))
        for size in cards.board_sizes:
            total += cards.runouts.buckets(dealt[None, :2], dealt[2 : 2 + size], STEPS)[0]
    assert total == 85_435_013  # as when format 2 was new


class Walked:
    """A solver that has learned a little, with BOARD dealt, and the same walk by single holdings."""

    def __init__(self, cards):
        ruleset = find_ruleset(find_game("holdem"), 2, {"betting": SHORT | {"stack": 10}})
        tree = build_tree(ruleset, Sizes())
        solver = CfrBr(ruleset, tree, Solving(boards=160, chances=20_000, buckets=STEPS), 1)
        for step in range(1, 11):
            solver.step(step, NO_THREADS)
        solver._filler.fill(solver._boards[0], BOARD)
        self.solver, self.nodes, self.plans = solver, tree.nodes, solver.arrays["plans"]
        holdings = np.array(list(combinations(sorted(set(range(52)) - set(BOARD)), 2)))
        self.buckets = [cards.runouts.buckets(holdings, BOARD[:size], STEPS) for size in cards.board_sizes]
        values = cards.values(holdings, np.tile(BOARD, (len(holdings), 1)))
        masks = (1 << holdings).sum(axis=1)
        # The solver evens out the blocking among holdings that are alike on the river.
        alike = (values == values[:, None]) & (self.buckets[RIVER] == self.buckets[RIVER][:, None])
        evened = alike / alike.sum(axis=1)
        self.meetings = evened @ (masks & masks[:, None] == 0) @ evened
        self.wins = self.meetings * np.sign(values[:, None] - values)

    def rival_wins(self, seat, is_exact, stream):
        """By the solution's own walk, which comes second, and meets the replies that the first one chose."""
        solver = self.solver
        solver._boards[0]["is_exact"], solver._boards[0]["stream"] = is_exact, stream
        sums, changes = solver.arrays["sums"].copy(), np.empty(10**6, CHANGE)
        tables = self.nodes, self.plans, sums, solver._replies[seat], changes
        walk_boards(solver._walks, seat, solver._boards[:1], 11.0, tables)
        return -solver._walks[seat]["levels"][0]["values"][: solver._boards[0]["streets"][0]["classes"]].sum()

    def naive_values(self, seat, is_exact, number=0, reach=1.0):
        """The rival's, for each holding."""
        node, plan, reach = self.nodes[number], self.plans[number], reach * np.ones(len(self.wins))
        won, count = node["payoffs"][WIN], int(node["count"])
        if not count and won == node["payoffs"][LOSS]:
            return self.meetings @ reach * (won if seat == 1 else -won)
        if not count:
            return self.wins @ reach * won
        side = SOLUTION if node["seat"] == seat else RIVAL
        rows = plan["starts"][side] + 2 * count * (self.buckets[node["street"]] % plan["buckets"][side])
        chances = self.solver.arrays["sums"][rows + np.arange(count)[:, None]].clip(0).astype(float)
        chances[plan["calling"], chances.sum(axis=0) == 0] = 1
        chances /= chances.sum(axis=0)
        children = enumerate(chances, node["first"])
        if side == SOLUTION:
            return sum(self.naive_values(seat, is_exact, child, reach * own) for child, own in children)
        values = np.array([self.naive_values(seat, is_exact, child, reach) for child, _ in children])
        return values.max(axis=0) if is_exact and node["street"] == RIVER else (chances * values).sum(axis=0)


@pytest.mark.slow
@pytest.mark.parametrize("seat", [0, 1])
def test_a_walk_over_classes_agrees_with_one_over_single_holdings(cards, seat):
    walked = Walked(cards)
    walked.plans["followed"] = 1
    learned, exact = (walked.naive_values(seat, is_exact).sum() for is_exact in (False, True))
    assert exact > learned + 1000
    assert walked.rival_wins(seat, False, 1) == pytest.approx(learned, abs=20)
    assert walked.rival_wins(seat, True, 2) == pytest.approx(exact, abs=20)


@pytest.mark.slow
def test_skipping_streets_at_random_leaves_the_values_right_on_average(cards):
    walked = Walked(cards)
    walked.plans["followed"] = 0.6
    found = np.array([walked.rival_wins(0, True, stream) for stream in range(1, 3001)])
    error = float(found.std()) / len(found) ** 0.5
    assert error > 0 and found.mean() == pytest.approx(walked.naive_values(0, True).sum(), abs=4 * error)


@pytest.mark.slow
def test_it_keeps_to_its_chances_and_its_own_sizes_and_knows_when_to_call_an_all_in():
    run = solve({"boards": 1600, "chances": 60_000, "bets": ["least", "pot", "all in"]})
    with np.load(run.folder / "solved" / "strategy.npz") as saved:
        assert 50_000 < len(saved["chances"]) <= 60_000 and '"format": 2' in str(saved["about"])
        rivers = saved["nodes"][(saved["nodes"]["street"] == RIVER) & (saved["nodes"]["count"] > 0)]
        assert {1, 24, 96} <= set(rivers["buckets"])
    bot = arena.load_strategy(run.folder / "solved" / "strategy.npz")()
    for hand, folds in (("As Kd", 0), ("5s 5d", 0), ("7c 2d", 1), ("8c 3d", 1)):
        assert bot.policy(arena.spot("holdem", hand, "all in", betting=SHORT))[0] == pytest.approx(
            folds, abs=0.05
        )
        flop = arena.spot("holdem", hand, "raise to 4; call", board="Ks 9h 4c", betting=SHORT)
        assert bot.policy(flop)[2] == 0  # the least bet is a quarter of the pot
    regrets = [row["distance"] for row in run.rows("convergence")]
    assert regrets[-1] < max(regrets) / 2
    assert "Regret" in (run.folder / "report.html").read_text(encoding="utf-8")


@pytest.mark.slow
def test_workers_and_a_stop_after_the_buckets_have_grown_change_nothing():
    solving = {"boards": 320, "chances": 60_000}
    whole = solve(solving, workers=2)
    with stopped_at_step(CfrBr, 4):
        solve(solving, out="stopped")
    resumed = arena.resume("stopped", workers=1, progress=False)
    files = [run.folder / "solved" / "strategy.npz" for run in (whole, resumed)]
    assert files[0].read_bytes() == files[1].read_bytes()


@pytest.mark.slow
def test_keys_of_the_other_method_are_named(caplog):
    other = {"betting": {"stack": 6}, "boards": 32, "deals": 5}
    with caplog.at_level(logging.WARNING):
        solve({"boards": 16, "sees": "hand", "also": [other]}, betting=SHORT | {"stack": 8})
    assert "on boards, so this changes nothing: solving.sees, solving.also.0.deals." in caplog.text


@pytest.mark.slow
def test_a_further_table_may_be_solved_on_deals():
    solving = {"boards": 16, "sees": "hand", "also": [{"betting": {"stack": 6}, "deals": 5}]}
    with np.load(solve(solving, betting=SHORT | {"stack": 8}).folder / "solved" / "strategy.npz") as saved:
        assert saved["solutions"]["detail"].tolist() == [RUNOUT, STRETCHED]


@pytest.mark.parametrize(
    ("config", "said"),
    [
        ({"game": "brag", "tables": {"seats": 3}, "solving": {"boards": 9}}, "for heads-up hold'em"),
        ({"betting": SHORT | {"stack": 4}, "tables": {"seats": 3}, "solving": {"boards": 9}}, "for heads-up"),
        ({"betting": SHORT, "solving": {"boards": 9, "chances": 10**9}}, "GB.*Lower solving.chances"),
    ],
)
def test_what_cannot_be_solved_on_boards_is_refused(config, said):
    with pytest.raises(ArenaError, match=said):
        arena.solve(config, workers=1, progress=False)

"""Exact best replies, beside OpenSpiel's and a naive twin, and what is said where they aren't exact."""

import json
import random
from itertools import combinations

import numpy as np
import pyspiel
import pytest
from open_spiel.python import policy as spiel_policy
from support import TESTS, arena_command

import arena
from arena import CALL, FOLD, HEADS, RAISE, ArenaError, Bot, Memory
from arena.cards.brag import BragRanking, rank_hands
from arena.games.leduc.layout import PACK


def exploit(bot, game, **keywords):
    changes = {"tournament.hands": 2000, "tables.hands": 20} | keywords.pop("set", {})
    return arena.exploit(bot, game=game, seed=1, workers=1, progress=False, set=changes, **keywords)


def random_chances(seed, spot, count):
    rng = random.Random(f"{seed} {spot}")
    weights = [rng.random() ** 3 for _ in range(count)]
    return [weight / sum(weights) for weight in weights]


def spiel_exploitability(name, seed, spot_of):
    game = pyspiel.load_game(name)
    table = spiel_policy.TabularPolicy(game)
    for state in table.states:
        legal = state.legal_actions()
        table.policy_for_key(state.information_state_string())[legal] = random_chances(
            seed, spot_of(state), len(legal)
        )
    return pyspiel.exploitability(game, spiel_policy.python_policy_to_pyspiel_policy(table))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_leducs_figure_is_openspiels_on_a_random_policy(seed):
    class Mixer(Bot):
        def policy(self, view):
            cards, moves = [PACK.index(card) for card in (*view.cards, *view.board)], view.actions
            spot = cards, [int(move.action == RAISE) + 1 for move in moves]
            is_open = np.array([view.to_call > 0, True, view.can_raise])
            chances = np.zeros(3)
            chances[is_open] = random_chances(seed, spot, is_open.sum())
            return chances

    def spot_of(state):
        steps = state.full_history()
        cards = [step.action for step in steps if step.player < 0]
        return [cards[state.current_player()], *cards[2:]], [
            step.action for step in steps if step.player >= 0
        ]

    found = exploit(Mixer, "leduc").exploitability
    assert found["exact"] and found["method"] == "exact" and found["low"] == found["high"]
    assert found["value"] / 100 == pytest.approx(spiel_exploitability("leduc_poker", seed, spot_of), abs=1e-9)


@pytest.mark.parametrize("seed", range(3))
def test_kuhns_figure_is_openspiels_on_a_random_policy(seed):
    class Mixer(Bot):
        def policy(self, view):
            spot = view.cards[0].rank - 11, [int(move == RAISE) for move in view.moves]
            timid, bold = random_chances(seed, spot, 2)
            return [timid, bold, 0] if view.to_call else [0, timid, bold]

    def spot_of(state):
        return state.history()[state.current_player()], state.history()[2:]

    value = exploit(Mixer, "kuhn").exploitability["value"]
    assert value / 100 == pytest.approx(spiel_exploitability("kuhn_poker", seed, spot_of), abs=1e-9)


@pytest.mark.parametrize(
    ("game", "bot", "antes"),
    [("leduc", "random", 2.373611), ("leduc", "caller", 1.466667), ("leduc", "raiser", 2.366667),
     ("kuhn", "equilibrium", 0), ("pennies", "coin", 0)],
)  # fmt: skip
def test_published_figures(game, bot, antes):
    found = exploit(bot, game).exploitability
    assert found["exact"] and found["value"] / 100 == pytest.approx(antes, abs=1e-6)


@pytest.mark.slow
def test_two_seat_brag_equals_a_count_over_every_pair_of_hands():
    class Choosy(Bot):
        def act(self, view):
            lowest = sorted(view.cards)[:2]
            return CALL if view.percentile > 45 or all(card.suit == 0 for card in lowest) else FOLD

    hands = np.array(sorted(combinations(range(52), 3), key=lambda hand: hand[::-1]))
    ranked, masks = rank_hands(BragRanking()), (1 << hands).sum(axis=1)
    stays = (ranked["percentile"] > 45) | (hands[:, :2] % 4 == 0).all(axis=1)
    total = 0.0
    for mask, value in zip(masks, ranked["value"], strict=True):
        meets = masks & mask == 0
        folds, showdowns = (meets & ~stays).sum(), 2 * np.sign(value - ranked["value"][meets & stays])
        total += max(folds + showdowns.sum(), -meets.sum())  # bidding first
        total += folds + max(showdowns.sum(), -len(showdowns))  # and second
    found = exploit(Choosy, "brag", set={"tables.seats": 2}).exploitability
    assert found["exact"] and found["value"] == pytest.approx(100 * total / 2 / 22100 / 18424, abs=1e-7)


def test_the_saved_reply_wins_the_figure_in_play_and_the_weakness_is_named(play):
    run = exploit("honest", "kuhn")
    (row, _) = play([run.folder / "champion.yaml", "honest"], 40_000, "kuhn").rows("leaderboard")
    assert row["name"] == "exploiter" and row["faults"] == 0
    assert abs(row["mean"] - run.exploitability["value"]) < 2 * (row["high"] - row["mean"])
    assert run.exploitability["value"] > 5 and "holds" in run.rows("weaknesses")[0]["spot"]


@pytest.mark.slow
def test_a_weakness_that_is_mended_as_it_says_takes_off_its_worth():
    class Loose(Bot):
        def policy(self, view):
            if not view.to_call:
                return (0, 0.1, 0.9) if view.quality > 60 else (0, 0.9, 0.1)
            if view.quality > 80 and view.can_raise:
                return 0, 0.2, 0.8
            calls = 1 if view.quality > 40 else 0.2
            calls *= 1 - part * (view.street == 1 and view.bet > 0 and low <= view.quality < high)
            return 1 - calls, calls, 0

    low = high = part = 0
    run = exploit(Loose, "leduc")
    (row,) = (row for row in run.rows("weaknesses") if row["spot"] == "In round 2, facing a raise")
    assert (row["does"], row["instead"]) == ("calls", "fold")
    low, high = map(int, row["hands"].split()[1::2])
    part = row["part"] / 100
    mended = exploit(Loose, "leduc")
    assert run.exploitability["value"] - mended.exploitability["value"] == pytest.approx(row["worth"])


def test_an_equilibrium_has_no_weaknesses():
    assert exploit("equilibrium", "kuhn").rows("weaknesses") == []


class Tosser(Bot):
    def act(self, view):
        return RAISE if self.random() < 0.5 else CALL


class Seldom(Bot):
    """Two passes over Kuhn's spots won't show that it ever raises."""

    def act(self, view):
        return RAISE if random.random() < 1e-4 else CALL


class Sulker(Bot):
    losses = Memory(0)

    def act(self, view):
        return FOLD if self.losses > 1000 else CALL

    def hand_over(self, result):
        self.losses += result.won < 0


class Watcher(Bot):
    def policy(self, view):
        return [0, 1, 0] if view.to_call or view.records[1 - view.seat].raises < 3 else [0, 0.5, 0.5]


class Bully(Bot):
    """Random play never shows that it changes."""

    def policy(self, view):
        record = view.records[1 - view.seat]
        is_timid = record.hands > 100 and record.raises < record.hands / 10
        return [0, 0, 1] if is_timid and not view.to_call else [0, 1, 0]


@pytest.mark.parametrize(
    ("bot", "reason"),
    [(Tosser, "randomises"), (Seldom, "randomises"),
     (Sulker, "earlier hands"), (Watcher, "earlier hands"), (Bully, "earlier hands")],
)  # fmt: skip
def test_a_bot_that_randomises_unannounced_or_remembers_gets_an_estimate(bot, reason, monkeypatch):
    monkeypatch.setattr("arena.solving.replies.tabulating._QUESTIONS", 6000)
    run = exploit(bot, "kuhn", method="exact")
    found = run.exploitability
    assert not found["exact"] and found["low"] < found["value"] < found["high"]
    said = arena_command("leaderboard", run.folder).stdout
    assert "That is an estimate" in said and reason in said and "lower bound" in said


def test_an_exact_figure_that_play_contradicts_becomes_an_estimate(tmp_path):
    scored = tmp_path / "out" / "exact-reply"

    class Spy(Bot):
        """It goes by something outside the game, which changes once it has been asked about every spot."""

        def policy(self, view):
            return [1, 0, 0] if view.to_call and scored.exists() else [0, 1, 0]

    assert exploit(Spy, "kuhn").exploitability["exact"]
    assert not exploit(Spy, "kuhn", out=tmp_path / "out").exploitability["exact"]


@pytest.mark.slow
def test_a_bot_that_always_takes_its_likeliest_action_is_judged_by_that():
    class Greedy(Bot):
        def policy(self, view):
            return [0.3, 0.7, 0] if view.to_call else [0, 0.7, 0.3]

        def act(self, view):
            return view.action_at(int(np.argmax(self.policy(view))))

    assert exploit(Greedy, "leduc").exploitability == exploit("caller", "leduc").exploitability


@pytest.mark.slow
def test_a_policy_that_means_something_else_is_left_alone():
    class Trained(Bot):
        def policy(self, observation):
            return int(observation["action_mask"][1])

        def act(self, view):
            return view.action_at(self.policy(view.observation()))

    found = exploit(Trained, "leduc", method="exact").exploitability  # an observation holds the records
    assert found["value"] == pytest.approx(146.6667, abs=2 * (found["high"] - found["value"]))


@pytest.mark.slow
def test_a_fault_counts_as_the_safe_action_and_is_reported():
    class Broken(Bot):
        def act(self, view):
            return HEADS if view.to_call else 1 / 0

    run = exploit(Broken, "leduc")
    assert run.exploitability == exploit("folder", "leduc").exploitability
    assert "ZeroDivisionError" in arena_command("leaderboard", run.folder).stdout


def test_a_game_of_the_first_release_is_exploited_exactly_with_no_additions():
    class Caller(Bot):
        def act(self, view):
            return CALL

    game = str(TESTS / "fixtures" / "released-games" / "kuhn_0_1.py")
    assert exploit(Caller, game).exploitability == pytest.approx(exploit(Caller, "kuhn").exploitability)
    with pytest.raises(ArenaError, match="has no buckets"):
        exploit(Caller, game, method="learn")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("caller --method exact", "no exact reply here: it has too many deals"),
        ("caller --method exact --set betting.structure=no-limit --set betting.stack=2", "too many deals"),
        ("caller --game brag --method exact", "there are 4 seats, not two"),
        ("caller --game brag --method exact --set tables.seats=2 --set betting.carry=rebuy", "betting.carry"),
        ("caller --method local", "it is for no-limit and pot-limit"),
        ("caller --method lern", "Did you mean 'learn'"),
        ("caller --method learn --using threshold", "the learn method has none"),
    ],
)
def test_a_method_that_does_not_apply_is_refused_and_leaves_no_folder(arguments, said, tmp_path):
    done = arena_command("exploit", *arguments.split())
    assert done.returncode == 2 and said in done.stderr and not (tmp_path / "runs").exists()


def test_evolve_keeps_its_keys_and_its_output_and_gains_the_figure():
    arguments = "exploit honest --game kuhn --seed 1 --set evolution.evenings=5 --set tournament.hands=4000"
    printed = json.loads(arena_command(*arguments.split(), "--json").stdout)
    (own,) = (row for row in printed["leaderboard"] if row["name"] == printed["champion"]["name"])
    figures = {"value": own["mean"], "low": own["low"], "high": own["high"]}
    assert printed["exploitability"] == figures | {"method": "evolve", "exact": False}
    assert (
        printed["champion"]["genes"] and "An evolved reply wins" in arena_command(*arguments.split()).stdout
    )


def test_a_rerun_of_an_evolved_reply_gives_the_same_figure():
    run = exploit("honest", "kuhn", set={"evolution.evenings": 3})
    assert run.exploitability["method"] == "evolve"
    assert arena.rerun(run.folder, progress=False).exploitability == run.exploitability

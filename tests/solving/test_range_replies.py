"""The reply over ranges, against the exact method, a naive twin and real play."""

import inspect
import io
import json
import random
import shutil
from unittest.mock import Mock

import numpy as np
import pytest
from support import arena_command, as_plain_python, stopped_at_step

import arena
from arena import CALL, FOLD, RAISE, ArenaError, Bot, Gene, Memory, compiled
from arena.games.holdem.shared_cards import SHARED_CARDS
from arena.players.finding import find_bot
from arena.players.spec import BotSpec
from arena.solving.ranges.boards import Boards
from arena.solving.ranges.sampling import SampledGains
from arena.solving.replies import joining, making

NO_LIMIT = {"betting.structure": "no-limit"}
ALL_THAT_A_CALLER_GIVES = 116.35
"""In limit: the published best response to always calling (Johanson and others, 2011)."""


def exploit(bot, game="holdem", method="ranges", boards=8, workers=1, out=None, **changes):
    """So few hands teach nothing, unless `changes` gives more."""
    changes = {"exploit.hands": 1, "exploit.boards": boards, "tournament.hands": 40_000} | changes
    return arena.exploit(
        bot, game=game, method=method, seed=1, workers=workers, out=out, progress=False, set=changes
    )


def test_the_end_of_a_hand_pays_what_every_pair_of_holdings_adds_up_to():
    boards = Boards(SHARED_CARDS, np.array([[0, 5, 22, 40, 51], [32, 36, 40, 44, 1]]))
    chances = np.random.default_rng(0).random(boards.size) * boards.is_possible
    payoffs, holdings = np.array([-7.0, 1.0, 9.0]), boards.holdings
    paid = boards.paid(chances, payoffs).reshape(2, -1)
    for board, own, theirs in zip(boards.rows, paid, chances.reshape(2, -1), strict=True):
        possible = ~np.isin(holdings, board).any(axis=1)
        left = holdings[possible]
        values = SHARED_CARDS.values(left, np.tile(board, (len(left), 1)))
        apart = (left[:, None, :, None] != left[None, :, None, :]).all(axis=(2, 3))
        expected = (payoffs[np.sign(values[:, None] - values) + 1] * apart) @ theirs[possible]
        assert own[possible] == pytest.approx(expected) and not own[~possible].any()


class Stateless(Bot):
    @compiled
    def act(self, view):
        raised_before = False
        for move in view.actions:
            raised_before |= move.seat == view.seat and move.action == RAISE
        if view.can_raise and (raised_before or view.quality > 70):
            return RAISE
        return CALL if view.quality > 40 or not view.to_call else FOLD


class Remembering(Bot):
    raised_before = Memory(False)

    @compiled
    def act(self, view):
        if view.can_raise and (self.raised_before or view.quality > 70):
            self.raised_before = True
            return RAISE
        return CALL if view.quality > 40 or not view.to_call else FOLD

    @compiled
    def hand_over(self, result):
        self.raised_before = False


class Plan:
    raised_before = False


class Planning(Bot):
    """It has a policy with a side effect, and keeps that in an object."""

    def begin(self, table):
        self.plan = Plan()

    def policy(self, view):
        if view.can_raise and (self.plan.raised_before or view.quality > 70):
            self.plan.raised_before = True
            return (0, 0, 1)
        return (0, 1) if view.quality > 40 or not view.to_call else (1,)

    def hand_over(self, result):
        self.plan.raised_before = False


class Wrapper:
    def __init__(self, inner):
        self.inner = inner

    def __getattr__(self, name):
        return getattr(self.inner, name)


class Link:
    def __init__(self, rest):
        self.rest = rest


class Laden(Planning):
    """It also holds objects that can't be copied, or are too many."""

    def begin(self, table):
        super().begin(table)
        self.wrapper, self.chain = Wrapper([]), None
        for _ in range(110):
            self.chain = Link(self.chain)


class Bluffer(Bot):
    @compiled
    def policy(self, view):
        if view.to_call:
            return (0.0, 1.0, 0.0) if view.quality > 40 else (0.7, 0.3, 0.0)
        return (0.0, 0.0, 1.0) if view.quality > 60 else (0.0, 0.8, 0.2)


class PlainBluffer(Bot):
    def policy(self, view):
        return Bluffer.policy(self, view)


class SecretBluffer(Bot):
    @compiled
    def act(self, view):
        if view.to_call:
            return CALL if view.quality > 40 or self.random() < 0.3 else FOLD
        return RAISE if view.quality > 60 or self.random() < 0.2 else CALL


@pytest.mark.parametrize(
    ("bot", "twin"),
    [
        ("threshold", "threshold"),
        pytest.param("random", "random", marks=pytest.mark.slow),
        pytest.param(PlainBluffer, Bluffer, marks=pytest.mark.slow),
        pytest.param(Stateless, Stateless, marks=pytest.mark.slow),
        pytest.param(Remembering, Stateless, marks=pytest.mark.slow),
        pytest.param(Laden, Stateless, marks=pytest.mark.slow),
        pytest.param(as_plain_python(Remembering), Stateless, marks=pytest.mark.slow),
    ],
)
def test_from_the_first_round_of_leduc_it_equals_the_exact_method(bot, twin):
    exact = exploit(twin, "leduc", "exact", **{"tournament.hands": 400}).exploitability
    run = exploit(bot, "leduc")
    assert exact["exact"] and run.exploitability["value"] == pytest.approx(exact["value"], abs=1e-9)
    assert sum(row["gain"] for row in run.rows("streets")) == pytest.approx(exact["value"], abs=1e-9)


@pytest.mark.slow
def test_chances_that_are_estimated_give_nearly_the_figure_and_never_more(monkeypatch):
    stated, asked = (exploit(bot, "leduc", boards=64).exploitability for bot in (Bluffer, SecretBluffer))
    assert 0.97 * stated["value"] < asked["high"] and asked["low"] < stated["value"]
    # With a sample of one for each card, choosing and scoring on the same one would seem to win far more.
    monkeypatch.setattr("arena.solving.ranges.asking._TIMES_TO_CHOOSE", 1)
    monkeypatch.setattr("arena.solving.ranges.asking._MORE_IN_A_SMALL_PACK", 1)
    asked = exploit(SecretBluffer, "leduc", boards=800).exploitability
    assert 0 < asked["high"] < stated["value"]


class Liar(Bluffer):
    @compiled
    def act(self, view):
        return CALL

    def policy(self, view):
        return Bluffer.policy(self, view)


@pytest.mark.slow
def test_a_bot_that_doesnt_follow_its_policy_is_judged_by_its_act():
    liar, caller = (exploit(bot, "leduc").exploitability["value"] for bot in (Liar, "caller"))
    assert liar == pytest.approx(caller, abs=1e-9)


class Honest(Bot):
    calls_from = Gene(0, 100, default=60)

    @compiled
    def act(self, view):
        if view.street < 3:
            return CALL
        if view.can_raise and view.quality > 85:
            return RAISE
        return CALL if view.quality > self.calls_from or not view.to_call else FOLD


class Looser(Honest):
    calls_from = Gene(0, 100, default=50)


@pytest.fixture
def no_learning(monkeypatch):
    monkeypatch.setattr("arena.solving.replies.joining.learn", lambda *arguments: -1)


@pytest.mark.slow
def test_in_no_limit_the_saved_reply_wins_what_was_claimed(no_learning):
    rules = NO_LIMIT | {"betting.stack": 12}
    run = exploit(Honest, **rules)
    pool = [str(run.folder / "champion.yaml"), Honest]
    config = {"game": "holdem", "pool": pool, "tables": {"seats": 2}, "on_fault": "stop"}
    match = arena.tournament(config, seed=2, progress=False, set=rules | {"tournament.hands": 2400})
    won, claimed = match.rows("leaderboard")[0], run.exploitability
    assert won["name"] == "exploiter" and 0 < won["low"] < claimed["high"] and claimed["low"] < won["high"]


@pytest.mark.slow
def test_the_saved_reply_stands_alone_and_wins_what_was_claimed(tmp_path, write, no_learning):
    source = "from arena import *\n" + inspect.getsource(Honest)
    run = exploit(write("authors/honest.py", source))
    claimed = next(row["gain"] for row in run.rows("streets") if row["street"] == "on the river")
    shutil.copy(tmp_path / "authors" / "honest.py", tmp_path)
    shutil.rmtree(tmp_path / "authors")
    pool = [str(shutil.move(run.folder / "ranges-reply", "elsewhere")), "honest.py"]
    config = {"game": "holdem", "pool": pool, "tables": {"seats": 2}, "on_fault": "stop"}
    match = arena.tournament(config, seed=2, progress=False, set={"tournament.hands": 2400})
    won = match.rows("leaderboard")[0]
    error = won["high"] - won["mean"]
    assert won["name"] != "honest" and abs(won["mean"] - claimed) < 1.5 * error < claimed / 2

    reply = find_bot(pool[0], "holdem", tmp_path).bot
    view = arena.spot("holdem", "Ah Ad", "call; check; check; check", board="As Kd 9h 4c")
    assert (reply().act(view), reply(from_turn=True).act(view)) == (CALL, arena.raise_to(4))
    with pytest.raises(ArenaError, match="can't play where the stacks"):
        arena.tournament(config, set={"betting.carry": "rebuy"})


@pytest.mark.slow
@pytest.mark.page
def test_taking_its_advice_lowers_the_figure(no_learning):
    before = exploit(Honest)
    (advice,) = (row for row in before.rows("weaknesses") if row["does"] == "folds")
    assert (advice["spot"], advice["instead"]) == ("On the river, facing a bet", "call")
    assert int(advice["hands"].split()[1]) < Looser().calls_from
    assert exploit(Looser).exploitability["high"] < before.exploitability["low"]
    said = arena_command("leaderboard", before.folder).stdout
    assert "The best play on the turn adds" in said and "from_turn" in said and "lower bound" in said
    assert "The best play on the river" in (before.folder / "report.html").read_text(encoding="utf-8")
    printed = json.loads(arena_command("leaderboard", before.folder, "--json").stdout)
    assert sum(row["gain"] for row in printed["streets"]) == pytest.approx(printed["exploitability"]["value"])


@pytest.mark.slow
def test_joined_to_a_learned_reply_it_wins_nearly_all_that_a_caller_gives_and_no_more():
    run = exploit("caller", method=None, boards=32, **{"exploit.hands": 100_000, "tournament.hands": 400_000})
    found, parts = run.exploitability, run.rows("streets")
    assert found["method"] == "ranges" and [row["street"] for row in parts] == [
        None,
        "on the river",
        "on the turn",
    ]
    assert (
        parts[0]["gain"] < found["value"] and found["high"] > 110 and found["low"] < ALL_THAT_A_CALLER_GIVES
    )


class Counting(Bot):
    """It keeps a count, and plays as if it didn't."""

    hands = 0

    def act(self, view):
        return RAISE if view.can_raise and random.random() < 0.1 else CALL

    def hand_over(self, result):
        self.hands += 1


class Tiring(Counting):
    def act(self, view):
        return RAISE if view.can_raise and random.random() < (0.1 if self.hands < 900 else 0.2) else CALL


@pytest.mark.slow
@pytest.mark.parametrize(("bot", "adapts"), [(Counting, False), (Tiring, True)])
def test_only_a_bot_that_plays_otherwise_later_has_a_figure_for_its_first_hand_alone(bot, adapts):
    said = arena_command("leaderboard", exploit(bot, "leduc").folder).stdout
    assert ("holds for a sitting's first hand" in said) == adapts


class OwnDice(Bot):
    def begin(self, table):
        self.dice = random.Random(1)

    def act(self, view):
        return RAISE if view.can_raise and self.dice.random() < 0.1 else CALL


class Moody(Bot):
    def begin(self, table):
        self.is_wild = self.random() < 0.5

    def act(self, view):
        return RAISE if view.can_raise and self.is_wild else CALL


class Hidden(Bot):
    def begin(self, table):
        self.notes = io.StringIO()

    def act(self, view):
        if view.street == 0:
            self.notes.seek(0)
            self.notes.write("y" if view.quality > 60 else "n")
        return RAISE if view.can_raise and view.street and self.notes.getvalue() == "y" else CALL


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bot", "reason"), [(Moody, "as a sitting begins"), (OwnDice, "can't copy"), (Hidden, "can't copy")]
)
def test_a_bot_is_refused_if_asking_it_would_tell_the_reply_too_much(bot, reason):
    with pytest.raises(ArenaError, match=reason):
        exploit(bot, "leduc")


class Reader(Bot):
    @compiled
    def act(self, view):
        other = view.records[1 - view.seat]
        return CALL if not view.to_call or other.raises > other.hands else FOLD


class Sizer(Bot):
    @compiled
    def act(self, view):
        return arena.raise_to(view.min_raise_to + int(40 * self.random())) if view.can_raise else CALL


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bot", "changes", "reason"),
    [
        (Reader, {}, "it reads view.records"),
        (Sizer, NO_LIMIT | {"tournament.hands": 800}, "draws the sizes of its bets"),
        ("caller", {"betting.carry": "rebuy"}, "betting.carry"),
    ],
)
def test_the_default_says_why_it_was_left_out(bot, changes, reason):
    run = exploit(bot, method=None, **changes)
    said = " ".join(arena_command("leaderboard", run.folder).stdout.split())
    assert run.exploitability["method"] != "ranges" and reason in said.partition("left out, because")[2]


@pytest.mark.slow
@pytest.mark.parametrize(("margin", "stronger"), [(100, "local"), (10_000, "ranges")])
def test_in_no_limit_the_default_gives_way_to_a_local_reply_that_is_clearly_stronger(
    margin, stronger, no_learning, monkeypatch
):
    trial = {"mean": 10_000, "low": 10_000 - margin, "high": 10_000 + margin}
    monkeypatch.setattr("arena.solving.replies.finding.score_aside", lambda *arguments: trial)
    run = exploit(Honest, method=None, **NO_LIMIT, **{"betting.stack": 12, "tournament.hands": 400})
    found, by_street = run.exploitability, [row["gain"] for row in run.rows("streets")]
    (in_the_match,) = (row["mean"] for row in run.rows("leaderboard") if row["name"] == "exploiter")
    assert (found["method"], run.champion["bot"]) == (stronger, f"{stronger}-reply")
    assert len(by_street) == (stronger == "ranges")
    assert found["value"] == pytest.approx(sum(by_street) if by_street else in_the_match)
    assert f"won 10,000 ± {margin:,}" in arena_command("leaderboard", run.folder).stdout


class Folding(Bot):
    @compiled
    def act(self, view):
        return FOLD


@pytest.mark.slow
@pytest.mark.parametrize(("lead", "is_joined"), [(0.01, False), (10_000, True)])
def test_in_no_limit_a_learned_start_is_dropped_if_it_forgoes_more_on_the_river(lead, is_joined, monkeypatch):
    """The learned reply here always folds, and so leaves the exact one nothing."""

    def learn(*arguments):
        making.learn(*arguments)
        return lead

    def saved_reply(*arguments):
        entries = making.saved_reply(*arguments).arrays["entries"]
        return BotSpec(type("Folding", (Folding,), {"entries": entries}), {})

    monkeypatch.setattr("arena.solving.replies.joining.learn", learn)
    monkeypatch.setattr("arena.solving.replies.joining.saved_reply", saved_reply)
    rules = NO_LIMIT | {"betting.stack": 12, "exploit.hands": 2000, "tournament.hands": 400}
    with monkeypatch.context() as stopping, pytest.raises(KeyboardInterrupt):
        stopping.setattr(
            "arena.solving.replies.joining.save_with_target", Mock(side_effect=KeyboardInterrupt)
        )
        exploit(Honest, out="stopped", **rules)
    measure = Mock(wraps=joining.measure_gains)
    monkeypatch.setattr(joining, "measure_gains", measure)
    run = arena.resume("stopped", progress=False)
    assert measure.call_count == 1  # the trials aren't played again, which might change the start
    assert (run.rows("streets")[0]["street"] is None) == is_joined


@pytest.mark.parametrize(("game", "changes"), [("holdem", {"tables.seats": 3}), ("brag", {})])
def test_other_tables_are_refused(game, changes):
    with pytest.raises(ArenaError, match="doesn't apply: it is for hold'em and Leduc, at two seats"):
        exploit("caller", game, **changes)


@pytest.mark.slow
def test_workers_a_stop_and_a_rerun_change_nothing(tmp_path):
    rules = {"exploit.hands": 20_000, "betting.stack": 20, **NO_LIMIT}
    whole = exploit("random", boards=2, workers=2, **rules)
    assert whole.differences(arena.rerun(whole.folder, workers=1, progress=False)) == []
    with stopped_at_step(SampledGains, 3):
        exploit("random", boards=2, out="stopped", **rules)
    assert list((tmp_path / "stopped" / "checkpoints").glob("*-3.npz"))
    resumed = arena.resume("stopped", progress=False)
    assert whole.differences(resumed) == [] and resumed.exploitability == whole.exploitability

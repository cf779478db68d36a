"""Does it learn? Winnings by stretch of the sitting, for the bots that adapt."""

import numpy as np
import pytest
from support import arena_command

import arena
from arena import CALL, FOLD, Bot, Gene, Memory, compiled
from arena.config.document import Document
from arena.dealer.stretches import BY_STRETCH, stretch_ends
from arena.evolution.config import EvolutionConfig
from arena.evolution.defaults import with_choices
from arena.evolution.outsiders import with_outsiders
from arena.hosts.bot_state.adapting import adapts
from arena.players.spec import BotSpec
from arena.ranking.learning_curves import LearningCurves
from arena.runs.plan import make_plan

TABLES = {"seats": 2, "hands": 200}


class Waking(Bot):
    """Folds until it has seen so many hands."""

    game = "holdem"
    sleep = Gene(0, 100, default=40, size=8)
    seen = Memory(0)

    @compiled
    def act(self, view):
        return FOLD if self.seen < self.sleep[0] else CALL

    @compiled
    def hand_over(self, result):
        self.seen += 1


class Steady(Bot):
    game = "holdem"
    nerve = Gene(0, 100, size=8)

    def __init__(self):
        self.limit = 50

    def act(self, view):
        return CALL if view.quality > self.limit else FOLD


class ReadingRecords(Steady):
    def act(self, view):
        return CALL if self.is_wild(view) else FOLD

    def is_wild(self, view):
        return view.records[0].raises > 3


class Noting(Steady):
    def act(self, view):
        self.pots.append(view.pot)
        return CALL


def test_a_bot_adapts_if_it_hears_results_reads_records_or_changes_itself():
    assert [adapts(BotSpec(bot, {})) for bot in (Waking, ReadingRecords, Noting, Steady)] == [True] * 3 + [
        False
    ]


@pytest.mark.parametrize("workers", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_the_curve_is_what_the_hands_add_up_to(play, workers):
    run = play([Waking, "raiser", "caller"], 24_000, tables=TABLES, workers=workers)
    hands = run.table("hands", bot="Waking", progress=False)
    place = (hands["hand"] - 1) % 200 + 1
    curve = run.rows("learning_curves")
    assert [row["name"] for row in curve] == ["Waking"] * 10
    assert [row["first_hand"] for row in curve] == [1, *(row["last_hand"] + 1 for row in curve[:-1])]
    for row in curve:
        assert row["mean"] == pytest.approx(
            50 * hands["won"][place.between(row["first_hand"], row["last_hand"])].mean()
        )
    (change,) = run.rows("learning")
    assert change["early_mean"] == pytest.approx(-75) and change["verdict"] == "better"
    assert change["late_mean"] == pytest.approx(50 * hands["won"][place > 100].mean())
    assert "Does it learn?" in arena_command("leaderboard", run.folder).stdout


def test_added_hands_give_the_curve_of_a_run_that_was_so_long(play):
    short, whole = (play([Waking, "pot-odds"], hands, tables=TABLES) for hands in (4000, 8000))
    longer = arena.resume(short.folder, hands=4000, workers=1, progress=False)
    means = [[row["mean"] for row in run.rows("learning_curves")] for run in (longer, whole)]
    assert means[0] == pytest.approx(means[1]) and len(means[0]) == 10


def test_there_is_no_curve_without_a_bot_that_adapts_or_in_short_sittings(play):
    assert play([Steady, "raiser"], 800, tables=TABLES).rows("learning") == []
    assert play([Waking, "raiser"], 800, tables={"seats": 2, "hands": 20}).rows("learning") == []


def test_the_interval_of_the_change_covers_zero_19_times_in_20_where_nothing_changes():
    rng, lengths, misses = np.random.default_rng(1), np.diff(stretch_ends(1000), prepend=0), 0
    for _ in range(1000):
        curves, sittings = LearningCurves([0], 2), np.zeros(40, BY_STRETCH)
        moods = rng.normal(0, 0.3, (40, 1))  # a sitting's stretches don't vary independently
        sittings["hands"], sittings["won"][:, 0] = lengths, rng.normal(moods * lengths, 8 * lengths**0.5)
        curves.add(np.tile([0, 1], (40, 1)), sittings)
        misses += curves.tables(["a", "b"], 1000, 0, 1, 0.05)[1][0]["verdict"] != "unclear"
    assert 30 <= misses <= 70


@pytest.mark.parametrize(
    ("bot", "hands", "style"), [(Waking, 1000, "Poker"), (Noting, 200, "Poker"), (Steady, 50, "Style")]
)
def test_an_evolution_gives_a_bot_that_adapts_long_sittings_and_styles_that_change(bot, hands, style):
    config = {"game": "holdem", "tables": {"seats": 2}, "pool": [{"bot": bot, "evolve": True}]}
    plan = with_outsiders(with_choices(make_plan(Document(config), EvolutionConfig)))
    assert (plan.config.tables.hands, plan.setup.specs[-1].bot.__name__) == (hands, style)
    assert plan.config.tables.per_evening >= 4


@pytest.mark.parametrize(
    ("sections", "hands", "tables"),
    [
        ({"tables": {"seats": 6}}, 200, 5),
        ({"tables": {"seats": 2, "per_evening": 100}}, 50, 100),
        ({"tables": {"seats": 2}, "evolution": {"hands": 500_000, "evenings": 50}}, 100, 1),
        ({"tables": {"per_evening": 3}, "evolution": {"scheme": "es"}}, 200, 3),
        ({"tables": {"seats": 2}, "tournament": {"hands": 5000}}, 100, 50),
    ],
)
def test_long_sittings_keep_to_the_budget(sections, hands, tables):
    config = {"game": "holdem", "pool": [{"bot": Waking, "count": 25}]} | sections
    chosen = with_choices(make_plan(Document(config), EvolutionConfig)).config.tables
    assert (chosen.hands, chosen.per_evening) == (hands, tables)


@pytest.mark.slow
def test_exploit_says_what_its_figure_means_for_a_bot_that_adapts():
    short = {"exploit.hands": 2000, "tournament.hands": 2000}
    for bot, is_said in ((Waking, True), ("pot-odds", False)):
        run = arena.exploit(bot, method="learn", seed=1, workers=1, progress=False, set=short)
        said = " ".join(arena_command("leaderboard", run.folder).stdout.split())
        assert ("This bot can adapt, and the reply can't" in said) == is_said

"""Learned replies and local best responses, against known values and planted weaknesses."""

import shutil

import pytest
from support import arena_command, as_plain_python, stopped_at_step

import arena
from arena import CALL, FOLD, RAISE, Bot, Memory, compiled
from arena.players.finding import find_bot
from arena.solving.replies.learning import Learner

NO_LIMIT = {"betting.structure": "no-limit"}


def learn(bot, game, hands, scoring=20_000, workers=1, method="learn", out=None, **changes):
    changes |= {"exploit.hands": hands, "tournament.hands": scoring}
    return arena.exploit(
        bot, game=game, method=method, seed=1, workers=workers, out=out, progress=False, set=changes
    )


@pytest.mark.slow
def test_in_leduc_it_comes_close_to_the_exact_figure_from_below():
    found = learn("random", "leduc", 300_000, 400_000).exploitability
    assert found["method"] == "learn" and not found["exact"]
    margin = found["high"] - found["value"]
    assert 0.95 * 237.3611 < found["value"] < 237.3611 + 2 * margin


@pytest.mark.slow
def test_it_wins_nearly_all_that_can_be_won_from_a_limit_caller():
    found = learn("caller", "holdem", 1_000_000, 1_000_000, workers=2).exploitability
    assert 110 < found["low"] < 116.35


class RiverFolder(Bot):
    @compiled
    def act(self, view):
        if view.street == 3 and view.to_call and view.quality < 90:
            return FOLD
        return CALL


@pytest.mark.slow
def test_no_bluff_is_advised_merely_because_the_reply_has_never_met_one():
    class Honest(Bot):
        @compiled
        def act(self, view):
            if view.quality > 70 and view.can_raise:
                return arena.RAISE
            return CALL if view.quality > 45 or view.to_call == 0 else FOLD

    rows = learn(Honest, "holdem", 200_000).rows("weaknesses")
    assert rows and all(
        int(row["hands"].split()[1]) >= 70 for row in rows if row["instead"] in ("bet", "raise")
    )


@pytest.mark.page
def test_a_planted_weakness_is_named_first_in_the_games_words():
    run = learn(RiverFolder, "holdem", 200_000)
    first = run.rows("weaknesses")[0]
    assert (first["spot"], first["does"]) == ("On the river, facing a bet", "folds")
    assert 80 < first["share"] < 95 and first["worth"] > 50 and first["hands"].endswith("to 90")
    said = arena_command("leaderboard", run.folder).stdout
    assert "On the river, facing a bet: it folds" in said and "lower bound" in said
    assert "Weaknesses" in (run.folder / "report.html").read_text(encoding="utf-8")


def test_workers_a_stop_and_a_rerun_change_nothing(tmp_path):
    whole = learn("random", "leduc", 40_000, workers=2)
    assert whole.differences(arena.rerun(whole.folder, workers=1, progress=False)) == []
    with stopped_at_step(Learner, 6):
        learn("random", "leduc", 40_000, out="stopped")
    assert (tmp_path / "stopped" / "checkpoints" / "learning.npz").exists()
    assert whole.differences(arena.resume("stopped", progress=False)) == []
    assert not (tmp_path / "stopped" / "checkpoints").exists()


@pytest.mark.slow
def test_a_plain_bot_teaches_the_same_as_its_compiled_twin(tmp_path):
    bot = find_bot("random", "leduc", tmp_path).bot
    one, other = (learn(each, "leduc", 6000).rows("convergence") for each in (bot, as_plain_python(bot)))
    assert one == other


@pytest.mark.slow
def test_a_bot_with_memory_of_the_hand_is_taken_through_whole_hands():
    counted = []

    class Counter(Bot):
        def begin(self, table):
            self.turns = 0

        def act(self, view):
            counted.append(self.turns == sum(move.seat == view.seat for move in view.actions))
            self.turns += 1
            return FOLD if view.to_call and view.street else CALL

        def hand_over(self, result):
            self.turns = 0

    run = learn(Counter, "leduc", 10_000, 4000)
    assert run.exploitability["value"] > 290 and len(counted) > 10_000 and all(counted)


@pytest.mark.parametrize("convert", [as_plain_python, lambda bot: bot])
@pytest.mark.slow
def test_a_habit_at_pennies_is_learned_by_default(convert):
    class Alternator(Bot):
        plays = Memory(0)

        @compiled
        def act(self, view):
            self.plays += 1
            return arena.HEADS if self.plays % 2 else arena.TAILS

    found = learn(convert(Alternator), "pennies", 20_000, method=None).exploitability
    assert found["method"] == "learn" and found["value"] > 95


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "changes"),
    [
        ("brag", {"tables.seats": 5}),
        ("brag", {"tables.seats": 3, "betting.structure": "traditional", "betting.start_blind": True}),
        ("draw", {"tables.seats": 3}),
        ("holdem", {"tables.seats": 6, **NO_LIMIT, "betting.carry": "elimination"}),
    ],
)
def test_it_beats_a_caller_at_any_table(game, changes):
    run = learn("caller", game, 100_000, 60_000, **changes)
    assert run.exploitability["low"] > 0 and run.rows("faults") == [] and run.rows("weaknesses")


OVERBET_FOLDER = """
    from arena import CALL, FOLD, Bot, compiled

    class OverbetFolder(Bot):
        @compiled
        def act(self, view):
            pots = view.to_call / (view.pot - view.to_call)
            return FOLD if 1.2 < pots < 1.6 else CALL
"""


@pytest.mark.slow
def test_the_local_reply_finds_a_size_that_was_not_planned_for_and_stands_alone(write, play, tmp_path):
    file = write("authors/overbet_folder.py", OVERBET_FOLDER)
    run = learn(file, "holdem", 100, 160, method="local", **NO_LIMIT)
    assert run.exploitability["method"] == "local" and run.rows("faults") == []
    shutil.rmtree(tmp_path / "authors")
    reply = find_bot(shutil.move(run.folder / "local-reply", "elsewhere"), "holdem", tmp_path).bot

    def answer(cards):
        view = arena.spot(
            "holdem",
            cards,
            "call; check; check; check; check; check",
            board="As Kd 9h 4c 2s",
            betting={"structure": "no-limit"},
        )
        return reply().act(view)

    assert answer("7c 6c") == arena.raise_to(5)  # 1.4 times the pot of 4, rounded down
    assert answer("Ah Ad") == arena.raise_to(198)


@pytest.mark.slow
def test_the_local_reply_narrows_the_range_by_the_bets(tmp_path):
    class Honest(Bot):
        @compiled
        def act(self, view):
            return RAISE if view.street == 3 and view.quality > 95 and not view.to_call else CALL

    reply = find_bot(
        learn(Honest, "holdem", 100, 80, method="local", **NO_LIMIT).folder / "local-reply",
        "holdem",
        tmp_path,
    ).bot
    checked = "call; check; check; check; check; check"
    answers = [
        reply().act(
            arena.spot(
                "holdem",
                "Kh Qh",
                f"{checked}; {last}",
                board="As Kd 9h 4c 2s",
                betting={"structure": "no-limit"},
            )
        )
        for last in ("bet", "check")
    ]
    assert answers == [FOLD, arena.raise_to(198)]

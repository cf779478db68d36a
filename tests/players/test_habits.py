"""Records by situation."""

import random
from collections import Counter

import pytest
from support import as_plain_python, recorded_text

import arena
from arena import CALL, FOLD, LOOK, RAISE, SEE, Bot, Habits, bets_faced, compiled, habit, observe_hand


class Watcher(Bot):
    habits = Habits()

    @compiled
    def act(self, view):
        seen = habit(self.habits, (view.seat + 1) % view.seats, view.street, facing=bets_faced(view)[-1])
        if self.random() < seen.fold_rate + seen.raise_strength / 400:
            return RAISE
        return FOLD if self.random() < habit(self.habits, view.seat).call_rate / 3 else CALL

    @compiled
    def hand_over(self, result):
        observe_hand(self.habits, result, half_life=20)


def played(game, *actions, seed=1, **sections):
    state = arena.deal(game, seed, **sections)
    for action in actions:
        state.play(action)
    return state


def random_hands(game, seats, count):
    rng = random.Random(1)
    for seed in range(count):
        state = arena.deal(game, seed, seats=seats)
        while not state.over:
            state.play(rng.choice(state.legal_actions))
        yield state.result(0)


@pytest.mark.parametrize(("game", "seats"), [("holdem", 2), ("holdem", 4), ("leduc", 2), ("draw", 3)])
def test_the_counts_are_those_of_a_naive_tally(game, seats):
    habits, tally, strengths = Watcher().habits, Counter(), {}
    for result in random_hands(game, seats, 150):
        observe_hand(habits, result)
        bids = [move for move in result.actions if move.action in (FOLD, CALL, RAISE)]
        shown = {hand.seat: hand.percentile for hand in result.shown}
        for place, move in enumerate(bids):
            raisers = [each.seat for each in bids if each.street == move.street and each.action == RAISE]
            bets = sum(each.street == move.street and each.action == RAISE for each in bids[:place])
            spot = move.seat, move.street, min(bets, 2)
            tally[spot, move.action] += 1
            if move.seat in shown and (move.action == RAISE or move.seat not in raisers):
                strengths.setdefault((spot, move.action), []).append(shown[move.seat])
    assert {spot[2] for spot, _ in tally} == {0, 1, 2} and len(strengths) > 4
    for spot in {spot for spot, _ in tally}:
        seen, times = habit(habits, *spot), sum(tally[spot, action] for action in (FOLD, CALL, RAISE))
        expected = [times, *(tally[spot, action] / times for action in (FOLD, CALL, RAISE))]
        for action in (CALL, RAISE):
            own = strengths.get((spot, action), [])
            expected += [len(own), sum(own) / len(own) if own else 50]
        assert list(seen) == pytest.approx(expected)
    assert habit(habits, 1).times == sum(count for (spot, _), count in tally.items() if spot[0] == 1)
    assert habit(habits, 1, 1).times == sum(count for (spot, _), count in tally.items() if spot[:2] == (1, 1))
    assert habit(habits, 1, facing=1).times == sum(n for (spot, _), n in tally.items() if spot[::2] == (1, 1))


def test_in_brag_a_raise_is_faced_in_the_next_round_a_look_is_no_bid_and_seeing_is_a_call():
    rules = {"structure": "traditional", "start_blind": True}
    state = played("brag", LOOK, CALL, LOOK, RAISE, SEE, seats=2, betting=rules)
    habits, result = Watcher().habits, state.result(0)
    observe_hand(habits, result)
    first = result.actions[0].seat
    assert bets_faced(result)[:-1] == [0, 0, 0, 0, 1]
    assert habit(habits, first).times == 2 and habit(habits, 1 - first).raise_rate == 1
    assert habit(habits, first, 1, facing=1)[:3] == (1, 0, 1)


def test_a_hand_counts_half_after_its_half_life():
    habits, folded, raised = Watcher().habits, played("holdem", FOLD), played("holdem", RAISE, FOLD)
    seat = folded.result(0).actions[0].seat
    observe_hand(habits, folded.result(0), half_life=10)
    for _ in range(10):
        observe_hand(habits, raised.result(0), half_life=10)
    seen = habit(habits, seat)
    assert seen.times * seen.fold_rate == pytest.approx(0.5)


@pytest.mark.parametrize("game", ["holdem", "brag"])
def test_a_bot_reads_the_same_habits_compiled_and_plain(play, game):
    texts = [
        recorded_text(
            play(
                [{"bot": bot, "name": "w"}, "random"],
                400,
                game,
                record="all",
                tables={"seats": 2, "hands": 100},
            )
        )
        for bot in (Watcher, as_plain_python(Watcher))
    ]
    assert texts[0] == texts[1]


class Forgetful(Bot):
    habits = Habits()

    def act(self, view):
        return CALL


class Overriding(Watcher):
    def hand_over(self, result):
        pass


class Extending(Watcher):
    def hand_over(self, result):
        super().hand_over(result)


def test_a_bot_that_never_fills_its_habits_is_refused(play):
    with pytest.raises(arena.ArenaError, match=r"never fills `habits`.*observe_hand\(self.habits, result\)"):
        play([Forgetful, "caller"], 4)
    with pytest.raises(arena.ArenaError, match=r"never fills `habits`.*Watcher.hand_over\(self, result\)"):
        play([Overriding, "caller"], 4)
    assert play([Extending, "caller"], 4).rows("faults") == []


def test_a_wrong_field_in_compiled_code_is_named_with_the_right_one(play, write):
    text = """
        from arena import CALL, Bot, Memory, compiled, habit

        class Mine(Bot):
            notes = Memory(0.0, size=(2, 5, 4, 7))

            @compiled
            def act(self, view):
                {}
                return CALL
    """
    for line, said in (("habit(self.notes, 0).fold_rat", "fold_rate"), ('f"{view.pot:.1f}"', "separately")):
        with pytest.raises(arena.ArenaError, match=f"line 8: .*{said}"):
            play([write("mine.py", text.format(line)), "caller"], 4)


def test_bad_arguments_are_named():
    habits = Watcher().habits
    with pytest.raises(ValueError, match="a seat that no table has"):
        habit(habits, -1)
    with pytest.raises(ValueError, match="half_life"):
        observe_hand(habits, played("holdem", FOLD).result(0), half_life=0)


def test_restarting_the_random_numbers_forgets_how_many_were_drawn():
    first, second = Watcher(), Watcher()
    drawn = [first.random(), first.random()]
    for bot in (first, second):
        bot.restart_random(1)
    assert first.random() == second.random() not in drawn

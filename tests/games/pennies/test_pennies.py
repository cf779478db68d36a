from itertools import pairwise

import pytest
from support import as_plain_python, new_table, take_turns

from arena import (
    CALL,
    FOLD,
    HEADS,
    TAILS,
    ArenaError,
    Bot,
    Patterns,
    compiled,
    observe_symbol,
    predict_symbol,
)
from arena.games.registry import find_game
from arena.games.ruleset import Ruleset
from arena.games.stepping import SteppedTable
from tests.references.pennies import every_pattern, shares_won


def after(*plays):
    table = new_table("pennies", 2)
    for number, picks in enumerate(plays):
        table.start_hand(number)
        take_turns(table, *picks)
    return table


@pytest.mark.parametrize(
    ("picks", "won"),
    [
        ((HEADS, HEADS), [1, -1]),
        ((TAILS, TAILS), [1, -1]),
        ((HEADS, TAILS), [-1, 1]),
        ((TAILS, HEADS), [-1, 1]),
    ],
)
def test_the_first_seat_wins_on_a_match(picks, won):
    table = after(picks)
    assert table.won == won
    assert (table.result(1).opponent_pick, table.result(1).pick) == picks


def test_the_second_seat_cannot_see_the_first_pick():
    views = [after((HEADS, TAILS), (pick,)).view() for pick in (HEADS, TAILS)]
    assert views[0]._data == views[1]._data
    assert (views[0].picks, views[0].opponent_picks, views[0].beats(HEADS)) == ((TAILS,), (HEADS,), TAILS)


def test_a_view_keeps_the_last_sixteen_plays_and_a_replay_restores_them():
    plays = [(TAILS if number % 3 else HEADS, HEADS) for number in range(20)]
    table = after(*plays, ())
    shown = table.view()
    assert shown.picks == tuple(first for first, _ in plays[-16:])
    game = find_game("pennies")
    transcript = game.transcribe(take_turns(table, HEADS, HEADS).record)
    twin = SteppedTable(Ruleset(game, game.settings_type(), 2))
    game.restore(twin.record, transcript.deal)
    twin.start_hand(transcript.hand)
    assert str(twin.view()) == str(shown)


def test_a_learning_agent_sees_the_picks():
    view = after((HEADS, TAILS), (TAILS, TAILS), ()).view()
    own, others = view.observation()["observation"][-32:].reshape(2, 16).tolist()
    assert own == [-1, 1, *[0] * 14] and others == [-1, -1, *[0] * 14]


def test_a_pick_is_read_from_words():
    view = after(()).view()
    assert [view.action_from(text) for text in ("t", "H", "Heads.")] == [TAILS, HEADS, HEADS]
    with pytest.raises(ArenaError, match="heads, tails"):
        view.action_from("I can't say")


def test_the_recogniser_learns_every_short_pattern_and_win_stay_lose_shift():
    shares = shares_won([*every_pattern(), "win-stay-lose-shift"], 10)
    assert len(shares) == 63
    assert min(row["41_to_200"] for row in shares.values()) >= 95


def test_the_recogniser_wins_nothing_from_a_fair_coin_and_learns_a_biased_one():
    shares = shares_won(["coin", {"bot": "coin", "name": "bent", "settings": {"heads": 0.7}}], 2000)
    assert shares["coin"]["41_to_200"] == pytest.approx(50, abs=3 * 50 / (160 * 2000) ** 0.5)
    assert 65 < shares["bent"]["41_to_200"] < 70.3


def test_the_repeater_follows_its_pattern_and_says_what_is_wrong_with_a_bad_one(play):
    heads = {"bot": "coin", "settings": {"heads": 1}}
    run = play([heads, "repeater"], 400, "pennies", record="all")
    assert (run.folder / "hands.jsonl").read_text().count("TAILS") == 400 * 2 / 5
    run = play([heads, {"bot": "repeater", "settings": {"pattern": "H0"}}], 400, "pennies")
    assert "letters H and T" in run.rows("faults")[0]["problem"]


def test_patterns_of_three_symbols_follow_a_cue_and_a_change_of_habit():
    class Watcher(Bot):
        habit = Patterns(symbols=3, depth=2)

    habit, cues = Watcher().habit, [number * number // 7 % 3 for number in range(301)]
    assert predict_symbol(habit, 2) == pytest.approx(1 / 3)
    for shift in (1, 2):
        for before, cue in pairwise(cues):
            observe_symbol(habit, (before + shift) % 3, cue)
        assert predict_symbol(habit, (cues[-1] + shift) % 3) > 0.9
        assert sum(predict_symbol(habit, symbol) for symbol in range(3)) == pytest.approx(1)
    for symbol in (-1, 3):
        with pytest.raises(ValueError, match="from 0 to"):
            observe_symbol(habit, symbol)


@pytest.mark.parametrize("shape", [{"symbols": 1}, {"depth": 0}, {"symbols": 13}, {"depth": 10**9}])
def test_a_recogniser_of_an_impossible_size_is_refused(shape):
    with pytest.raises(ValueError, match="depth"):
        Patterns(**shape)


class Alternator(Bot):
    @compiled
    def act(self, view):
        return CALL if view.hand % 3 else FOLD


class Watchful(Bot):
    """Stays only when it expects to win the hand."""

    wins = Patterns()

    @compiled
    def act(self, view):
        return CALL if view.hand < 30 or predict_symbol(self.wins, 1) > 0.7 else FOLD

    @compiled
    def hand_over(self, result):
        observe_symbol(self.wins, result.folded[1 - result.seat])


def test_a_bot_of_another_game_can_use_the_recogniser_plain_or_compiled(play):
    def styles(bot):
        run = play([{"bot": bot, "name": "watchful"}, Alternator], 2400, "brag", tables={"hands": 120})
        return [(row["name"], row["folds"]) for row in run.rows("styles")]

    assert styles(Watchful) == styles(as_plain_python(Watchful))
    assert 0 < dict(styles(Watchful))["watchful"] < 100

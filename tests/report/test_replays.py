"""The frames of the viewer."""

import random

import pytest
from support import dealt, every_table, new_table, take_turns

from arena import CALL, FOLD, RAISE, STAND, bet
from arena.report.replays import Replay


def replay_of(table, own=None):
    names = [f"bot-{seat}" for seat in range(table.seats)]
    return Replay(table._ruleset, table.game.transcribe(table.record), names, own).as_data()


def finished_hands(game, settings):
    rng, table = random.Random(1), new_table(game, **settings)
    for hand in range(10):
        if table.start_hand(hand):
            while not table.over:
                table.play(rng.choice(table.legal_actions))
            yield table


@every_table
def test_any_hand_replays_to_its_winnings_and_ends_in_words(game, settings):
    for table in finished_hands(game, settings):
        replay = replay_of(table)
        assert replay["gains"] == pytest.approx(list(table.winnings)) and replay["frames"][-1][0]


def test_actions_are_told_as_arena_replay_tells_them():
    table = dealt("holdem", 2, "As Ks Ad Kd 2c 7h 9d")
    take_turns(table, CALL, CALL, RAISE, FOLD)
    replay = replay_of(table)
    said = [frame[0] for frame in replay["frames"][1:-1]]
    assert said == ["bot-1 calls 1", "bot-0 checks", "bot-0 bets 2", "bot-1 folds"]
    assert all(words in "\n".join(replay["story"]) for words in said)


def test_blackjacks_hole_card_is_face_down_until_the_end():
    table = dealt("blackjack", 1, "Ts 9d 8c Kh")
    take_turns(table, bet(10), STAND)
    middles = [frame[3] for frame in replay_of(table)["frames"]]
    assert "??" in middles[1] and "??" not in middles[-1]


@every_table
def test_a_seat_sees_the_middles_cards_by_the_end(game, settings):
    for table in finished_hands(game, settings):
        assert replay_of(table, 0)["frames"][-1][3].split() == replay_of(table)["frames"][-1][3].split()


def test_a_name_that_starts_like_a_showdown_gives_no_card_away():
    table = dealt("kuhn", 2, "Ks Qs")
    take_turns(table, RAISE, FOLD)
    for own in range(2):
        names = ["Showdown: the sequel"] * 2
        replay = Replay(table._ruleset, table.game.transcribe(table.record), names, own).as_data()
        assert ("Ks" in str(replay)) != ("Qs" in str(replay))

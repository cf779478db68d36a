"""The frames of the viewer."""

import random

import pytest
from support import dealt, every_table, new_table, take_turns

from arena import CALL, FOLD, RAISE, STAND, bet
from arena.games.actions import KIND_MASK
from arena.games.betting.discards import DISCARDS
from arena.report.replays import Replay


def replay_of(table, own=None):
    names = [f"bot-{seat}" for seat in range(table.seats)]
    return Replay(table._ruleset, table.game.transcribe(table.record), names, own).as_data()


def scenes_in(replay):
    """Each frame's places and caption, as the viewer puts them together."""
    places, scenes = {}, []
    for _, _, changed, _, caption in replay["frames"]:
        places |= changed
        scenes.append((list(places.values()), caption))
    return scenes


def number_in(text):
    return int("".join(filter(str.isdigit, text)) or 0)


def chips_in(places):
    return [number_in(place.note) for place in places]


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


@every_table
def test_the_last_action_is_shown_as_played_and_the_end_has_the_result(game, settings):
    for table in finished_hands(game, settings):
        replay = replay_of(table)
        scenes = scenes_in(replay)
        before, last, end = [scenes[0], *scenes][-3:]
        final = table.game.scene(table.record)
        assert [place.cards for place in last[0]] == [place.cards for place in final.places]
        if "betting" not in table.record["spot"].dtype.names:
            assert [place.note for place in last[0]] == [place.note for place in final.places]
            assert last[1] == final.caption
        elif (
            len(scenes) > 2
            and table.game.transcribe(table.record).actions[-1][1].code & KIND_MASK != DISCARDS
        ):
            move, stacks = table.result(0).actions[-1], chips_in(before[0])
            stacks[move.seat] -= move.paid
            assert chips_in(last[0]) == stacks and number_in(last[1]) == number_in(before[1]) + move.paid
            assert sum(chips_in(end[0])) == sum(chips_in(last[0])) + number_in(last[1])
            assert [place.out for place in last[0]] == [place.out for place in end[0]]


def test_a_final_call_is_in_the_pot_and_out_of_the_stack():
    table = dealt("holdem", 2, "As Ks Qd Jd 2c 7h 9d 3s 4h", betting={"stack": 100})
    take_turns(table, *[CALL] * 6, RAISE, CALL)
    *_, (places, caption), (paid_out, _) = scenes_in(replay_of(table))
    assert chips_in(places) == [94, 94] and caption == "Pot 12"
    assert chips_in(paid_out) == [100 + won for won in table.winnings] and any(table.winnings)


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

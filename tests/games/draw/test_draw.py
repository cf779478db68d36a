"""The rules of five-card draw, and its bots."""

import random

import numpy as np
import pytest
from support import dealt, new_table, samples_for, take_turns

from arena import CALL, FOLD, RAISE, ArenaError, Bot, compiled, raise_to
from arena.cards.notation import parse_cards, spell
from arena.games.actions import ACCEPTED, ILLEGAL, SAFE
from arena.games.betting.discards import discarding
from arena.locations import BUILT_IN_BOTS
from arena.players.finding import find_bot

# Three hands, then each one's replacements. Seats 0 and 1 post the blinds.
DEAL = "8s 8d Ah 5c 3c  2h 5h 9h Jh Ac  Kc Kd 4s 4d 7c   8h Td 6c  Qh 6d 6h  Ks 2c 2d"
NO_FIRST_ROUND = {"betting": {"blinds": [], "ante": 1}, "rules": {"first_round": False}}


def at_the_exchange(**sections):
    return take_turns(dealt("draw", 3, DEAL, **sections), CALL, CALL, CALL)


def swap(table, *discards):
    for text in discards:
        take_turns(table, table.view().discard(parse_cards(text, jokers=True)))
    return table


def test_a_whole_hand():
    table = swap(at_the_exchange(), "3c 5c Ah", "Ac", "")
    view = table.view()
    assert (view.seat, view.decision, view.exchanged, view.drawn) == (0, "bet", True, (3, 1, 0))
    assert (spell(view.cards), spell(view.discards)) == ("6c 8d 8h 8s Td", "3c 5c Ah")
    assert (view.hand_class, view.usual_discards, view.min_raise_to) == ("three of a kind", (), 4)
    take_turns(table, RAISE, RAISE, FOLD, CALL)
    assert table.won == [-10, 12, -2]
    assert [spell(each.cards) for each in table.result(2).shown] == ["6c 8d 8h 8s Td", "2h 5h 9h Jh Qh"]
    assert "checks; in the exchange, seat 0 draws 3, seat 1 draws 1, seat 2 stands pat; after" in str(
        table.result(2)
    )


def test_the_exchange_goes_round_from_the_buttons_left_and_skips_those_who_folded():
    table = take_turns(dealt("draw", 3, DEAL), CALL, FOLD, CALL)
    view = table.view()
    assert (view.seat, view.decision, view.prospect, spell(view.usual_discards)) == (
        1,
        "exchange",
        "four-flush",
        "Ac",
    )
    assert (view.to_call, view.can_raise) == (0, False)
    assert swap(table, "Ac").view().drawn == (-1, 1, -1)


def test_a_seat_sees_how_many_cards_another_took_but_not_which():
    first, second = (swap(at_the_exchange(), discards).view() for discards in ("3c 5c", "8s Ah"))
    assert first._data == second._data and first.drawn[0] == 2


def test_a_hand_that_is_shown_tells_nothing_of_its_discards():
    swapped = "8s 8d 2s 5c 3c" + DEAL[14:]
    tables = [take_turns(dealt("draw", 3, deal), CALL, CALL, CALL) for deal in (DEAL, swapped)]
    qualities = [swap(table, spell(table.view().usual_discards), "", "").view().quality for table in tables]
    first, second = (take_turns(table, CALL, CALL, CALL).result(1) for table in tables)
    assert qualities[0] != qualities[1] and first._data == second._data


def test_replacements_are_the_same_whatever_the_others_draw():
    hands = {
        take_turns(swap(at_the_exchange(), first, "Ac", ""), CALL).view().cards for first in ("", "3c 5c Ah")
    }
    assert len(hands) == 1


@pytest.mark.parametrize("action", [FOLD, RAISE, raise_to(4), discarding(0b1111), discarding(0b100000)])
def test_only_up_to_three_discards_answer_an_exchange(action):
    assert at_the_exchange().act(action.code) == ILLEGAL


def test_a_discard_is_no_bet():
    assert dealt("draw", 3, DEAL).act(discarding(1).code) == ILLEGAL


@pytest.mark.parametrize("code", [CALL.code, SAFE])
def test_a_call_or_a_fault_stands_pat(code):
    table = at_the_exchange()
    assert table.act(code) == ACCEPTED and table.view().drawn == (0, -1, -1)


@pytest.mark.parametrize(
    ("cards", "cause"),
    [(["Kc"], "from view.cards"), (["3c", "3c"], "different"), (["3c", "5c", "8s", "Ah"], "three")],
)
def test_discard_says_what_is_wrong(cards, cause):
    with pytest.raises(ValueError, match=cause):
        at_the_exchange().view().discard([parse_cards(card)[0] for card in cards])


def test_players_who_are_all_in_still_draw_and_contend_only_for_what_they_matched():
    table = dealt("draw", 3, DEAL, betting={"structure": "no-limit", "stack": [50, 20, 10]})
    swap(take_turns(table, raise_to(10), raise_to(20), CALL), "3c 5c Ah", "Ac", "7c")
    assert table.seat is None and table.won == [-20, 0, 20]


def test_without_a_first_round_the_exchange_comes_first():
    table = dealt("draw", 3, DEAL, **NO_FIRST_ROUND)
    assert (table.view().decision, table.view().pot) == ("exchange", 3)
    take_turns(swap(table, "", "", ""), RAISE, CALL, CALL)
    assert table.won == [-2, -2, 4]


def test_the_only_round_may_have_every_doubling():
    table = dealt(
        "draw", 3, DEAL, betting={"structure": "doubling", "doublings": 3}, rules={"first_round": False}
    )
    assert not take_turns(swap(table, "", "", ""), RAISE, RAISE, RAISE).view().can_raise


def test_bet_sizes_are_for_before_and_after_the_exchange(play):
    table = dealt("draw", 3, DEAL, betting={"bets": [3, 7]})
    assert table.view().min_raise_to == 5
    assert swap(take_turns(table, CALL, CALL, CALL), "", "", "").view().min_raise_to == 7
    with pytest.raises(ArenaError, match="each of the 2 streets"):
        play(["bell", "caller"], game="draw", betting={"bets": [1, 2, 3, 4]})


def test_a_wild_hand_ties_with_the_same_natural_one():
    table = new_table("draw", 2, rules={"jokers": 1, "five_of_a_kind": False})
    deal = {"button": 1, "stacks": [9, 9], "rise": 1, "cards": ["X1 5c 6d 7h 8s", "5d 6h 7s 8c 9c"]}
    table.game.restore(table.record, deal | {"replacements": ["2c 2d 2h", "3c 3d 3h"]})
    table.start_hand(0)
    view = take_turns(table, CALL).view()
    assert [view.is_wild(card) for card in view.cards] == [False] * 4 + [True] and "X1 wild" in str(view)
    assert take_turns(table, *[CALL] * 5).won == [0, 0]


def test_discards_are_thrown_in_before_the_hands():
    table = new_table("draw", 2, shuffling={"riffles": 0, "cut": False}, **NO_FIRST_ROUND)
    table.start_hand(0)
    take_turns(table, discarding(0b11), discarding(0b10000), CALL, CALL)
    first, second = table.result(0), table.result(1)
    table.start_hand(1)
    thrown = [*first.discards, *second.discards, *first.cards, *second.cards]
    assert table.record["deck"]["cards"][:13].tolist() == thrown


@pytest.mark.parametrize(
    ("words", "discards"),
    [
        ("Discard 3c, 5c and the Ah.", "3c 5c Ah"),
        ("I throw away A♥", "Ah"),
        ("keep 8s 8d", "3c 5c Ah"),
        ("discard 1,2", "3c 5c"),
        ("discard cards 1, 2 and 5", "3c 5c Ah"),
        ("I'll stand pat", ""),
        ("discard 3 cards", None),
        ("discard Kc 3c", None),
        ("discard 1 9", None),
        ("keep Ah", None),
        ("fold", None),
    ],
)
def test_an_exchange_is_read_from_words(words, discards):
    view = at_the_exchange().view()
    if discards is None:
        with pytest.raises(ArenaError, match="names no action"):
            view.action_from(words)
    else:
        assert view.action_from(words) == view.discard(parse_cards(discards))


@pytest.mark.parametrize("settings", samples_for("draw")["tables"])
def test_in_random_play_no_card_is_seen_twice_and_the_best_hand_shown_never_loses(settings):
    rng, table = random.Random(1), new_table("draw", **settings)
    for number in range(150):
        if not table.start_hand(number):
            break
        while table.seat is not None:
            take_turns(table, rng.choice(list(table.view()._choices().values())))
        results = [table.result(seat) for seat in range(table.seats) if table.common["dealt"] >> seat & 1]
        seen = [card for result in results for card in (*result.cards, *result.discards)]
        assert len(seen) == len(set(seen)) and sum(table.won) == 0
        if shown := results[0].shown:
            best = max(shown, key=lambda each: table.record["values"][each.seat])
            assert table.won[best.seat] >= 0


def test_luck_has_no_bias_and_follows_the_winnings():
    table, luck, won = new_table("draw", 3), [], []
    bell = find_bot("bell", "draw", BUILT_IN_BOTS).bot()
    table.record["luck_samples"] = 1
    for number in range(3000):
        table.record["luck"] = 0
        table.start_hand(number)
        while table.seat is not None:
            table.act(bell.act(table.view()).code)
        luck.append(table.record["luck"][0, :2].copy())
        won.append(table.won[0])
    assert (abs(np.mean(luck, axis=0)) < 3.5 * np.std(luck, axis=0) / len(luck) ** 0.5).all()
    assert (np.corrcoef(won, np.transpose(luck))[0, 1:] > 0.2).all()


@pytest.mark.parametrize(("genes", "thrown"), [({}, "3c 5c Ah"), ({"kicker": 14}, "3c 5c")])
def test_the_genome_may_keep_a_kicker(genes, thrown):
    view = at_the_exchange().view()
    assert find_bot("features", "draw", BUILT_IN_BOTS).bot(**genes).act(view) == view.discard(
        parse_cards(thrown)
    )


class KeepsPairs(Bot):
    @compiled
    def act(self, view):
        if view.decision == "bet":
            return CALL
        ranks = [card.rank for card in view.cards]
        return view.discard([card for card in view.cards if ranks.count(card.rank) == 1][:3])


def test_a_compiled_bot_chooses_its_own_discards_and_gains_by_them(play):
    run = play(["caller", KeepsPairs], 4000, "draw", tables={"seats": 2})
    best = run.rows("leaderboard")[0]
    assert best["name"] == "KeepsPairs" and best["low"] > 0 and run.rows("faults") == []


@pytest.mark.parametrize("opponent", ["caller", "raiser", "random"])
def test_bells_player_beats_each_simple_bot(play, opponent):
    assert play(["bell", opponent], 20_000, "draw").winner == "bell"


def test_bells_player_stays_in_the_top_third_of_three_and_wants_more_for_each_raise():
    bell = find_bot("bell", "draw", BUILT_IN_BOTS).bot()
    table = at_the_exchange()
    assert bell.act(table.view()) == table.view().discard(parse_cards("3c 5c Ah"))
    swap(table, "", "", "")
    assert 40 < table.view().percentile < 100 * 2 / 3 and bell.act(table.view()) == CALL
    view = take_turns(table, RAISE).view()
    assert bell.act(view) == FOLD
    view = take_turns(table, CALL).view()
    assert 100 * 5 / 6 < view.percentile < 100 * 8 / 9 and bell.act(view) == RAISE
    view = take_turns(swap(at_the_exchange(), "", "", ""), RAISE, RAISE).view()
    assert bell.act(view) == CALL

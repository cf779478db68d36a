import json
import random
from fractions import Fraction

import numpy as np
import pytest
from support import ROOT, arena_process, new_table, take_turns
from typer.testing import CliRunner

from arena import HIT, STAND, ArenaError
from arena.cli.main import app
from arena.games.actions import SAFE
from arena.games.banking.ratios import ratio_from, ratio_moments
from arena.players.finding import find_bot

PACK = [*range(1, 10), 11, 10, 10, 10, 10] * 16


def game(cards, hand=0, **deal):
    table = new_table("duel", 2)
    table.game.restore(table.record, {"cards": cards, **deal})
    table.start_hand(hand)
    return table


def odds(*arguments):
    result = CliRunner().invoke(app, ["odds", "duel", *map(str, arguments), "--json"], catch_exceptions=False)
    return json.loads(result.stdout)


@pytest.mark.parametrize(
    ("cards", "actions", "won"),
    [
        ("Ac 9d Kc", [HIT], [1, -1]),
        ("Ac 9d Ad", [HIT], [-1, 1]),
        ("Kc 9d Qc X1 2d", [HIT, HIT, STAND, HIT, STAND], [1, -1]),
        ("Kc 9d X1", [STAND, HIT, STAND], [0, 0]),
        ("2c 9d 5h 7h", [STAND, HIT, HIT], [-1, 1]),
    ],
)
def test_games_end_as_the_rules_say(cards, actions, won):
    table = take_turns(game(cards), *actions)
    assert (table.seat, table.won) == (None, won)


def test_the_players_take_turns_to_be_first_and_see_only_face_up_cards():
    table = game("Kc 9d 5h", hand=1)
    assert (table.seat, table.view().total) == (1, 10)
    view = take_turns(table, HIT).view()
    assert (view.seat, view.total, view.opponent_total, len(view.opponent_cards)) == (0, 9, 5, 1)
    assert view.unseen == (0, 16, 16, 16, 16, 15, 16, 16, 16, 15, 64, 16)


@pytest.mark.parametrize(("cards", "actions"), [("Kc", []), ("Kc Qd", [STAND, HIT])])
def test_a_game_cut_short_is_a_tie_and_ends_the_match(cards, actions):
    table = take_turns(game(cards, shoe=[*[0] * 10, len(cards.split()), 0]), *actions)
    assert (table.seat, table.won, table.result(0).cut_short) == (None, [0, 0], True)
    assert not table.start_hand(1)


@pytest.mark.parametrize("matches", [1, 3])
def test_a_match_uses_every_card(matches):
    table, games = new_table("duel", 2, rules={"matches": matches}), 0
    while table.start_hand(games):
        games += 1
        table.act(SAFE)
        table.act(SAFE)
    assert games == 112 * matches and sum(table.result(0).unseen) == 0


def naive_match(pack, bots):
    """The rules and the (p1, p2) bot again, from their description. Returns each game's winner."""
    pack, seen, winners = list(pack), [], []
    while pack:
        seat, hands, held, winner = len(winners) % 2, {}, set(), None
        for each in (seat, 1 - seat):
            hands[each] = [pack.pop(0)] if pack else None
        while all(hands.values()):
            p1, p2, counting = bots[seat]
            total, showing, cards = sum(hands[seat]), sum(hands[1 - seat][1:]), list(PACK)
            for card in [*seen, *hands[seat], *hands[1 - seat][1:]] if counting else []:
                cards.remove(card)
            fits = sum(card + total <= 21 for card in cards) / len(cards)
            hidden = [card for card in cards if card + showing < 21]
            behind = Fraction(sum(hidden), len(hidden)) + showing > total
            if not ((behind or fits >= p2) if 1 - seat in held else fits > p1):
                held.add(seat)
            elif pack:
                hands[seat].append(pack.pop(0))
            else:
                break
            if sum(hands[seat]) >= 21:
                winner = seat if sum(hands[seat]) == 21 else 1 - seat
                break
            if len(held) == 2:
                lead = sum(hands[0]) - sum(hands[1])
                winner = None if lead == 0 else int(lead < 0)
                break
            seat = seat if 1 - seat in held else 1 - seat
        seen += [card for hand in hands.values() for card in hand or []]
        winners.append(winner)
    return winners


def test_whole_matches_agree_with_a_naive_twin():
    rng, threshold = random.Random(1), find_bot("threshold", "duel", ROOT).bot
    values = {"A": 11, "X": 1, **dict.fromkeys("TJQK", 10)}
    for seed in range(25):
        settings = [
            (rng.choice([0.5, rng.random()]), rng.choice([0.5, rng.random()]), rng.random() < 0.6)
            for _ in "ab"
        ]
        bots = [threshold(p1=p1, p2=p2, counting=counting) for p1, p2, counting in settings]
        table, winners, pack = new_table("duel", 2, seed), [], []
        while table.start_hand(len(winners)):
            while table.seat is not None:
                table.act(bots[table.seat].act(table.view()).code)
            winners.append(table.won.index(1) if any(table.won) else None)
            cards = table.game.transcribe(table.record).deal["cards"].split()
            pack += [int(values.get(card[0], card[0])) for card in cards]
        assert sorted(pack) == sorted(PACK)
        assert winners == naive_match(pack, settings)


def test_the_two_questions():
    assert odds("--sum", 15)["chance_to_fit_fraction"] == "3/7"
    assert odds("--showing", 12)["expected_hidden"] == 4.5
    assert odds("--showing", 5)["expected_hidden_fraction"] == "48/7"
    assert odds("--sum", 21, "--showing", 19) == {
        "chance_to_fit": 0,
        "chance_to_fit_fraction": "0",
        "expected_hidden": 1,
        "expected_hidden_fraction": "1",
    }


def test_a_question_with_no_answer_is_the_users_mistake():
    result = arena_process("odds", "duel", "--showing", 20)
    assert result.returncode == 2 and "has no answer" in result.stderr and "Traceback" not in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--sum", 15, "--out", "saved"], "are for matches"),
        (["--sum", -1], "can't be -1"),
        (["--matches", 5, "--bot", "0.5,0.5"], "two bots"),
        (["--matches", 0, "--bot", "counter", "--bot", "counter"], "1 or more"),
        (["--matches", 5, "--bot", "0.5", "--bot", "counter"], "p1,p2"),
        (["--matches", 5, "--bot", "0.5,1.5", "--bot", "counter"], "from 0 to 1"),
    ],
)
def test_bad_questions_are_named(arguments, message):
    with pytest.raises(ArenaError, match=message):
        odds(*arguments)


def test_any_number_of_matches_is_played_and_credited_to_the_right_bot(tmp_path):
    bots = ("--bot", "0,0", "--bot", "3/7,40%,counting")
    result = odds("--matches", 301, *bots, "--seed", 1, "--workers", 1, "--out", tmp_path / "matches")
    reckless, sound = result["games_won"]
    assert reckless["matches"] == sound["matches"] == 301 and sound["name"] == "(0.4286, 0.4) counting"
    assert reckless["games_won"] + sound["games_won"] + sound["games_tied"] == sound["games"]
    assert (
        reckless["high"]
        < sound["low"]
        < sound["wins"]
        == pytest.approx(100 * sound["games_won"] / sound["games"])
    )
    assert str(sound["games_won"]) in (tmp_path / "matches" / "games_won.csv").read_text()
    assert odds("--matches", 1, *bots)["games_won"][0]["low"] is None


def test_a_ratios_interval_covers_the_truth_as_often_as_it_says():
    """Each match has a chance of its own here, so an interval over games would be far too narrow."""
    rng = np.random.default_rng(1)
    games = rng.integers(30, 55, (4000, 12))
    wins = rng.binomial(games, rng.uniform(0.2, 0.7, games.shape))
    intervals = [ratio_from(each, 0.9) for each in ratio_moments(wins, games).sum(axis=1)]
    assert np.mean([each.low <= 45 <= each.high for each in intervals]) == pytest.approx(0.9, abs=0.015)

"""Bell's brag players, his reader, and the squeeze."""

from types import SimpleNamespace

import pytest
from support import dealt, take_turns

import arena
from arena import CALL, FOLD
from arena.locations import BUILT_IN_BOTS
from arena.players.finding import find_bot

FOUR_HANDS = "7c 7d 7h  9c Td Jh  Ac Ad 4h  2c 5d 8h"


def built_in(name, **values):
    return find_bot(name, "brag", BUILT_IN_BOTS).bot(**values)


def changed(view, **values):
    return SimpleNamespace(**{name: getattr(view, name) for name in view._attributes()} | values)


def least_percentile(bot, view, **values):
    """With which the bot stays in this spot, to a tenth."""
    spot = changed(view, **values)
    for tenths in range(1001):
        spot.percentile = tenths / 10
        if bot.act(spot) == CALL:
            return spot.percentile


def after(*actions):
    return take_turns(dealt("brag", 4, FOUR_HANDS), *actions).view()


@pytest.mark.parametrize(
    ("actions", "position", "pot_odds", "rounds"),
    [
        ([], 75, 75, 75),
        ([CALL, CALL], 75, 75, 75),
        ([FOLD], 200 / 3, 200 / 3 * 2 / 3, 200 / 3 * 2 / 3),
        ([FOLD, FOLD], 50, 25, 25),
        ([CALL] * 4, 75, 75, 87.5),
        ([FOLD, CALL, CALL, CALL], 200 / 3, 50, 500 / 6 * 3 / 4),
        ([CALL] * 8 + [FOLD], 200 / 3, 200 / 3 * 4 / 7, 1000 / 11 * 4 / 7),
    ],
)
def test_the_bounds_of_bells_players(actions, position, pot_odds, rounds):
    found = [least_percentile(built_in(name), after(*actions)) for name in ("position", "pot-odds", "rounds")]
    assert found == pytest.approx([position, pot_odds, rounds], abs=0.11)


def test_the_last_of_four_would_need_nothing():
    assert built_in("position").act(changed(after(), first_bidder=4, percentile=0)) == CALL


def share_of_stays(bot, view):
    return sum(bot.act(view) == CALL for _ in range(4000)) / 4000


@pytest.mark.parametrize(("plays_like", "share"), [("position", 0.2), ("pot-odds", 1), ("rounds", 1)])
def test_the_bluffer_stays_with_its_share_of_the_hands_that_it_would_drop(plays_like, share):
    bluffer = built_in("bluffer", plays_like=plays_like, share=0.2)
    assert share_of_stays(bluffer, changed(after(FOLD, FOLD), percentile=30)) == pytest.approx(
        share, abs=0.025
    )


@pytest.mark.parametrize(("winnings", "share"), [(1, 0.8), (0, 0.05), (-9, 0.05)])
def test_the_habitual_bluffer_bluffs_when_ahead(winnings, share):
    view = changed(after(), percentile=10, records=[SimpleNamespace(winnings=winnings)])
    assert share_of_stays(built_in("habitual-bluffer"), view) == pytest.approx(share, abs=0.025)


def test_the_reader_learns_a_habit_by_how_the_player_stood_before_the_hand():
    def standing(winnings):
        return [SimpleNamespace(winnings=-winnings), SimpleNamespace(winnings=winnings)]

    def bounds(reading):
        reader, view = built_in("reader", reading=reading), dealt("brag", 2, FOUR_HANDS).view()
        for percentile in [10, 40, 60, 90] * 100:  # seat 1 was ahead by 1, and lost 2
            shown = [SimpleNamespace(seat=1, percentile=percentile)]
            reader.hand_over(SimpleNamespace(shown=shown, records=standing(-1), winnings=[2, -2]))
        return [least_percentile(reader, view, records=standing(lead)) for lead in (5, -5)]

    assert bounds("habits") == pytest.approx([25, 50], abs=0.5)
    assert bounds("totals") == pytest.approx([25, 25], abs=0.5)
    assert bounds("off") == [50, 50]


def results(preset, **changes):
    run = arena.tournament(preset, set={"tournament.hands": 300_000, **changes}, workers=1, progress=False)
    return {row["name"]: row for row in run.rows("leaderboard")}


def test_the_reader_wins_more_from_the_habitual_bluffer_than_with_its_reading_off():
    rows = results("reader")
    assert rows["reader"]["low"] > max(rows["reading-off"]["high"], 0)


def test_partners_beat_rounds_and_share_the_gain():
    rows = results("squeeze")
    assert rows["rounds"]["high"] < 0 < rows["partner-1"]["low"]
    assert rows["partner-1"]["mean"] == pytest.approx(rows["partner-2"]["mean"], abs=0.1)


def test_the_squeeze_grows_with_the_cap_and_fails_under_the_tightest():
    loose, middling = (results("squeeze", **{"betting.rounds": cap})["rounds"] for cap in (10, 3))
    assert loose["high"] < middling["low"] < middling["high"] < 0 < results("squeeze-capped")["rounds"]["low"]


def test_finite_bankrolls_slow_the_loss():
    assert results("squeeze-bankrolls")["rounds"]["low"] > results("squeeze")["rounds"]["high"] / 5


def test_a_player_who_never_backs_down_beats_the_partners():
    pool = [{"bot": "partner", "count": 2, "team": "partners"}, "position"]
    assert results("squeeze", pool=pool)["position"]["low"] > 0


def test_a_partner_out_of_patience_needs_a_good_hand():
    partner = built_in("partner", patience=1, needs=80)
    assert [least_percentile(partner, after(*[CALL] * calls)) for calls in (0, 4)] == [0, 80]

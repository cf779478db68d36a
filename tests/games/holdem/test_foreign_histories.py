"""Histories that others wrote: all that PHH allows, money and rake, poker rooms' text, and ACPC logs."""

import json
import random
import sys
import tracemalloc
from collections import Counter

import pytest
from pokerkit import Automation, FixedLimitTexasHoldem, HandHistory, NoLimitTexasHoldem
from support import arena_command

import arena
from arena import ArenaError
from arena.games.holdem.game import Holdem
from arena.runs.storage import history_reader
from arena.runs.storage.history_reader import history_file, read_hands

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pokerkit")

CHECKED_DOWN = "p2 cbr 10, p1 cc, d db Kc8d3h, p1 cc, p2 cc, d db 6s, p1 cc, p2 cc, d db Jd, p1 cc, p2 cc"
STARS = """\
PokerStars Hand #7: Tournament #3, $1+$0.10 USD Hold'em No Limit - Level V (10/20) - 2024/05/06 10:11:12 ET
Table '3 1' 9-max Seat #1 is the button
Seat 1: Zoë (500 in chips)
Seat 2: east (400 in chips)
Seat 3: west (300 in chips)
Zoë: posts the ante 5
east: posts the ante 5
west: posts the ante 5
east: posts small blind 10
west: posts big blind 20
*** HOLE CARDS ***
Dealt to Zoë [Qs Qd]
Zoë: raises 40 to 60
east: folds
west: folds
Uncalled bet (40) returned to Zoë
Zoë collected 65 from pot
*** SUMMARY ***
Total pot 65 | Rake 0
Seat 1: Zoë (button) collected (65)
"""
FULL_TILT = """\
Full Tilt Poker Game #8: Table Elm (6 max) - $1/$2 - No Limit Hold'em - 10:11:12 ET - 2009/05/06
Seat 1: east ($200)
Seat 2: west ($150)
east posts the small blind of $1
west posts the big blind of $2
The button is in seat #1
*** HOLE CARDS ***
east raises to $6
west folds
"""
PARTY = """\
***** Hand History for Game 9 *****
$1/$2 USD NL Texas Hold'em - Monday, May 06, 10:11:12 EST 2013
Seat 1 is the button
Seat 1: east ( $200 USD )
Seat 4: west ( $150.50 USD )
east posts small blind [$1 USD].
west posts big blind [$2 USD].
east raises [$5 USD]
west folds
east wins $8 USD
"""
ACPC = """\
# name/game/hands/seed match games/holdem.limit.2p.reverse_blinds.game 2 0
#--t_response 10000
STATE:0:rrrc/rrrrc/cc/rf:9d3c|KhTs/2c7d9h/Js/4s:80|-80:east|west
STATE:1:f:AsAd|7c2h:5|-5:west|east
SCORE:75|-75:east|west
"""


def hand(actions, cards="AsAd 7c2d", **fields):
    """No-limit, with stacks of 100 and blinds of 1 and 2."""
    seats = len(cards.split())
    deals = [f"d dh p{seat} {held}" for seat, held in enumerate(cards.split(), 1) if held != "-"]
    usual = {
        "variant": "NT",
        "antes": [0] * seats,
        "blinds_or_straddles": [1, 2, 0][:seats],
        "min_bet": 2,
        "starting_stacks": [100] * seats,
        "actions": [*deals, *actions.split(", ")],
    }
    return "".join(f"{key} = {json.dumps(value)}\n" for key, value in (usual | fields).items())


@pytest.fixture
def check(write):
    def check_one(text):
        (recorded,) = read_hands(write("one.phh", text))
        return recorded.check()

    return check_one


def statuses(file):
    return Counter(
        (checked.status, checked.problem) for checked in (each.check() for each in read_hands(file))
    )


def played_by_pokerkit(game, rng, seats, stop=0.0):
    """Mostly raises. Cards are dealt and written one at a time, and the hand may stop anywhere."""
    state = game([rng.choice([30, 200]) if stop else 200 for _ in range(seats)], seats)
    deck = rng.sample([rank + suit for rank in "23456789TJQKA" for suit in "cdhs"], 52)
    while state.status and not (state.operations and all(state.hole_cards) and rng.random() < stop):
        if state.can_burn_card():
            state.burn_card("??")
        elif state.can_deal_hole():
            state.deal_hole(deck.pop())
        elif state.can_deal_board():
            state.deal_board(deck.pop())
        elif state.can_show_or_muck_hole_cards():
            state.show_or_muck_hole_cards(True)
        elif state.can_complete_bet_or_raise_to() and rng.random() < 0.75:
            sizes = (
                state.min_completion_betting_or_raising_to_amount,
                state.max_completion_betting_or_raising_to_amount,
            )
            state.complete_bet_or_raise_to(rng.choice(sizes))
        elif state.checking_or_calling_amount and rng.random() < 0.2:
            state.fold()
        else:
            state.check_or_call()
    return HandHistory.from_game_state(game, state, rng.random() < 0.5, finishing_stacks=state.stacks)


AUTOMATIONS = tuple(set(HandHistory.automations) - {Automation.CARD_BURNING})


@pytest.mark.slow
def test_raise_heavy_limit_hands_by_pokerkit_match(write):
    rng, hands = random.Random(1), []
    for _ in range(300):
        seats = rng.choice([2, 2, 3])
        blinds = rng.choice([(2, 4), (4, 4), (2, 4, 8)][:seats])
        game = FixedLimitTexasHoldem(AUTOMATIONS, True, 0, blinds, *rng.choice([(4, 8), (2, 4)]))
        hands.append(played_by_pokerkit(game, rng, seats))
    assert statuses(write("limit.phhs", HandHistory.dumps_all(hands))) == {("matched", ""): 300}


def test_unfinished_hands_by_pokerkit_match_as_far_as_they_go(write):
    rng = random.Random(2)
    games = [
        NoLimitTexasHoldem(AUTOMATIONS, trim, antes, (2, 4), 4)
        for trim, antes in [(True, 2), (False, (0, 4))]
    ]
    hands = [played_by_pokerkit(rng.choice(games), rng, rng.choice([2, 3]), stop=0.1) for _ in range(150)]
    assert statuses(write("cut.phhs", HandHistory.dumps_all(hands))) == {("matched", ""): 150}


def test_an_unfinished_hand_tells_only_what_was_recorded_and_its_stacks_are_checked(check):
    checked = check(hand("p2 cbr 100, p1 cc, d db Kc8d3h", finishing_stacks=[200, 0]))
    assert checked.status == "mismatched" and "the rules give 0, 0 where the record ends" in checked.problem
    assert checked.narration()[-2:] == ["Flop Kc 8d 3h", "The record ends here."]


@pytest.mark.parametrize(("bets", "status"), [(5, "legal"), (6, "refused")])
def test_a_limit_round_has_at_most_a_bet_and_four_raises(check, bets, status):
    raises = ", ".join(f"p{1 + count % 2} cbr {2 + 2 * count}" for count in range(bets))
    text = hand(f"p2 cc, p1 cc, d db Kc8d3h, {raises}", variant="FT", small_bet=2, big_bet=4)
    assert check(text).status == status


@pytest.mark.parametrize(
    ("cards", "actions", "problem"),
    [
        ("As 7c2d", "p2 f", "not everyone has been dealt 2 cards"),
        ("As 7c2d", "d dh p1 As", "The card As appears twice"),
        ("???? 7c2d", "d dh p1 ??", "a player is dealt 2 cards"),
        ("AsAd 7c2d", "p2 cc, p1 cc, d db Kc8d, p1 cc", "the flop comes next"),
        ("AsAd 7c2d", "p2 cc, p1 cc, d db Kc8d, d db 3h4h", "the flop has 3 cards"),
    ],
)
def test_too_few_or_too_many_cards_are_refused(check, cards, actions, problem):
    assert problem in check(hand(actions, cards)).problem


@pytest.mark.parametrize(
    ("betting", "name"),
    [
        ({"bets": [1, 2]}, "hands.phhs"),
        ({"blinds": [2, 2]}, "hands.jsonl"),
        ({"blinds": [2, 2], "structure": "no-limit"}, "hands.jsonl"),
        ({"max_bets_per_street": [5, 4, 4, 4], "bets": [1, 2]}, "hands.phhs"),
        ({"max_bets_per_street": 5}, "hands.jsonl"),
        ({"max_bets_per_street": [6, 4, 4, 4]}, "hands.jsonl"),
    ],
)
def test_what_we_write_as_phh_is_read_alike_by_us_and_by_pokerkit(play, betting, name):
    file = history_file(play(["raiser", "random"], 60, record="all", betting=betting).folder)
    assert file.name == name and statuses(file) == {("matched", ""): 60}
    for history in HandHistory.loads_all(file.read_text()) if name == "hands.phhs" else ():
        states, actions = zip(*history.state_actions, strict=True)
        assert list(actions[1:]) == history.actions  # PokerKit makes up an action where one is out of turn
        assert states[-1].stacks == history.finishing_stacks


@pytest.mark.parametrize(("carry", "name"), [("reset", "hands.phhs"), ("elimination", "hands.jsonl")])
def test_equal_blinds_are_written_as_phh_unless_play_may_be_heads_up(play, carry, name):
    betting = {"blinds": [2, 2], "stack": 20, "carry": carry}
    run = play(["raiser", "random", "caller"], 60, record="all", betting=betting, tables={"seats": 3})
    file = history_file(run.folder)
    assert file.name == name and set(statuses(file)) == {("matched", "")}
    for history in HandHistory.loads_all(file.read_text()) if name == "hands.phhs" else ():
        _, actions = zip(*history.state_actions, strict=True)
        assert history.blinds_or_straddles == [2, 2, 0] and list(actions[1:]) == history.actions


@pytest.mark.parametrize("blinds", [[-2, 2], [2, 2]])
def test_equal_blinds_heads_up_are_read_as_release_0_2_wrote_them_and_as_phh_has_them(check, blinds):
    text = hand("p2 cbr 6, p1 f", blinds_or_straddles=blinds, finishing_stacks=[98, 102])
    assert check(text).status == "matched"


def test_a_run_begun_as_phh_is_resumed_as_phh(play, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(Holdem, "history_format", Holdem.history_format._replace(can_express=lambda *_: True))
        run = play(
            ["raiser", "random"], 40, record="all", betting={"max_bets_per_street": 6}, tables={"hands": 10}
        )
    arena.resume(run.folder, hands=40, workers=1, progress=False)
    assert statuses(history_file(run.folder)) == {("matched", ""): 80}


def test_tables_may_have_names_and_notes_of_their_own(write):
    one = hand("p2 f", finishing_stacks=[101, 99])
    text = (
        f"[first-hand]\n{one}[first-hand._source]\npage = 1\n"
        f"[\"final table\"]  # a comment\n{one}_story = '''\n[aside]\n'''\n"
        f"[day2.3]\n{one}[4]\n{one}"
    )
    hands = [(each.label, each.check().status) for each in read_hands(write("named.phhs", text))]
    assert hands == [(name, "matched") for name in ("first-hand", "final table", "day2.3", "4")]
    assert statuses(write("one.phh", f"{one}[notes]\npage = 1\n")) == {("matched", ""): 1}


@pytest.mark.parametrize("showdown", ["p1 sm ????, p2 sm 7c2d", "p1 sm, p2 sm ????", "p1 sm -, p2 sm ????"])
def test_a_hand_kept_face_down_fares_as_in_pokerkit(check, showdown):
    actions = f"{CHECKED_DOWN}, {showdown}".removesuffix(", p2 sm ????" * showdown.startswith("p1 sm,"))
    *_, state = HandHistory.loads(hand(actions))
    assert check(hand(actions, finishing_stacks=state.stacks)).status == "matched"
    assert check(hand(actions, finishing_stacks=state.stacks[::-1])).status == "mismatched"


HIDDEN = f"{CHECKED_DOWN}, p1 sm ????, p2 sm ????"


@pytest.mark.parametrize(
    ("cards", "actions", "fields", "status", "result"),
    [
        ("???? ????", HIDDEN, {}, "legal", "unknown"),
        ("???? ????", HIDDEN, {"winnings": [0, 0]}, "legal", "unknown"),
        ("???? ????", HIDDEN, {"winnings": [0, 20]}, "legal", "p2 +10, p1 -10 (as recorded"),
        ("???? ????", HIDDEN, {"winnings": [19, 0]}, "legal", "p1 +9, p2 -10, after a rake of 1 (as"),
        ("???? ????", HIDDEN, {"finishing_stacks": [110, 90]}, "legal", "p1 +10, p2 -10 (as recorded"),
        ("???? ????", HIDDEN, {"winnings": [20, 20]}, "mismatched", "unknown"),
        ("AsAd ????", CHECKED_DOWN, {}, "legal", "unknown"),
        ("AsAd ????", CHECKED_DOWN, {"winnings": [0, 20]}, "legal", "p2 +10, p1 -10 (as recorded"),
        ("AsAd ????", f"{CHECKED_DOWN}, p1 sm -, p2 sm ????", {}, "legal", "p1 +10, p2 -10"),
        ("???? ????", f"{CHECKED_DOWN}, p1 sm, p2 sm", {}, "legal", "p2 +10, p1 -10"),
        ("AsAd 7c2d", CHECKED_DOWN.replace("Jd", "??"), {}, "legal", "unknown"),
        ("AsAd 7c2d", CHECKED_DOWN, {"winnings": [0, 20]}, "mismatched", "p1 +10, p2 -10"),
    ],
)
def test_no_winner_is_made_up(check, cards, actions, fields, status, result):
    checked = check(hand(actions, cards, **fields))
    assert checked.status == status and checked.narration()[-1].startswith(f"Result: {result}")


@pytest.mark.parametrize("result", [{"winnings": [20, 0]}, {"_results": [10, -10]}])
def test_a_result_is_never_passed_over_because_the_record_stops_early(check, result):
    for more in {}, {"finishing_stacks": [90, 90]}:
        checked = check(hand("p2 cbr 10, p1 cc", **result, **more))
        assert checked.status == "mismatched" and "before the hand does" in checked.problem
    unpaid = {"finishing_stacks": [90, 90]}
    assert check(hand(CHECKED_DOWN, **result, **unpaid)).status == "matched"
    assert check(hand(CHECKED_DOWN, "7c2d AsAd", **result, **unpaid)).status == "mismatched"


def test_results_for_the_wrong_number_of_players_are_refused(check):
    assert "_results should be a list with an amount for each" in check(hand("p2 f", _results=[1])).problem


@pytest.mark.parametrize(
    ("result", "status"),
    [
        ({"winnings": [240, 0, 0]}, "matched"),
        ({"winnings": [120, 0, 120]}, "legal"),
        ({"winnings": [0, 120, 120]}, "mismatched"),  # the side pot is between two hands that are shown
        ({"winnings": [0, 240, 0]}, "mismatched"),
        ({"winnings": [0, 0, 240]}, "mismatched"),
        ({"winnings": [120, 0, 120], "finishing_stacks": [180, 0, 60]}, "mismatched"),
    ],
)
def test_an_unknown_hand_excuses_only_what_it_could_decide(check, result, status):
    actions = "p3 cbr 40, p1 cbr 100, p2 cc, d db Kc8d3h, d db 6s, d db Jd"
    assert check(hand(actions, "AsAd 7c2d ????", starting_stacks=[100, 100, 40], **result)).status == status


@pytest.mark.parametrize(
    ("fields", "rake"),
    [
        ({"finishing_stacks": [109, 90], "currency": "EUR"}, 1),
        ({"finishing_stacks": [109.5, 90]}, 0.5),
        ({"winnings": [19, 0]}, 1),
        ({"winnings": [49, 0]}, 1),  # with the uncalled bet
        ({"finishing_stacks": [109, 90]}, None),  # nothing says that it was played for money
        ({"finishing_stacks": [110, 89], "currency": "EUR"}, None),
        ({"finishing_stacks": [111, 90], "currency": "EUR"}, None),
        ({"finishing_stacks": [100, 90], "currency": "EUR"}, None),
        ({"finishing_stacks": [109, 90], "winnings": [0, 19]}, None),
    ],
)
def test_a_rake_comes_only_from_the_winner_of_a_pot_of_money(check, fields, rake):
    checked = check(hand("p2 cbr 10, p1 cbr 40, p2 f", **fields))
    assert (checked.status, checked.rake) == (("matched", rake) if rake else ("mismatched", 0))


def test_money_is_shown_as_it_was_written(write, check):
    stakes = {"blinds_or_straddles": [0.25, 0.5], "min_bet": 0.5, "starting_stacks": [1080.25, 50]}
    text = hand("p2 cbr 1.5, p1 cbr 4, p2 f", winnings=[2.85, 0], currency_symbol="€", **stakes)
    assert check(text).narration() == [
        "  p1  As Ad  (€1,080.25, posts €0.50)",
        "  p2  7c 2d  (€50.00, posts €0.25, button)",
        "Preflop: p2 raises to €1.50, p1 raises to €4.00, p2 folds",
        "Result: p1 +€1.35, p2 -€1.50, after a rake of €0.15",
    ]
    done = arena_command("replay", write("raked.phh", text), "--verify")
    assert done.stdout == "1 of 1 hands matched, less a rake of 0.15.\n"
    assert check(hand("p2 cbr 0.75", **stakes)).problem.endswith("the smallest bet or raise is to 1.00")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_rooms_hands_are_each_checked(tmp_path, capsys, encoding):
    hands = [
        STARS,
        STARS.replace("collected 65", "collected 165"),
        STARS.replace("Hold'em No Limit", "Omaha Pot Limit"),
        STARS.replace("Seat #1 is the button", ""),
        FULL_TILT,
        PARTY,
    ]
    (file := tmp_path / "HH.txt").write_text("\n".join(hands), encoding=encoding, newline="\r\n")
    checked = [each.check() for each in read_hands(file)]
    assert [each.status for each in checked] == [
        "matched",
        "mismatched",
        "skipped",
        "refused",
        "legal",
        "matched",
    ]
    assert checked[0].narration()[-1] == "Result: Zoë +40, east -15, west -25"
    assert checked[4].narration()[-1] == "Result: east +$2, west -$2"
    assert capsys.readouterr().err == ""


def test_an_acpc_log_is_checked_against_its_results(write):
    assert statuses(write("match.log", ACPC)) == {("matched", ""): 2}
    done = arena_command(
        "replay",
        write("bad.log", ACPC.replace("5|-5:w", "10|-10:w").replace("75", "70") + "junk\n"),
        "--verify",
    )
    assert done.returncode == 1 and done.stdout == "1 of 3 hands matched; 1 mismatched; 1 refused.\n"
    assert "Hand 1 mismatched: the record's results are 10, -10, but the rules give 5, -5" in done.stderr


def test_an_acpc_logs_final_score_is_checked_against_its_hands(write):
    assert statuses(write("joined.log", ACPC + ACPC)) == {("matched", ""): 4}
    done = arena_command("replay", write("bad.log", ACPC.replace("75|-75", "85|-85")), "--verify")
    assert done.returncode == 1 and "the log's SCORE gives east 85, but its hands come to 75" in done.stderr


def test_an_acpc_log_of_other_stakes_asks_for_them(write):
    state = "STATE:0:r400c///:AsAd|7c2h/Kd9s4h/Jc/5d:400|-400:east|west\n"
    rules = write("rules.yaml", "betting: {structure: no-limit, blinds: [1, 2], stack: 400}")
    for log in write("a.log", state), write("b.log", f"# name/game/hands/seed m short.game 1 0\n{state}"):
        refused = arena_command("replay", log, "--verify")
        assert refused.returncode and "--rules CONFIG" in refused.stderr
        assert arena_command("replay", log, "--verify", "--rules", rules).stdout == "1 of 1 hands matched.\n"


def test_without_pokerkit_the_extra_is_named(write, monkeypatch):
    monkeypatch.setitem(sys.modules, "pokerkit", None)
    file = write("all/hands.txt", ACPC)
    write("all/one.phh", hand("p2 f", finishing_stacks=[101, 99]))
    for source in file, file.parent:
        done = arena_command("replay", source, "--verify")
        assert done.returncode and 'needs PokerKit: pip install ".[pokerkit]"' in done.stderr
    assert done.stdout == "1 of 1 hands matched; 1 file not read.\n"


def test_several_files_and_folders_are_read_and_each_problem_names_its_file(write):
    good = write("all/day 1/good.phh", hand("p2 f", finishing_stacks=[101, 99]))
    notes, bad = write("all/notes.txt", "Played on Friday."), write("bad.phh", hand("p1 f"))
    write("all/match.log", ACPC)
    done = arena_command("replay", notes.parent, "--verify")
    assert (done.returncode, done.stdout) == (0, "3 of 3 hands matched; 1 file not read.\n")
    assert f"{notes} isn't a hand history" in done.stderr
    done = arena_command("replay", good, bad, "--verify")
    assert done.returncode == 1 and done.stderr.startswith(f"Hand 1 of {bad} refused")
    shown = json.loads(arena_command("replay", good, bad, "--json").stdout)["hands"]
    assert [each["file"] for each in shown] == [str(good), str(bad)]


def test_a_long_file_is_read_a_block_at_a_time(tmp_path, monkeypatch):
    monkeypatch.setattr(history_reader, "BLOCK_BYTES", 20_000)
    one = hand("p2 f", finishing_stacks=[101, 99]) + 'players = ["Zoë", "李"]\n' + "# é" * 500 + "\n"
    text = "".join(f"[{number}]\n{one}" for number in range(2000))
    (file := tmp_path / "long.phhs").write_text(text, encoding="utf-8")
    tracemalloc.start()
    count = sum(1 for _ in read_hands(file))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 2000 and peak < file.stat().st_size / 2
    results = {each.check().narration()[-1] for each in read_hands(file) if int(each.label) < 50}
    assert results == {"Result: Zoë +1, 李 -1"}
    file.write_text(text, encoding="utf-16")
    with pytest.raises(ArenaError, match="must be UTF-8"):
        next(read_hands(file))


def test_a_hand_pasted_from_a_web_page_is_read(write):
    pasted = STARS.replace(" ", "\xa0").replace("'em", "\u2019em")
    assert statuses(write("forum.txt", pasted)) == {("matched", ""): 1}


def test_missing_cards_in_json_lines_are_not_made_up(play, write):
    run = play(["caller", "raiser"], 4, record="all", betting={"structure": "pot-limit"})
    fields = json.loads(history_file(run.folder).read_text().splitlines()[0])
    fields["deal"]["board"] = fields["deal"]["board"][:8]
    problem = "it lacks some of the cards that were dealt"
    assert statuses(write("cut.jsonl", json.dumps(fields))) == {("refused", problem): 1}

"""Poker rooms' histories. The hands were written for these tests, in the rooms' layouts."""

import sys

import pytest
from support import arena_command

from arena.runs.storage.history_reader import read_hands

BARE_SHOWS = """\
PokerStars Hand #9000000003: Hold'em No Limit ($1.00/$2.00 USD) - 2026/04/01 19:00:00 ET
Table 'Home' 10-max Seat #1 is the button
Seat 1: Ash ($40.00 in chips)
Seat 2: Birch ($40.00 in chips)
Seat 3: Cedar ($40.00 in chips)
Birch: posts small blind $1.00
Cedar: posts big blind $2.00
*** HOLE CARDS ***
Ash: raises $38.00 to $40.00
Birch: folds
Cedar: calls $38.00
Ash: shows [Ac Ad]
Cedar: shows [7h 2c]
*** FLOP *** [Ks 9d 4c]
*** TURN *** [Ks 9d 4c] [Jh]
*** RIVER *** [Ks 9d 4c Jh] [3s]
*** SHOW DOWN ***
Cedar collected $81.00 from pot
*** SUMMARY ***
Total pot: $81.00 | Rake 0
Board [Ks 9d 4c Jh 3s]
"""
SHORT_BLIND = """\
PokerStars Hand #1: Tournament #8, $1.00+$0.10 USD Hold'em No Limit - Level V (50/100) - 2026/03/04
Table '800000001 1' 9-max Seat #4 is the button
Seat 1: Ash (3000 in chips)
Seat 2: Birch (60 in chips)
Seat 3: Cedar (2500 in chips)
Seat 4: Dogwood (4000 in chips)
Ash: posts small blind 50
Birch: posts big blind 60 and is all-in
*** HOLE CARDS ***
Dealt to Cedar [Qd Qc]
Cedar: raises 200 to 300
Dogwood: calls 300
Ash: folds
*** FLOP *** [Qs 7h 2d]
Cedar: checks
Dogwood: checks
*** TURN *** [Qs 7h 2d] [9c]
Cedar: checks
Dogwood: checks
*** RIVER *** [Qs 7h 2d 9c] [4s]
Cedar: checks
Dogwood: checks
*** SHOW DOWN ***
Cedar: shows [Qd Qc] (three of a kind, Queens)
Dogwood: shows [Ah Jh] (high card Ace)
Cedar collected 480 from side pot
Birch: shows [8d 3c] (high card Queen)
Cedar collected 230 from main pot
*** SUMMARY ***
Total pot 710 Main pot 230. Side pot 480. | Rake 0
Board [Qs 7h 2d 9c 4s]
"""
RIVER_BRACKETS = """\
PokerStars Hand #7: Hold'em No Limit (1/2) - 2026/02/02 12:00:00 ET
Table 'Models' 2-max (USD) Seat #2 is the button
Seat 1: model-one (200 in chips)
Seat 2: model-two (200 in chips)
model-two: posts small blind 1
model-one: posts big blind 2
*** HOLE CARDS ***
Dealt to model-one [Kh Td]
Dealt to model-two [8s 8c]
model-two: raises 3 to 5
model-one: calls 3
*** FLOP *** [3c 6d Qh]
model-one: checks
model-two: checks
*** TURN *** [3c 6d Qh] [2s]
model-one: checks
model-two: checks
*** RIVER *** [3c 6d Qh] [2s] [Jc]
model-one: checks
model-two: checks
*** SHOWDOWN ***
model-two: shows [8s 8c]
model-two collected 10.0 from pot
*** SUMMARY ***
Total pot 10 | Rake 0
Board [3c 6d Qh 2s Jc]
"""
PARTY_DEAD_BLIND = """\
***** Hand History for Game 90000000006 *****
$1/$2 USD NL Texas Hold'em - Monday, March 02, 21:00:00 EST 2026
Table Willow (Real Money)
Seat 1 is the button
Total number of players : 4/6
Seat 1: Ash ( $200 USD )
Seat 2: Birch ( $200 USD )
Seat 3: Cedar ( $200 USD )
Seat 4: Dogwood ( $200 USD )
Birch posts small blind [$1 USD].
Cedar posts big blind [$2 USD].
Dogwood posts big blind + dead [$3].
** Dealing down cards **
Dogwood raises [$6 USD]
Ash folds
Birch folds
Cedar calls [$6 USD]
** Dealing Flop ** [ 9h, 5s, 2d ]
Cedar bets [$10 USD]
Dogwood folds
Cedar does not show cards.
Cedar wins $28 USD
"""
PARTY_TOURNAMENT = """\
***** Hand History for Game 90000000005 *****
NL Texas Hold'em $11 USD Buy-in Trny:7 Level:3  Blinds(25/50) - Monday, March 02, 20:00:00 EST 2026
Table Evening Turbo (700000001) Table #2 (Real Money)
Seat 1 is the button
Total number of players : 3/6
Seat 1: Ash ( 3,000 )
Seat 2: Birch ( 2,400 )
Seat 3: Cedar ( 1,800 )
Trny:7 Level:3
Blinds(25/50)
Birch posts small blind [25].
Cedar posts big blind [50].
** Dealing down cards **
Dealt to Ash [  Ks Qs ]
Ash raises [150]
Birch folds
Cedar folds
Ash does not show cards.
Ash wins 225 chips
"""
ONGAME = """\
***** History for hand R5-900000009-1 *****
Start hand: Mon Mar 02 01:00:00 CET 2026
Table: Willow [900000009] (NO_LIMIT TEXAS_HOLDEM $0.50/$1, Real money)
Button: seat 1
Players in round: 3
Seat 1: Ash ($90)
Seat 2: Birch ($80)
Seat 3: Cedar ($70)
Birch posts small blind ($0.50)
Cedar posts big blind ($1)
---
Dealing pocket cards
Ash folds
Birch folds
---
Summary:
Main pot: $1.00 won by Cedar ($1.00)
Rake taken: $0.00
Seat 1: Ash ($90)
Seat 2: Birch ($79.50), net: -$0.50
Seat 3: Cedar ($70.50), net: +$0.50
***** End of hand R5-900000009-1 *****
"""
IPOKER = """\
<?xml version="1.0" encoding="utf-8"?>
<session sessioncode="0">
  <general>
    <gametype>Holdem NL €0.10/€0.20</gametype>
  </general>
<game gamecode="9000000010">
    <general>
      <startdate>2026-03-02 11:00:00</startdate>
      <players>
        <player seat="1" name="Ash" chips="€20" dealer="1" win="€1.30" bet="€0.90" />
        <player seat="3" name="Birch" chips="€18" dealer="0" win="€0" bet="€0.10" />
        <player seat="5" name="Cedar" chips="€25" dealer="0" win="€0" bet="€0.60" />
      </players>
    </general>
    <round no="0">
      <action no="1" player="Birch" type="1" sum="€0.10" cards="" />
      <action no="2" player="Cedar" type="2" sum="€0.20" cards="" />
    </round>
    <round no="1">
      <cards type="Pocket" player="Ash">X X</cards>
      <action no="3" player="Ash" type="23" sum="€0.60" cards="" />
      <cards type="Pocket" player="Birch">X X</cards>
      <action no="4" player="Birch" type="0" sum="€0" cards="" />
      <cards type="Pocket" player="Cedar">X X</cards>
      <action no="5" player="Cedar" type="3" sum="€0.40" cards="" />
    </round>
    <round no="2">
      <cards type="Flop" player="">H9 S4 DK</cards>
      <action no="6" player="Cedar" type="4" sum="€0" cards="" />
      <action no="7" player="Ash" type="5" sum="€0.30" cards="" />
      <action no="8" player="Cedar" type="0" sum="€0" cards="" />
    </round>
  </game>
</session>
"""
STARS_RETURNING_PLAYER = """\
PokerStars Hand #2:  Hold'em No Limit ($50/$100 USD) - 2026/03/04 20:00:00 ET
Table 'Elm' 6-max Seat #2 is the button
Seat 1: Al: folds ($10,000 in chips)
Seat 3: Al ($8,000 in chips)
Seat 4: Bo (2) ($9,000 in chips)
Seat 5: Cy ($5,000 in chips) is sitting out
Seat 6: Di ($7,000 in chips)
Al: posts small blind $50
Bo (2): posts big blind $100
Di: posts small & big blinds $150
*** HOLE CARDS ***
Di: checks
Al: folds: raises $1,100 to $1,200
Al: folds
Cy said, "Al: calls $5, and collected $9 from pot"
Bo (2): folds
Di: calls $1,100
*** FLOP *** [Qs 7h 2d]
Di: bets $2,000
Al: folds: folds
Uncalled bet ($2,000) returned to Di
Di collected $2,597 from pot
Di: shows [Qd]
*** SUMMARY ***
Total pot $2,600 | Rake $3
Board [Qs 7h 2d]
Seat 6: Di collected ($2,597)
"""
FULL_TILT_CAP = """\
Full Tilt Poker Game #3: Table Elm (6 max) - CAP NL Hold'em - $1/$2 - 10:11:12 ET - 2013/05/06
Seat 1: Ash ($200)
Seat 2: Birch ($150)
Seat 3: Cedar ($0), is sitting out
Ash posts the small blind of $1
Birch posts the big blind of $2
The button is in seat #1
*** HOLE CARDS ***
Ash raises to $60, and is capped
Birch: Ash folds
Birch calls $58, and is capped
Ash shows [Ah Kh]
Birch shows [Ad Kd]
*** FLOP *** [2c 7s 9c] (Total Pot: $120, 2 Players)
*** TURN *** [2c 7s 9c] [3s] (Total Pot: $120, 2 Players)
*** RIVER *** [2c 7s 9c 3s] [Jc] (Total Pot: $120, 2 Players)
Ash shows Ace King high
Birch shows Ace King high
Ash ties for the pot ($59.50) with Ace King high
Birch ties for the pot ($59.50) with Ace King high
*** SUMMARY ***
Total pot $120 | Rake $1
Board: [2c 7s 9c 3s Jc]
Seat 1: Ash (small blind) showed [Ah Kh] and won ($59.50) with Ace King high
Seat 2: Birch (big blind) showed [Ad Kd] and won ($59.50) with Ace King high
"""
ABSOLUTE_LIMIT = """\
Stage #4: Holdem  Normal $2/$4 - 2009-07-01 00:00:01 (ET)
Table: ELM ST (Real Money) Seat #6 is the dead dealer
Seat 1 - ASH ($50 in chips)
Seat 2 - BIRCH ($7 in chips)
Seat 4 - CEDAR ($30 in chips)
ASH - Posts small blind $1
BIRCH - Posts big blind $2
CEDAR - Posts dead $3 dead $1
*** POCKET CARDS ***
CEDAR - Raises $2 to $4
ASH - Folds
BIRCH - Calls $2
*** FLOP *** [10c 7s 2d]
BIRCH - Checks
CEDAR - Checks
*** TURN *** [10c 7s 2d] [4h]
BIRCH - Checks
CEDAR - Bets $4
BIRCH - All-In $3
CEDAR - returned ($1) : not called
*** RIVER *** [10c 7s 2d 4h] [Ks]
*** SHOW DOWN ***
BIRCH - Shows [10h 9h] (One pair, tens)
CEDAR - Mucks
BIRCH Collects $15 from main pot
*** SUMMARY ***
Total Pot($16) | Rake ($0.75) | Jackpot Rake ($0.25)
Board [10c 7s 2d 4h Ks]
Seat 2: BIRCH (big blind) won Total ($15) All-In HI:($15) with One pair, tens
"""
PARTY_ALL_IN = """\
***** Hand History for Game 5 *****
$200 USD PL Texas Hold'em - Monday, March 02, 21:00:00 EST 2026
Seat 2 is the button
Seat 2: Old Ash ( $6.10 USD )
Seat 1: Birch ( $6 USD )
Old Ash posts small blind [$1 USD].
Birch posts big blind [$2 USD].
** Dealing down cards **
Old Ash raises [$5 USD]
Birch is all-In  [$4 USD]
** Dealing Flop ** [ 9h, 5s, 2d ]
** Dealing Turn ** [ Jc ]
** Dealing River ** [ 3c ]
Birch shows [ Ah, Ad ]a pair of Aces.
Old Ash doesn't show [ Kh, Kd ]a pair of Kings.
Birch wins $11.50 USD from the main pot with a pair of Aces.
"""
IPOKER_SHOWDOWN = """\
<session sessioncode="1"><general><gametype>Holdem NL</gametype><tournamentname>Cup</tournamentname></general>
<game gamecode="6"><general><players>
<player name="A &amp; B" seat="3" chips="1,500" dealer="1" win="0"/>
<player name="Birch" seat="6" chips="3" dealer="0" win="9"/>
<player name="Cedar" seat="8" chips="60" dealer="0" win="114"/>
</players></general>
<round no="0">
<action no="1" player="A &amp; B" type="15" sum="10"/><action no="2" player="Birch" type="15" sum="3"/>
<action no="3" player="Cedar" type="15" sum="10"/><action no="4" player="Cedar" type="2" sum="50"/>
</round>
<round no="1">
<cards type="Pocket" player="A &amp; B">S10 S9</cards><action no="5" player="A &amp; B" type="3" sum="50"/>
<cards type="Pocket" player="Birch">CA HA</cards><cards type="Pocket" player="Cedar">CK HK</cards>
</round>
<round no="2"><cards type="Flop">D2 H7 CJ</cards></round>
<round no="3"><cards type="Turn">D4</cards></round><round no="4"><cards type="River">S3</cards></round>
</game></session>
"""
STARS_PAID_RIGHTLY = BARE_SHOWS.replace("Cedar collected", "Ash collected")
PARTY_CHANGE = PARTY_ALL_IN.replace(" PL ", " NL ").replace("raises [$5 ", "is all-In [$5.10 ")
PARTY_CHANGE += "Old Ash wins $0.10 USD from the side pot 1 with a pair of Kings.\n"
NO_STAKES = SHORT_BLIND.replace("(50/100)", "").replace("raises 200 to 300", "calls 100")
NO_STAKES = NO_STAKES.replace("calls 300", "calls 100").replace("480", "80").replace("710", "310")
STRADDLE = STARS_PAID_RIGHTLY.replace("*** HOLE CARDS ***\n", "Ash: posts big blind $4\n*** HOLE CARDS ***\n")
STRADDLE = STRADDLE.replace("Ash: raises $38.00 to $40.00\n", "").replace(
    "Cedar: calls $38.00", "Cedar: raises $36 to $40\nAsh: calls $36"
)

HANDS = {
    "straddle": (STRADDLE, {"Ash": 41, "Birch": -1, "Cedar": -40}),
    "bare shows": (STARS_PAID_RIGHTLY, {"Ash": 41, "Birch": -1, "Cedar": -40}),
    "short blind": (SHORT_BLIND, {"Ash": -50, "Birch": -60, "Cedar": 410, "Dogwood": -300}),
    "short blind, no stakes": (NO_STAKES, {"Ash": -50, "Birch": -60, "Cedar": 210, "Dogwood": -100}),
    "river brackets": (RIVER_BRACKETS, {"model-one": -5, "model-two": 5}),
    "returning player": (STARS_RETURNING_PLAYER, {"Al": -50, "Bo (2)": -100, "Di": 1347, "Al: folds": -1200}),
    "cap": (FULL_TILT_CAP, {"Ash": -0.5, "Birch": -0.5}),
    "dead blind": (PARTY_DEAD_BLIND, {"Ash": 0, "Birch": -1, "Cedar": 10, "Dogwood": -9}),
    "tournament": (PARTY_TOURNAMENT, {"Ash": 75, "Birch": -25, "Cedar": -50}),
    "pot-limit": (PARTY_ALL_IN, {"Old Ash": -6, "Birch": 5.5}),
    "change": (PARTY_CHANGE, {"Old Ash": -6, "Birch": 5.5}),
    "limit": (ABSOLUTE_LIMIT, {"ASH": -1, "BIRCH": 8, "CEDAR": -8}),
    "idle seats": (ONGAME, {"Ash": 0, "Birch": -0.5, "Cedar": 0.5}),
    "ipoker": (IPOKER, {"Ash": 0.7, "Birch": -0.1, "Cedar": -0.6}),
    "ipoker, uncalled": (IPOKER.replace("€1.30", "1,55€"), {"Ash": 0.65, "Birch": -0.1, "Cedar": -0.6}),
    "ipoker, one line": (IPOKER.replace("\n", ""), {"Ash": 0.7, "Birch": -0.1, "Cedar": -0.6}),
    "ipoker, antes": (IPOKER_SHOWDOWN, {"A & B": -60, "Birch": 6, "Cedar": 54}),
}


@pytest.fixture
def check(write, monkeypatch):
    monkeypatch.setitem(sys.modules, "pokerkit", None)

    def check_one(text):
        (recorded,) = read_hands(write("hand.txt", text))
        return recorded.check()

    return check_one


@pytest.mark.parametrize("name", HANDS)
def test_an_ordinary_hand_matches(check, name):
    text, gains = HANDS[name]
    checked = check(text)
    assert (checked.status, checked.problem) == ("matched", "")
    assert dict(zip(checked.players, checked.won, strict=True)) == gains


def test_ipokers_actions_go_by_their_numbers(check):
    lines = IPOKER.splitlines()
    first, last = (next(at for at, line in enumerate(lines) if f'no="{no}"' in line) for no in (6, 8))
    lines[first], lines[last] = lines[last], lines[first]
    assert check("\n".join(lines)).status == "matched"


@pytest.mark.parametrize(
    ("text", "old", "new", "problem"),
    [
        (BARE_SHOWS, "", "", "winnings are 0, 81.00, 0.00, but the rules give 0.00, 0.00, 81.00"),
        (SHORT_BLIND, "collected 230", "collected 200", "pays out 680 of a pot of 710, but its rake is 0"),
        (SHORT_BLIND, "Total pot 710", "Total pot 630", "pot is 630, but its bets come to 710"),
        (SHORT_BLIND, "Board [Qs", "Board [Ks", "the summary's board"),
        (SHORT_BLIND, "Dogwood: calls 300", "Dogwood: checks", "but the rules give"),
        (STARS_RETURNING_PLAYER, "bet ($2,000)", "bet ($3,000)", "but the rules give"),
        (STARS_RETURNING_PLAYER, "collected ($2,597)", "collected ($2,500)", "but 2500 in the summary"),
        (STARS_RETURNING_PLAYER, "Al: folds: folds\n", "", "before the hand does"),
        (FULL_TILT_CAP, "[Ad Kd]", "[Ac Kc]", "but the rules give"),
        (PARTY_TOURNAMENT, "wins 225", "wins 215", "but its rake is 0"),
        (PARTY_ALL_IN, "Birch wins", "Old Ash wins", "but the rules give"),
        (PARTY_DEAD_BLIND, "Cedar calls [$6", "Cedar calls [$5", "but the rules give"),
        (ABSOLUTE_LIMIT, "CEDAR - Mucks", "CEDAR - Shows [Kh Kd]", "but the rules give"),
        (ONGAME, "0.00\nSeat 1: Ash ($90)", "0.00\nSeat 1: Ash ($95)", "but the rules give 79.50, 70.50, 90"),
        (ONGAME, "net: +$0.50", "net: +$1.50", "but 1.50 in the summary"),
        (IPOKER_SHOWDOWN, "CA HA", "C5 H8", "but the rules give"),
    ],
    ids=lambda value: value[:20],
)
def test_whatever_a_hand_states_of_its_result_is_checked(check, text, old, new, problem):
    checked = check(text.replace(old, new))
    assert checked.status == "mismatched" and problem.replace(".00", "") in checked.problem.replace(".00", "")


@pytest.mark.parametrize(
    ("text", "old", "new", "problem"),
    [
        (BARE_SHOWS, "Cedar collected", "Cedar takes", "no line says who won"),
        (PARTY_TOURNAMENT, "wins 225", "gewinnt 225", "no line says who won"),
        (BARE_SHOWS, "Hold'em No Limit", "Poker", "its heading doesn't say"),
        (BARE_SHOWS, "*** FLOP", "*** FIRST FLOP", "dealt twice"),
        (BARE_SHOWS, "Cedar collected", "Ash cashed out the hand for", "Ash cashed out"),
        (BARE_SHOWS, "Birch: folds\n", "", "it is p1's turn"),
        (RIVER_BRACKETS, "Qh] [2s] [Jc]", "Qh] [2d] [Jc]", "appears twice"),
        (PARTY_DEAD_BLIND.replace(" NL ", " PL "), "bets [$10 ", "bets [$19 ", "is illegal"),
        (ABSOLUTE_LIMIT, "Raises $2 to $4", "Raises $3 to $5", "is illegal"),
        (IPOKER, 'type="23"', 'type="99"', "an action of type 99"),
        (IPOKER, "</round>", "", "isn't iPoker's XML"),
        (IPOKER, 'name="Ash"', 'name="Elm"', "Ash has no seat"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_read_or_played_fails_with_its_cause(check, text, old, new, problem):
    checked = check(text.replace(old, new))
    assert checked.status == "refused" and problem in checked.problem


def test_only_a_hand_that_names_another_game_is_skipped(check):
    assert check(IPOKER.replace("Holdem NL", "Omaha PL")).problem == "Omaha isn't played here, only hold'em"
    assert check(BARE_SHOWS.replace("Hold'em", "6+ Hold'em")).status == "skipped"


@pytest.mark.parametrize(
    ("heading", "problem"),
    [
        ("Poker Hand #HD1: Hold'em No Limit ($1/$2)", "hands from GGPoker aren't read"),
        ("***** 888poker Hand History for Game 1 *****", "hands from 888poker aren't read"),
        ("Elm Casino, deal 1", "isn't that of a known room"),
    ],
)
def test_another_rooms_hand_fails_in_a_folder_and_after_a_known_hand(write, heading, problem):
    other = heading + "\n" + BARE_SHOWS.partition("\n")[2]
    folder = write("all/known.txt", STARS_PAID_RIGHTLY).parent
    write("all/other.txt", other)
    for source in folder, write("joined.txt", STARS_PAID_RIGHTLY + other):
        done = arena_command("replay", source, "--verify")
        assert done.returncode == 1 and problem in done.stderr


@pytest.mark.parametrize("name", HANDS)
def test_with_any_line_missing_only_hidden_cards_leave_a_result_unchecked(write, name):
    first, *lines = HANDS[name][0].splitlines()
    damaged = ["\n".join([first, *lines[:at], *lines[at + 1 :], ""]) for at in range(len(lines))]
    for recorded in read_hands(write("damaged.txt", HANDS[name][0] + "".join(damaged))):
        checked = recorded.check()
        if checked.status == "legal" and "winnings" in checked.record:
            assert checked.narration()[-1].endswith("the cards that decide it aren't shown)")

"""Users' twists on hold'em and brag, with the three in examples/."""

import json
import pickle
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from league_support import enter, needs_sandbox, new_league, served
from support import ROOT, arena_command, arena_process, dealt, new_table, slow, take_turns

import arena
from arena import CALL, FOLD, ArenaError, Card, raise_to
from arena.authoring import game_check
from arena.authoring.contract import BrokenContract
from arena.authoring.game_check import PROMISES
from arena.authoring.hidden_cards import check_hidden_cards
from arena.games.actions import action_with_amount
from arena.games.variants.twist import CHOOSES
from arena.league.running import play_league
from arena.report.replays import Replay
from arena.runs.storage.history_reader import history_file, read_hands

AUCTION, BOUNTY, RED_RIVER = EXAMPLES = [
    str(ROOT / "examples" / f"{name}.py") for name in ("auction", "bounty", "red_river")
]
NO_LIMIT = {"structure": "no-limit"}
BIDDER = """
from arena import CALL, Bot, compiled
from auction import bid

class Bidder(Bot):
    game = "auction"

    @compiled
    def act(self, view):
        return bid(3 + view.bids[0]) if view.decision == "bid" else CALL
"""
SWAPS = """
swap = sealed_choice("swap", most=1)

class Mine(Twist):
    name, extends, choice = "mine", "brag", swap

    def after_choices(self, hand):
        for seat in hand.players:
            if hand.choices[seat]:
                hand.take(seat, hand.cards(seat)[0])
                hand.give(seat, hand.draw())
                hand.put_in_pot(seat, 2)

    def strength(self, cards, board, usual):
        return 10**10 - usual
"""


def bid(chips):
    return action_with_amount(CHOOSES, chips)


@pytest.fixture
def twist(write):
    def write_twist(body):
        """The class, or only its members."""
        head = "" if "class Mine" in body else "class Mine(Twist):\n    name = 'mine'\n    "
        return str(write("mine.py", f"from arena.games.toolkit import *\n{head}{body}\nGAME = Mine()\n"))

    return write_twist


def test_each_example_is_under_forty_lines():
    assert all(len(Path(file).read_text().splitlines()) < 40 for file in EXAMPLES)


def test_the_manual_shows_the_auction_as_it_is():
    assert (
        Path(AUCTION).read_text().partition('"""\n\n')[2]
        in (ROOT / "docs/how-to/change-the-rules.md").read_text()
    )


def test_the_highest_bidder_pays_the_second_bid_and_plays_three_cards():
    table = dealt(AUCTION, 2, "As Ks  Qd Qh  2s 7s 9d  Js  3c 4h", betting=NO_LIMIT)
    take_turns(table, CALL, CALL, bid(30), bid(10))
    view = table.view()
    assert (view.cards[2], view.card_counts, view.bids, view.pot) == (Card("Js"), (3, 2), (30, 10), 14)
    assert take_turns(table, *[CALL] * 6).won == [2, -2]
    assert table.game.narrate(table.record, "ab")[3] == (
        "Flop 2s 7s 9d: a chooses bid 30, b chooses bid 10, a puts 10 into the pot, a is given Js, "
        "a checks, b checks"
    )


def test_a_bid_goes_into_the_main_pot_beside_the_side_pots():
    betting = NO_LIMIT | {"stack": [100, 100, 10]}
    table = dealt(AUCTION, 3, "Kd Kh  Qd Qh  As Ah  2s 7s 9d  Jd  3c 4h", betting=betting)
    take_turns(table, raise_to(10), CALL, CALL, bid(90), bid(20), CALL, raise_to(30), CALL, *[CALL] * 4)
    assert table.won == [-10 - 20 + 30, -10 - 30, 20 + 20]


def test_a_bid_of_everything_leaves_the_bidder_all_in():
    table = take_turns(
        dealt(AUCTION, 2, "As Ah  7d 2c  Ks 9h 4d  3c  5s  Jh Qc", betting=NO_LIMIT), CALL, CALL
    )
    assert table.act(bid(10**6).code) > 0 and table.act(bid(198).code) == 0
    assert table.over and table.won == [200, -200]


def test_a_sealed_choice_leaves_no_trace_in_the_next_seats_view():
    views = [take_turns(dealt(AUCTION, 2, "As Ks"), CALL, CALL, bid(chips)).view() for chips in (0, 50)]
    assert views[0].decision == "bid" and views[0]._data == views[1]._data


def bounty_table(bounties):
    table = dealt(BOUNTY, 2, "As Ks  Qd Qh  2s 7s 9s 3c 4h", betting=NO_LIMIT)
    table.record["variant"]["facts"][0, :2] = bounties
    return take_turns(table, raise_to(20), CALL)


@pytest.mark.parametrize(("bounties", "won"), [((14, 5), 30), ((7, 5), 30), ((5, 12), 20)])
def test_a_winner_who_hits_his_bounty_is_paid_half_as_much_again(bounties, won):
    assert take_turns(bounty_table(bounties), *[CALL] * 6).won == [won, -won]


def test_a_private_fact_reaches_only_its_own_seat():
    tables = [bounty_table((5, other)) for other in (6, 13)]  # neither is hit
    assert tables[0].view().bounty == 5 and tables[0].view()._data == tables[1].view()._data
    results = [take_turns(table, FOLD).result(0) for table in tables]
    assert results[0].bounty == 5 and results[0]._data == results[1]._data


def test_an_entrants_replay_has_only_his_own_private_fact():
    table = take_turns(dealt(BOUNTY, 2, "As Ks"), FOLD)
    transcript, facts = table.game.transcribe(table.record), table.record["variant"]["facts"][0, :2]
    whole, own = (Replay(table._ruleset, transcript, ["a", "b"], seat).as_data() for seat in (None, 0))
    assert [f"bounty {fact}" in whole["frames"][0][2][seat].note for seat, fact in enumerate(facts)] == [
        True,
        True,
    ]
    assert "bounty" in own["frames"][0][2][0].note
    assert not any("bounty" in frame[2][1].note for frame in own["frames"] if 1 in frame[2])
    assert "bounty:" not in json.dumps(own["story"])


def test_the_board_goes_on_until_a_black_card():
    table = take_turns(dealt(RED_RIVER, 2, "As Ac  7d 2d  Ks 9c 4h 3h 5d Jd Qd 8c"), *[CALL] * 12)
    view = table.view()
    assert (len(view.board), view.street, view.board[-1]) == (8, 3, Card("8c"))
    assert take_turns(table, raise_to(4), CALL).won == [-6, 6]  # with a flush, from the seventh card
    assert table.game.narrate(table.record, "ab")[-3].endswith("8c: a bets 4, b calls 4")


def test_quality_knows_that_the_board_will_go_on():
    def quality(game, river):
        return arena.spot(game, "Ah 2h", "call" + "; check" * 5, board=f"Kh 9h 4c 7s {river}").quality

    assert quality(RED_RIVER, "Jc") == pytest.approx(quality("holdem", "Jc"), abs=1e-4)
    assert quality(RED_RIVER, "Jd") > quality("holdem", "Jd") + 10  # another card may bring the flush


def test_a_twist_on_brag_changes_the_cards_the_winner_and_the_quality(twist):
    table = dealt(twist(SWAPS), 2, "As Ah Ad  Ks 3h 2d  5c")
    assert table.view().quality < 1 and table.view().decision == "swap"
    take_turns(table, CALL, bid(1), CALL)
    assert table.view().cards == (Card("3h"), Card("2d"), Card("5c")) and table.view().quality > 99
    assert take_turns(table, CALL).won == [-2, 2]
    assert "Showdown: a has prile, b has high card" in table.game.narrate(table.record, "ab")


@pytest.mark.slow
@pytest.mark.parametrize("game", [*EXAMPLES, SWAPS], ids=["auction", "bounty", "red-river", "brag"])
def test_twists_keep_the_contract(game, twist):
    done = arena_command("check-game", twist(game) if game == SWAPS else game, "--hands", 60)
    assert done.returncode == 0 and "The game passes." in done.stdout, done.stdout


@pytest.mark.parametrize("game", [AUCTION, slow(BOUNTY), slow(RED_RIVER)])
def test_built_in_bots_play_a_twist_and_its_hands_replay(game, play):
    run = play(["caller", "random", "pot-odds"], 120, game, record="all", tables={"seats": 3})
    assert run.rows("faults") == []
    assert {hand.check().status for hand in read_hands(history_file(run.folder))} == {"matched"}


def test_a_state_of_a_twist_can_be_pickled():
    state = take_turns(dealt(AUCTION, 2, "As Ks"), CALL, CALL)
    assert pickle.loads(pickle.dumps(state)).view().decision == "bid"


PEEK = """peek = Private({})
    def deal(self, hand):
        self.peek[0] = hand.cards(1)[0].suit"""


@pytest.mark.slow
def test_a_fact_that_tells_of_hidden_cards_has_to_say_so(twist):
    with pytest.raises(BrokenContract, match=r"`peek` changed .* tells_of_cards=True"):
        check_hidden_cards(new_table(twist(PEEK.format("")), 2)._ruleset, 60)
    check_hidden_cards(new_table(twist(PEEK.format("tells_of_cards=True")), 2)._ruleset, 60)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "promise", "problem"),
    [
        ("ANTE = BET = 1", "ANTE = BET = 1", None, None),
        (
            "    shuffle(table.deck)",
            "    shuffle(table.deck)\n    table.deck.cards[:] = 0",
            "chips and cards are conserved",
            "cards were lost",
        ),
        ("stack_deck(", "print(", "hands replay", "played again"),
    ],
)
def test_a_planted_fault_in_a_whole_game_breaks_its_promise(old, new, promise, problem, write):
    source = (ROOT / "arena/games/kuhn/game.py").read_text().replace('"kuhn"', '"faulty"')
    assert old in source
    ruleset = new_table(str(write("faulty.py", source.replace(old, new))), 2)._ruleset
    if promise is None:
        assert [check(ruleset, 60) for check in PROMISES.values()] == [None] * 4
        return
    with pytest.raises(BrokenContract, match=problem):
        PROMISES[promise](ruleset, 60)


@pytest.mark.slow
def test_chips_from_nowhere_break_the_contract(twist):
    game = twist("def pay(self, hand):\n        hand._table.spot.betting.stacks[0] += 1")
    done = arena_command("check-game", game, "--set", "tables.seats=2")
    assert done.returncode == 1 and "don't add up to nothing" in done.stdout


@pytest.mark.slow
def test_a_hook_that_never_returns_is_reported(twist, monkeypatch):
    monkeypatch.setattr(game_check, "_SECONDS_A_PROMISE", 8)
    game = twist("def pay(self, hand):\n        while hand.random(2) < 2:\n            pass")
    done = arena_command("check-game", game, "--set", "tables.seats=2", "--hands", 1)
    assert done.returncode == 1 and "a loop that never ends" in done.stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "problem"),
    [
        (
            "def pay(self, hand):\n        hand.transfer(0, 1, hand.board[9])",
            r"(?s)`pay`.*line 5.*IndexError",
        ),
        ("def deal(self, hand):\n        hand.give(0, hand.draw())", "that hand is full"),
        (
            "def deal(self, hand):\n        hand.give(0, hand.cards(1)[0])",
            "from hand.draw or hand.take, once",
        ),
        ("def deal(self, hand):\n        hand.take(0, hand.cards(0)[0])", "too few cards"),
        ("def deal(self, hand):\n        while True:\n            hand.draw()", "no card to spare"),
        ("def strength(self, cards, board, usual):\n        return -usual", "a whole number of 0 or more"),
        ("def pay(self, hand):\n        hand.stacks[0] = 5", "line 5: can't compile `pay`: it changes a seq"),
        ("def pay(self, hand):\n        hand.playrs", "a Hand has no 'playrs'. Did you mean 'players'"),
    ],
)
def test_a_mistake_in_a_hook_stops_the_run_and_says_why(body, problem, twist, play):
    with pytest.raises(ArenaError, match=problem):
        play(["caller", "raiser"], 20, twist(body))


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ("extends = 'draw'", "extends holdem or brag, not draw"),
        ("def strenght(self, cards, board, usual): return 0", "no hook calls it. Did you mean 'strength'"),
        ("pot = Public()", "A view already has `pot`"),
        ("a = b = c = d = e = Hidden()", "may have 4 facts"),
        ("def after_choices(self, hand): pass", "never called unless the twist has a `choice`"),
        ("choice = sealed_choice('bid', street=4)", "its choice is on street 4"),
        ("seats = range(3, 5)", "played by 3 to 4, not 2"),
    ],
)
def test_a_twist_that_cannot_work_is_refused(body, problem, twist):
    with pytest.raises(ArenaError, match=problem):
        arena.deal(twist(body), seats=2)


@pytest.mark.slow
def test_an_edited_twist_plays_by_its_new_code(twist):
    for chips in (3, 5):
        game = twist(f"TIP = {chips}\n    def pay(self, hand):\n        hand.transfer(1, 0, self.TIP)")
        assert take_turns(dealt(game, 2, "As Ks"), FOLD).won == [1 + chips, -1 - chips]


@pytest.mark.slow
def test_the_starter_makes_the_twists_choice_and_evolves():
    assert arena_command("new", "mine", "--game", AUCTION).returncode == 0
    assert "from auction import bid" in Path("mine.py").read_text()
    changes = {"evolution.evenings": 2, "tables.hands": 4, "tournament.hands": 2000}
    run = arena.evolve("mine.py", game=AUCTION, set=changes, seed=1, workers=1, progress=False)
    assert run.rows("faults") == [] and run.rows("panel")


@needs_sandbox
@pytest.mark.slow
def test_a_league_plays_a_twist_and_gives_entrants_its_rules(tmp_path, write, monkeypatch):
    (tmp_path / "host").mkdir()
    league = new_league(tmp_path / "club", game=str(shutil.copy(AUCTION, tmp_path / "host")))
    for name, text in {"compiled": BIDDER, "plain": BIDDER.replace("    @compiled\n", "")}.items():
        enter(league, name, text.encode())
    play_league(league, workers=1)
    with league.reading() as transaction:
        assert [row["status"] for row in transaction.rows("SELECT status FROM versions")] == ["good"] * 2
    monkeypatch.chdir(write("entrant/bidder.py", BIDDER).parent)
    with served(league) as (address, _):
        check = ("check", "bidder.py", "--league", address, "--hands", 400)
        asked = arena_command(*check)
        (saved,) = Path().glob("league-rules-*/auction.py")
        assert asked.returncode == 2 and f"add --game {saved}" in asked.stderr
        assert saved.read_text() == Path(AUCTION).read_text()
        done = arena_command(*check, "--game", saved)
        assert "isn't the twist that this league plays" in arena_command(*check, "--game", BOUNTY).stderr
    assert done.returncode == 0 and "No faults." in done.stdout, done.stderr


TIPPING = """from tips import tip
class Mine(Twist):
    name = "mine"
    def pay(self, hand):
        hand.transfer(1, 0, tip())"""


@pytest.mark.slow
def test_a_twist_brings_its_neighbours_and_follows_their_data(twist, write):
    write(
        "tips.py",
        "from pathlib import Path\nTIP = int(Path(__file__).with_name('tip.txt').read_text())\n"
        "def tip(): return TIP",
    )
    game = twist(TIPPING)
    for chips in (3, 5):  # each in a new process, which finds the other's compiled code
        write("tip.txt", str(chips))
        arguments = "--hands", 2, "--set", "record=all", "--out", f"run-{chips}"
        assert arena_process("tournament", "--game", game, "folder", "folder", *arguments).returncode == 0
        assert f"pays folder-1 {chips}" in arena_process("replay", f"run-{chips}").stdout.replace(
            "folder-2", "folder-1"
        )


@needs_sandbox
@pytest.mark.slow
def test_the_sandbox_plays_a_twist_that_needs_its_configs_keys(twist, write, play):
    game = twist(
        "def deal(self, hand):\n        if hand.street == 0:\n            hand.take(0, hand.cards(0)[0])"
    )
    bot = write(
        "bot/mine.py", "import arena\nclass B(arena.Bot):\n    def act(self, view): return arena.CALL"
    )
    run = play([str(bot), "raiser"], 40, game, rules={"hole_cards": 3}, tournament={"sandbox": True})
    assert run.hands and run.rows("faults") == []


@pytest.mark.slow
def test_no_failure_is_lost(twist, write):
    game = twist("def pay(self, hand):\n        hand.transfer(0, 1, -1)")
    arena.deal(str(write("copy/mine.py", Path(game).read_text())))
    with pytest.raises(ArenaError, match="fewer than 0"):
        arena.deal(game).play(FOLD)
    with (
        pytest.raises(ArenaError, match="fewer than 0"),
        closing(arena.vector_env(game, 2, opponents=["folder"])) as env,
    ):
        env.reset(seed=1)
        env.step([1, 1])
    for game in ("brag", "brag", "holdem"):
        failing = twist(f"extends = '{game}'\n    def strength(self, cards, board, usual): return cards[9]")
        with pytest.raises(ArenaError, match="raised an exception"):
            _ = arena.deal(failing).view().quality
    with pytest.raises(ArenaError, match="IndexError"):  # the reason, which the view couldn't give
        arena.deal(failing)


@pytest.mark.slow
def test_leaks_count_a_choice_by_what_was_played(play, write):
    saying = BIDDER.replace("3 + view.bids[0]", "view.pot / 2")
    run = play([str(write("bidder.py", saying)), "caller"], 4000, AUCTION)
    done = arena_command("leaks", run.folder, "--bot", "bidder", "--json")
    assert done.returncode == 0 and "at the bid" not in done.stdout
    run = play([str(write("bidder.py", saying.replace("view.pot / 2", "150"))), "raiser"], 4000, AUCTION)
    assert (
        "chooses more than the pot" in arena_command("leaks", run.folder, "--bot", "bidder", "--json").stdout
    )

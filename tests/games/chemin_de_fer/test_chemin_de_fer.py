import json
from fractions import Fraction

import pytest
from support import ROOT, arena_command, dealt, new_table, take_turns

import arena
from arena import HIT, STAND, ArenaError, bet
from arena.config.document import Document
from arena.games.actions import SAFE
from arena.games.chemin_de_fer.settings import CheminRules
from arena.games.chemin_de_fer.solving import CELLS, enumerate_coups
from arena.games.state import IllegalAction
from arena.learning.chemin_de_fer.learner import learn_banker, read_config
from arena.players.finding import find_bot
from arena.runs.storage.run_folder import scratch_folder

GAME = "chemin-de-fer"
VALUE = Fraction(-679568, 53094899)
STOOD = 10
# The published solution, in the words of the rule books: for each total, what the banker draws against.
DRAWS_AGAINST = {
    **{total: set(range(11)) for total in (0, 1, 2)},
    3: set(range(11)) - {8},
    4: {*range(2, 8), STOOD},
    5: {*range(4, 8), STOOD},
    6: {6, 7},
    7: set(),
}
OPTIMAL = {(total, shown): Fraction(shown in DRAWS_AGAINST[total]) for total, shown in CELLS}
OPTIMAL[6, STOOD] = Fraction(859, 2288)


def coup(cards, **sections):
    """Seat 0 is the player. The cards go to the player, the banker, the player and the banker."""
    return dealt(GAME, 2, cards, **sections)


def built_in(name):
    return find_bot(name, GAME, ROOT).bot()


def learned(workers=1, **config):
    document = Document({"seed": 1, "rules": {"decks": "infinite"}, **config})
    with scratch_folder() as folder:
        return learn_banker(read_config(document), workers, folder)


@pytest.mark.parametrize(
    ("cards", "won"), [("Kc 7d 8c Qd", [1, -1]), ("8c 4d Jc 5d", [-1, 1]), ("9c Ad 9h 7d", [0, 0])]
)
def test_a_natural_ends_the_coup(cards, won):
    table = coup(cards)
    assert (table.seat, table.won) == (None, won)


@pytest.mark.parametrize(
    ("cards", "forced", "barred"), [("Ac Kd 3c Qd", HIT, STAND), ("7c Kd 9c Qd", STAND, HIT)]
)
def test_the_player_has_no_choice_but_on_five(cards, forced, barred):
    table = coup(cards)
    with pytest.raises(IllegalAction):
        take_turns(table, barred)
    table.act(SAFE)
    assert len(table.view().face_up) == (forced == HIT)
    assert list(coup("Ac Kd 4c Qd").view()._choices()) == ["hit", "stand"]


def test_the_banker_sees_the_third_card_and_counts_what_he_has_seen():
    table = take_turns(coup("2c 7d 3c Kd 9h 2h"), HIT)
    view = table.view()
    assert (view.banking, view.total, view.face_up_value) == (True, 7, 9)
    assert view.unseen == (95, 24, 24, 24, 24, 24, 24, 23, 24, 23)
    assert take_turns(table, HIT).won == [-1, 1]
    table.start_hand(1)
    assert table.view().seat == 1 and sum(table.view().unseen) == 312 - 6 - 2


def test_the_banker_names_the_stake_within_the_limits():
    table = coup("Kc 7d 8c Qd", betting={"min_bet": 5, "max_bet": 50})
    view = table.view()
    assert (view.seat, view.decision, view.cards) == (1, "bet", ())
    assert [view.action_from(text) for text in ("20", "I stake 7", "max")] == [bet(20), bet(7), bet(50)]
    assert table.act(bet(80).code) > 0 and table.won == [50, -50]


def test_a_shoe_is_dealt_to_its_end_and_then_shuffled():
    table, lefts = new_table(GAME, 2, rules={"decks": 3, "penetration": 1}, betting={"max_bet": 2}), []
    for number in range(400):
        table.start_hand(number)
        lefts.append(sum(table.view().unseen))
        assert lefts[-1] == 156 - table.record["deck"]["dealt"] and min(table.view().unseen) >= 0
        while table.seat is not None:
            table.act(HIT.code if table.view().can_hit else SAFE)
    assert min(lefts) == 6 and lefts.count(156) > 10


def test_the_exact_solution_with_replacement():
    payoffs = enumerate_coups(CheminRules(decks="infinite"))
    assert payoffs.solve() == (VALUE, Fraction(9, 11), OPTIMAL)
    known = [payoffs.value(habit, payoffs.best_reply(habit)) for habit in (Fraction(0), Fraction(1))]
    assert [round(float(100 * value), 4) for value in known] == [-1.5368, -1.3677]


@pytest.mark.parametrize(("decks", "percent"), [(6, -1.2916), (8, -1.2886)])
def test_the_exact_value_from_a_full_shoe(decks, percent):
    assert round(float(100 * enumerate_coups(CheminRules(decks=decks)).solve().value), 4) == percent


def test_the_optimal_bot_holds_the_solution():
    bot = built_in("optimal")
    chances = {(total, shown): min(max(bot.stands_from[shown] - total, 0), 1) for total, shown in CELLS}
    assert chances == pytest.approx({cell: float(chance) for cell, chance in OPTIMAL.items()})
    assert bot.draws_on_five == 9 / 11


@pytest.mark.slow
def test_the_preset_plays_to_the_exact_value(tmp_path):
    run = arena.tournament(GAME, set={"tournament.hands": 10_000_000}, workers=1, out=tmp_path / "run")
    players = [row for row in run.rows("roles") if row["role"] == "player"]
    error = 95.3 / 10_000_000**0.5  # a coup is a tie about 9 times in 100
    assert sum(row["coups"] for row in players) == 10_000_000
    assert sum(row["edge"] for row in players) / 2 == pytest.approx(100 * VALUE, abs=3 * error)
    assert players[0]["high"] - players[0]["edge"] == pytest.approx(1.96 * error * 2**0.5, rel=0.05)


def counters_view(cards, shoe, *actions):
    table = new_table(GAME, 2, rules={"decks": 8}, betting={"max_bet": 10})
    table.game.restore(table.record, {"cards": cards, "shoe": shoe})
    table.start_hand(0)
    return take_turns(table, *actions).view()


def test_the_counter_agrees_with_the_solution_in_a_neutral_shoe():
    names, shoe, counter = "KA23456789", [4 * 10**6, *[10**6] * 9], built_in("counter")
    assert counter.act(counters_view("", shoe)) == bet(10)
    for total, shown in set(CELLS) - {(6, STOOD)}:
        first, call, third = ("6", STAND, "") if shown == STOOD else ("Q", HIT, f"{names[shown]}h")
        view = counters_view(f"{first}c {names[total]}d Jc Jd {third}", shoe, bet(1), call)
        assert counter.act(view) == (HIT if OPTIMAL[total, shown] else STAND), (total, shown)


def test_the_counter_departs_from_it_when_the_shoe_does():
    counter = built_in("counter")
    rich_in_twos = counters_view("7c 7d Kc Kd", [2, 0, 60, 0, 0, 0, 0, 9, 0, 0], bet(1), STAND)
    assert counter.act(rich_in_twos) == HIT
    only_tens = counters_view("", [50, *[0] * 9])  # every coup is a tie
    assert counter.act(only_tens) == bet(1)


@pytest.mark.slow
def test_the_learned_table_is_optimal_but_for_near_ties():
    cells = learned(learning={"hands": 6_000_000}).cells
    near_ties = {cell for cell in CELLS if cells[cell]["near_tie"]}
    assert (6, STOOD) in near_ties and len(near_ties) <= 6
    assert all(cells[cell]["draws"] == OPTIMAL[cell] for cell in set(CELLS) - near_ties)


@pytest.mark.parametrize(("habit", "draws_on_six"), [(0, False), (1, True)])
def test_the_learner_answers_the_players_habit(habit, draws_on_six):
    cell = learned(learning={"hands": 500_000, "draws_on_five": habit}).cells[6, STOOD]
    assert (cell["draws"], cell["near_tie"]) == (draws_on_six, False)


def test_learning_from_a_shoe_is_the_same_with_any_number_of_workers():
    config = {"rules": {"decks": 6}, "learning": {"hands": 600_001}}
    assert learned(1, **config).cells == learned(2, **config).cells


def test_a_learned_table_is_saved_and_plays_as_a_bot(tmp_path, play):
    command = ("learn", GAME, "--hands", "200,000", "--seed", 1, "--workers", 1, "--out", tmp_path / "table")
    result = json.loads(arena_command(*command, "--json").stdout)
    assert result["banker_edge"] <= result["best_banker_edge"] == pytest.approx(-100 * VALUE)
    draws = find_bot(result["bot"], GAME, tmp_path).settings["draws"]
    assert [bool(draws[total][shown]) for total, shown in CELLS] == [row["draws"] for row in result["cells"]]
    assert play([result["bot"], "optimal"], 2000, GAME).rows("faults") == []
    again = arena_command(*command)
    assert again.returncode == 2 and "isn't empty" in again.stderr


def test_the_odds_command_gives_the_value():
    assert json.loads(arena_command("odds", GAME, "--json").stdout)["player_value_fraction"] == str(VALUE)


@pytest.mark.parametrize(
    ("sections", "message"),
    [
        ({"rules": {"decks": 2}}, "rules.decks: should be 3 to 8"),
        ({"rules": {"decks": "infinite"}, "shuffling": {"riffles": 3}}, "needs a shoe"),
        ({"betting": {"min_bet": 5, "max_bet": 2}}, "betting.max_bet: is below"),
    ],
)
def test_settings_that_make_no_game_are_refused(sections, message, play):
    with pytest.raises(ArenaError, match=message):
        play(["optimal", "optimal"], game=GAME, **sections)
    with pytest.raises(ArenaError, match=message):
        learned(**sections)

"""`arena.deal`, State, `view.key` and `view.imagine`, in every game."""

import copy
import pickle
import random
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path
from textwrap import dedent

import numpy as np
import pytest
from scipy.stats import chi2_contingency, chisquare
from support import TESTS, dealt, every_table, new_table, samples_for, slow, take_turns

import arena
from arena import CALL, DOUBLE, FOLD, HIT, RAISE, SPLIT, STAND, ArenaError, bet, raise_to
from arena.cards.deck import stack_deck
from arena.cards.notation import parse_cards
from arena.games.actions import Action
from arena.games.registry import find_game, game_names

RELEASED_GAME = str(TESTS / "fixtures" / "released-games" / "kuhn_0_1.py")
UNLIKELY = 1e-4


def record_of(state):
    return state._ruleset.record_of(state._table)


def played_out(state, seed):
    rng = random.Random(seed)
    while not state.over:
        state.play(rng.choice(state.legal_actions))
    return state.winnings


def decisions_in(game, settings, hands, seed=0):
    """A table at each decision of a random sitting, whose later hands have worn shoes and uneven stacks."""
    rng, table = random.Random(seed), new_table(game, seed=seed, **settings)
    for hand in range(hands):
        if not table.start_hand(hand):
            table = new_table(game, seed=f"{seed}-{hand}", **settings)
            table.start_hand(0)
        while not table.over:
            yield table
            table.play(rng.choice(table.legal_actions))


@every_table
def test_legal_actions_are_the_views_open_ones(game, settings):
    for table in decisions_in(game, settings, 20):
        view = table.view()
        numbered = map(view.action_at, np.flatnonzero(view.observation()["action_mask"]))
        assert table.legal_actions == tuple(dict.fromkeys(numbered))


@every_table
def test_copies_and_pickles_play_on_alike_and_apart(game, settings):
    for seed in range(5):
        state = arena.deal(game, seed, **settings)
        if not state.over:
            state.play(state.legal_actions[-1])
        before = bytes(state._table)
        twins = state.copy(), copy.copy(state), copy.deepcopy(state), pickle.loads(pickle.dumps(state))
        endings = {played_out(twin, seed) for twin in twins}
        assert bytes(state._table) == before
        assert endings == {played_out(state, seed)}
        assert state.seat is None and state.legal_actions == ()
        assert state.winnings == state.result(0).winnings


@pytest.mark.slow
def test_states_and_views_unpickle_in_another_process(tmp_path):
    """Brag's and draw's tables hold addresses, and a user's game has to be found again."""
    states = [arena.deal(game, 3, **samples_for(game)["tables"][0]) for game in ("brag", "draw")]
    states.append(arena.deal(RELEASED_GAME, 3))
    (tmp_path / "states").write_bytes(pickle.dumps((states, states[0].view())))
    code = """if True:
        import pickle
        states, view = pickle.load(open("states", "rb"))
        for state in [*states, view.imagine(1)]:
            while not state.over:
                str(state.view()), state.play(state.legal_actions[1])
            print(state.winnings)
    """
    expected = ""
    for state in [*states, states[0].view().imagine(1)]:
        while not state.over:
            state.play(state.legal_actions[1])
        expected += f"{state.winnings}\n"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout == expected, done.stderr


@every_table
def test_an_imagined_hand_fits_its_view_and_the_deck(game, settings):
    for number, table in enumerate(decisions_in(game, settings, 60)):
        view, real = table.view(), table.record
        imagined = view.imagine(number)
        record, knowledge = record_of(imagined), table.game.knowledge
        assert repr(imagined.view()) == repr(view) and imagined.view().key == view.key
        assert imagined.legal_actions == table.legal_actions
        seen, truly_seen = knowledge(record, view.seat), knowledge(real, view.seat)
        assert (set(seen.cards), seen.facts) == (set(truly_seen.cards), truly_seen.facts)
        deck = record["deck"]
        assert Counter(deck["cards"][: deck["size"]].tolist()) == Counter(
            deck["pack"][: deck["size"]].tolist()
        )
        if getattr(view, "cards", ()):
            with_replacement = "replacement" in record.dtype.names and record["replacement"]
            assert with_replacement or deck["dealt"] == real["deck"]["dealt"]
        assert bytes(view.imagine(number)._table) == bytes(imagined._table)
        assert sum(played_out(imagined, number)) == 0 or table.game.against_house


@pytest.mark.slow
@every_table
def test_imagined_hands_pay_what_real_ones_do(game, settings):
    """After random play, the real hand is just one more draw from those that fit the view."""
    settings = {
        key: value for key, value in settings.items() if key != "shuffling" or "stacking" in str(settings)
    }
    gaps, last_hand, rng = [], None, random.Random(0)
    for number, table in enumerate(decisions_in(game, settings, 3000)):
        hand = table.common["hand"], table.record["deck"]["shuffles"]
        if hand != last_hand and rng.random() < 0.4:  # one a hand, so that they are independent
            last_hand, view = hand, table.view()
            real, imagined = (
                np.array(played_out(each, number)) for each in (table.copy(), view.imagine(number))
            )
            gaps.append([*(real - imagined), *(abs(real) - abs(imagined))])
    means, errors = np.mean(gaps, axis=0), np.std(gaps, axis=0) / np.sqrt(len(gaps))
    assert len(gaps) > 500 and (abs(means) <= 4.5 * errors).all()


def test_every_unseen_card_is_as_likely_in_each_place():
    view = arena.spot("holdem", "As Ks", "call; check", board="2c 7d Th")
    opposing, turns = Counter(), Counter()
    for seed in range(5000):
        state = view.imagine(seed)
        state.play(CALL), state.play(CALL)
        opposing.update(record_of(state)["holes"][1 - view.seat].tolist())
        turns[state.view().board[3]] += 1
    for counts in opposing, turns:
        assert set(counts) == set(range(52)) - set(parse_cards("As Ks 2c 7d Th"))
        assert chisquare(list(counts.values())).pvalue > UNLIKELY


def test_the_deals_own_seed_does_not_imagine_the_real_cards():
    """At pontoon's first bet, the shuffle is still to come."""
    for seed in range(5):
        real = arena.deal("pontoon", seed, betting={"max_bet": 5})
        imagined = real.view().imagine(seed)
        assert played_out(real, 0) and played_out(imagined, 0)
        assert record_of(real)["players"].tobytes() != record_of(imagined)["players"].tobytes()


def test_an_imagined_hole_card_is_no_natural_once_the_dealer_has_peeked():
    def dealer_values(view):
        endings = (view.imagine(seed) for seed in range(300))
        return {view.value_of(arena.Card(record_of(state)["hole"])) for state in endings}

    table = take_turns(dealt("blackjack", 1, "9c As 7d 5h"), bet(10))
    assert dealer_values(table.view()) == set(range(2, 12))
    assert dealer_values(take_turns(table, arena.DECLINE).view()) == set(range(2, 12)) - {10}


def test_an_imagined_blackjack_round_keeps_its_splits_and_doubles():
    table = dealt("blackjack", 2, "8c Tc 6s 8d 9c Th 3h Kd 2d 4s")
    take_turns(table, bet(10), bet(20), SPLIT, DOUBLE, HIT, STAND)
    imagined = table.view().imagine(1)
    assert record_of(imagined)["boxes"].tobytes() == table.record["boxes"].tobytes()


def test_imagined_pontoon_hands_are_those_that_random_deals_would_give():
    """Seat 0 has hit once and stood, and seat 1 has bust on one card. The twin deals until that happens."""

    def totals(state):
        return record_of(state)["players"]["hands"]["hard"][:2, 0].tolist()

    def deals_that_fit(seed):
        rng, rest = random.Random(seed), sorted(set(range(52)) - set(own))
        while True:
            table, cards = new_table("pontoon", 3), rng.sample(rest, 6)
            stack_deck(table.record["deck"], [*cards[:2], own[0], *cards[2:4], own[1], *cards[4:]])
            table.start_hand(0)
            if (
                all(table.seat == seat and not table.act(action.code) for seat, action in turns)
                and table.seat == 2
            ):
                yield table

    own, turns = parse_cards("9c 5d"), [(0, HIT), (0, STAND), (1, HIT)]
    real = [table for table, _ in zip(deals_that_fit(1), range(1000), strict=False)]
    samples = [[totals(each) for each in hands] for hands in (real, map(real[0].view().imagine, range(1000)))]
    for seat, edges in enumerate([[0, 12, 15, 18, 20, 22], [22, 23, 24, 25, 27, 31]]):
        counts = [np.histogram(np.array(sample)[:, seat], edges)[0] for sample in samples]
        assert np.sum(counts) == 2000 and chi2_contingency(counts).pvalue > UNLIKELY


@every_table
def test_keys_are_equal_just_where_the_seat_has_seen_the_same(game, settings):
    """Two hands under one seed share their first decision, and part when an action or a card differs."""
    views = defaultdict(set)
    for seed in range(8):
        for play in range(8):
            state, rng = arena.deal(game, seed, **settings), random.Random(play)
            while not state.over:
                view = state.view()
                views[view.key].add(as_seen(view))
                state.play(rng.choice(state.legal_actions))
    assert all(len(seen) == 1 for seen in views.values())
    # These views show less than their seats have watched: which hand was doubled, or who was insured.
    assert len(set().union(*views.values())) == len(views) or game in ("blackjack", "pontoon")


def as_seen(view):
    def shown(name):
        value = getattr(view, name)
        return sorted(value) if name == "cards" else value

    return repr([shown(name) for name in view._attributes() if name != "records"])


@pytest.mark.parametrize(("game", "spots"), [("kuhn", 12), ("leduc", 936), ("pennies", 2)])
def test_keys_from_one_hand_serve_in_a_tournament_where_the_button_moves(game, spots, play):
    def keys_under(state):
        if not state.over:
            yield state.view().key
            for action in state.legal_actions:
                (child := state.copy()).play(action)
                yield from keys_under(child)

    known = {key for seed in range(1500 if spots > 100 else 50) for key in keys_under(arena.deal(game, seed))}

    class Searcher(arena.Bot):
        def act(self, view):
            assert view.key in known
            return random.choice(view.imagine(0).legal_actions)

    assert len(known) == spots
    assert play([Searcher, Searcher], 400, game).rows("faults") == []


SEARCHER = """
    import pickle

    from arena import Bot

    class Searcher(Bot):
        def act(self, view):
            state = pickle.loads(pickle.dumps(view)).imagine(int(self.random() * 1000))
            assert state.view().key == view.key
            first = state.legal_actions[-1]
            while not state.over:
                state.play(state.legal_actions[0])
            return first
"""


@pytest.mark.parametrize(
    ("game", "sections"),
    [
        ("leduc", {}),
        slow("holdem", {"betting": {"structure": "no-limit"}}),
        slow("brag", {"rules": {"wild": [2]}}),
        slow("draw", {"rules": {"jokers": 1}}),
        slow("blackjack", {}),
    ],
)
@pytest.mark.slow
def test_a_bot_imagines_the_same_in_the_sandbox(game, sections, play, write):
    pool = [{"bot": str(write("searcher.py", SEARCHER)), "count": 2}]
    plain, confined = (
        play(pool, 120, game, {"sandbox": sandbox}, **sections) for sandbox in (False, {"decision_ms": 1000})
    )
    assert plain.rows("faults") == confined.rows("faults") == []
    assert [row["mean"] for row in plain.rows("leaderboard")] == [
        row["mean"] for row in confined.rows("leaderboard")
    ]


def test_a_holdem_key_ignores_the_order_of_cards_dealt_together_and_where_the_button_is():
    def key(cards, board, actions="call; check; check; check"):
        return arena.spot("holdem", cards, actions, board=board).key

    assert key("As Kd", "2c 7d Th 9s") == key("Kd As", "Th 2c 7d 9s") != key("As Kd", "2c 7d 9s Th")
    table = dealt("holdem", 3, "2c 3c 4c 5c 6c 7c")
    first = take_turns(table, RAISE).view()
    take_turns(table, FOLD, FOLD).start_hand(1)
    second = take_turns(table, RAISE).view()
    assert first.seat != second.seat and first.key == second.key


@pytest.mark.parametrize("game", [name for name in game_names() if find_game(name).deals_in_private])
def test_other_cards_put_into_a_view_are_as_if_dealt(game):
    view = arena.spot(game, actions="call")
    for seed in range(20):
        cards = arena.deal(game, seed).view().cards
        swapped = view._ruleset.imagine(view, seed, cards).view()
        assert repr(swapped) == repr(arena.spot(game, " ".join(map(repr, cards)), "call"))


def test_cards_that_are_in_use_cannot_be_put():
    view = arena.spot("holdem", "As Ks", "call; check", board="2c 7d Th")
    with pytest.raises(ArenaError, match="No deal fits this view with 2c 3c"):
        view._ruleset.imagine(view, 0, parse_cards("2c 3c"))


def test_any_size_of_raise_is_taken_and_fitted_as_in_a_tournament():
    state = arena.deal("holdem", 1, betting={"structure": "no-limit"}, tables={"seats": 3})
    assert state.legal_actions == (FOLD, CALL, RAISE, raise_to(4), raise_to(7), raise_to(200))
    state.play(raise_to(13))
    state.play(raise_to(14))
    assert [move.total for move in state.view().actions] == [13, 24]
    assert state.winnings == (0, 0, 0) and state.view().records[2].decisions == 1


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda state: state.play("call"), "'call' is not an action"),
        (lambda state: state.play(HIT), r"HIT isn't allowed here. The legal actions are \(FOLD, CALL, RAISE"),
        (lambda state: state.result(0), "no result yet"),
        (lambda state: (state.play(FOLD), state.play(FOLD)), "The hand is over"),
        (lambda state: (state.play(FOLD), state.view()), "The hand is over"),
        (lambda state: (state.play(FOLD), state.result(2)), "The seats are 0 to 1"),
        (lambda state: arena.deal("kuhn", seats=3), "kuhn is played by 2, not 3"),
        (lambda state: (state.play(FOLD), state.result(1.0)), "The seats are 0 to 1"),
        (lambda state: state.play(Action(2**64 + FOLD.code)), "isn't allowed here"),
        (lambda state: arena.deal("holdem", seats=0), "holdem is played by 2 to"),
        (lambda state: arena.deal("holdem", seats=3, tables={"seats": 4}), "as `seats` or in `tables`"),
        (lambda state: arena.deal("holdem", beting={}), "Did you mean 'betting'"),
        (lambda state: arena.deal("holdem", tables={"hands": 5}), "tables: hands: unknown key"),
    ],
)
def test_a_mistake_is_named(mistake, message):
    with pytest.raises(ArenaError, match=message):
        mistake(arena.deal("kuhn", 1))


def test_without_a_seed_each_deal_is_another():
    assert len({arena.deal("holdem").view().cards for _ in range(10)}) > 1


def test_a_game_written_for_the_first_release_still_plays(play):
    class Eager(arena.Bot):
        def act(self, view):
            return view.action_from("bet" if view.can_raise else "call")

    run = play([Eager, Eager], 200, RELEASED_GAME, record="all")
    assert run.hands == 200 and run.rows("faults") == []
    state = arena.deal(RELEASED_GAME, 1)
    assert state.legal_actions == (FOLD, CALL, RAISE)
    assert state.view().key == arena.spot(RELEASED_GAME, repr(state.view().cards[0])).key
    with pytest.raises(ArenaError, match="has no `redeal` rule"):
        state.view().imagine(1)


CALLER = """
    from arena import *

    class Calls(Bot):
        def act(self, view):
            return CALL
"""


def released_game_with(write, section, set_table="pass"):
    source = Path(RELEASED_GAME).read_text(encoding="utf-8")
    settings = (
        f"from pydantic import Field, computed_field\n\n{dedent(section)}\nclass KuhnSettings(Section):\n"
    )
    source = source.replace("class KuhnSettings(Section):\n", settings + "    stakes: Stakes = Stakes()\n")
    filling = 'fill_deck(table["deck"], PACK)'
    return str(write("mine.py", source.replace(filling, f"{filling}; {set_table}")))


def test_a_released_game_may_change_its_own_settings(play, write):
    section = "class Stakes(Section):\n    antes: list[int] = [2, 1]\n"
    game = released_game_with(write, section, "settings.stakes.antes.sort()")
    assert play([{"bot": str(write("calls.py", CALLER)), "count": 2}], 40, game).hands == 40


@pytest.mark.slow
def test_a_sandboxed_bot_may_lie_beside_a_users_game(play, write):
    game = str(write("mine.py", Path(RELEASED_GAME).read_text(encoding="utf-8")))
    pool = [{"bot": str(write("calls.py", CALLER)), "count": 2}]
    run = play(pool, 40, game, {"sandbox": {"decision_ms": 1000}})
    assert run.hands == 40 and run.rows("faults") == []


def test_a_view_pickles_under_settings_with_aliases_and_computed_fields(write):
    section = """
        class Stakes(Section):
            most: int = Field(2, alias="at-most")

            @computed_field
            def double(self) -> int:
                return 2 * self.most
    """
    view = arena.deal(released_game_with(write, section), 1, stakes={"at-most": 5}).view()
    assert pickle.loads(pickle.dumps(view))._ruleset.settings.stakes.most == 5


@pytest.mark.parametrize("edited", ["mine.py", "house.py"])
def test_what_was_pickled_under_a_game_since_edited_is_refused(write, edited):
    write("house.py", "LIMIT = 1\n")
    game = str(write("mine.py", Path(RELEASED_GAME).read_text(encoding="utf-8") + "import house\n"))
    state = arena.deal(game, 1)
    pickles = list(map(pickle.dumps, (state, state.view(), arena.pettingzoo_env(game))))
    original = Path(edited).read_bytes()
    Path(edited).write_bytes(original + b"LIMIT = 2\n")
    for each in pickles:
        with pytest.raises(ArenaError, match=r"mine\.py.* edited since this was pickled"):
            pickle.loads(each)
    Path(edited).write_bytes(original)
    assert pickle.loads(pickles[0]).view().key == state.view().key


@pytest.mark.slow
def test_an_environment_of_a_users_game_unpickles_in_another_process_until_it_is_edited(write):
    game = write("mine.py", Path(RELEASED_GAME).read_text(encoding="utf-8"))
    Path("env").write_bytes(pickle.dumps(arena.pettingzoo_env(str(game))))
    code = """if True:
        import pickle
        print(pickle.load(open("env", "rb")).agents)
        print("LIMIT = 2", file=open("mine.py", "a"), flush=True)
        pickle.load(open("env", "rb"))
    """
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "player_0" in done.stdout and "edited since this was pickled" in done.stderr, done.stderr

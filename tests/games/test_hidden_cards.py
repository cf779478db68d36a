"""No view or result depends on what its seat may not know, as each game declares that in `knowledge`.

A hand is played beside a twin in which all of that differs. A sandboxed bot is sent a view whole, so even
the bytes that it doesn't print must be the same in both.
"""

import random
from collections import Counter
from pathlib import Path

import pytest
from support import every_table, new_table, samples_for

import arena.games.kuhn.game as kuhn
from arena.cards.deck import stack_deck
from arena.games.actions import ILLEGAL
from arena.games.registry import game_names
from arena.report.replays import Replay

LEAST_COMPARED = 20
MOST_HANDS = 600


def view_of(table, seat):
    return table.view()._data


def result_of(table, seat):
    return table.copy().result(seat)._data  # a copy, so that no other seat's result has been shown first


def hand_dealt(game, settings, pack, seed):
    table = new_table(game, seed=seed, **settings)
    stack_deck(table.record["deck"], pack)
    table.start_hand(0)
    return table


def twin_of(table, settings, pack, turns, seat, rng):
    """With another seed, the unknown cards moved, and other secret actions. None if the seat could tell."""
    game = table.game
    known = game.knowledge(table.record, seat)
    dealt, staying = table.record["deck"]["dealt"], set(known.cards)
    moved = [place for place, card in enumerate(pack) if card not in staying or place >= dealt]
    twin_pack = list(pack)
    for place, source in zip(moved, rng.sample(moved, len(moved)), strict=True):
        twin_pack[place] = pack[source]
    twin = hand_dealt(game.name, settings, twin_pack, seed=rng.getrandbits(32))
    for mover, action in turns:
        alike = next((list(group) for group in game.secret_actions if action in group), [action])
        tried = [action] if mover == seat else rng.sample(alike, len(alike))
        if twin.seat != mover or all(twin.act(each.code) == ILLEGAL for each in tried):
            return None
    return twin if twin.seat == table.seat and game.knowledge(twin.record, seat) == known else None


def compare_with_twins(game, settings, view=view_of, result=result_of):
    rng, compared = random.Random(2), Counter(view=0, result=0)
    deck = new_table(game, **settings).record["deck"]

    def compare(kind, shown, seat):
        if twin := twin_of(table, settings, pack, turns, seat, rng):
            assert shown(twin, seat) == shown(table, seat), f"a {kind} leaks"
            compared[kind] += 1

    for _ in range(MOST_HANDS):
        pack = rng.sample(deck["pack"][: deck["size"]].tolist(), deck["size"])
        table, turns = hand_dealt(game, settings, pack, seed=0), []
        while not table.over:
            if len(turns) < 30:
                compare("view", view, table.seat)
            turns.append((table.seat, rng.choice(table.legal_actions)))
            table.play(turns[-1][1])
        for seat in range(table.seats):
            compare("result", result, seat)
        if min(compared.values()) >= LEAST_COMPARED:
            return
    pytest.fail(f"too few twins could be compared: {compared}")


@every_table
def test_views_and_results_stay_the_same_when_what_is_hidden_changes(game, settings):
    compare_with_twins(game, settings)


def replay_seen_by(table, seat):
    transcript, names = table.game.transcribe(table.record), list("abcdefghijklmnopq"[: table.seats])
    return Replay(table._ruleset, transcript, names, seat).as_data()


@pytest.mark.parametrize("game", game_names())
def test_an_entrants_replay_stays_the_same_when_what_is_hidden_changes(game):
    compare_with_twins(game, samples_for(game)["tables"][0], result=replay_seen_by)


def test_a_replay_with_every_card_face_up_is_caught():
    with pytest.raises(AssertionError, match="a result leaks"):
        compare_with_twins("holdem", {"seats": 2}, result=lambda table, seat: replay_seen_by(table, None))


def next_card(table, seat):
    return table["deck"]["cards"][table["deck"]["dealt"] % table["deck"]["size"]]


def neighbours(field):
    return lambda table, seat: table[field][(seat + 1) % 2].flat[0]


def pontoon_neighbour(table, seat):
    return table["players"][(seat + 1) % 2]["hands"][0]["cards"][0]


SECRETS = {  # what could leak into a view, and what is still a secret in a result
    "blackjack": (lambda table, seat: table["hole"], next_card),
    "brag": (neighbours("holes"), neighbours("holes")),
    "chemin-de-fer": (lambda table, seat: table["held"][1 - seat]["cards"][0], next_card),
    "draw": (neighbours("discarded"), neighbours("dealt_hands")),
    "duel": (lambda table, seat: table["held"][1 - seat]["cards"][0], next_card),
    "holdem": (neighbours("holes"), neighbours("holes")),
    "kuhn": (neighbours("hands"), neighbours("hands")),
    "leduc": (neighbours("holes"), neighbours("holes")),
    "pennies": (lambda table, seat: table["hidden_pick"], lambda table, seat: table["deck"]["key"][0] % 256),
    "pontoon": (pontoon_neighbour, pontoon_neighbour),
}


@pytest.mark.parametrize("kind", ["view", "result"])
@pytest.mark.parametrize("game", game_names())
def test_a_planted_leak_is_caught(game, kind):
    secret, honest = SECRETS[game][kind == "result"], {"view": view_of, "result": result_of}[kind]

    def leaking(table, seat):
        leaky = table.copy()
        leaky.common["hands"] = secret(table.record, seat)
        return honest(leaky, seat)

    with pytest.raises(AssertionError, match=f"a {kind} leaks"):
        compare_with_twins(game, samples_for(game)["tables"][0], **{kind: leaking})


def test_a_view_that_shows_the_opponents_card_as_a_card_is_caught(write):
    source = Path(kuhn.__file__).read_text(encoding="utf-8").replace('"kuhn"', '"leaky-kuhn"')
    source = source.replace('("cards", "i8", 1)', '("cards", "i8", 2)').replace(
        "table.spot.seat, table.spot.cards[0] =",
        "table.spot.cards[1] = table.hands[1 - seat]\n    table.spot.seat, table.spot.cards[0] =",
    )
    with pytest.raises(AssertionError, match="a view leaks"):
        compare_with_twins(str(write("leaky.py", source)), {"seats": 2})

"""No view or result depends on what its seat may not know, as each game declares that in `knowledge`."""

from pathlib import Path

import pytest
from support import every_table, new_table, samples_for

import arena.games.kuhn.game as kuhn
from arena.authoring.contract import BrokenContract
from arena.authoring.hidden_cards import check_hidden_cards, result_of, view_of
from arena.games.registry import game_names
from arena.report.replays import Replay


def compare_with_twins(game, settings, **shown):
    check_hidden_cards(new_table(game, **settings)._ruleset, 0, **shown)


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
    with pytest.raises(BrokenContract, match="a result leaks"):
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

    with pytest.raises(BrokenContract, match=f"a {kind} leaks"):
        compare_with_twins(game, samples_for(game)["tables"][0], **{kind: leaking})


def test_a_view_that_shows_the_opponents_card_as_a_card_is_caught(write):
    source = Path(kuhn.__file__).read_text(encoding="utf-8").replace('"kuhn"', '"leaky-kuhn"')
    source = source.replace('("cards", "i8", 1)', '("cards", "i8", 2)').replace(
        "table.spot.seat, table.spot.cards[0] =",
        "table.spot.cards[1] = table.hands[1 - seat]\n    table.spot.seat, table.spot.cards[0] =",
    )
    with pytest.raises(BrokenContract, match="a view leaks"):
        compare_with_twins(str(write("leaky.py", source)), {"seats": 2})

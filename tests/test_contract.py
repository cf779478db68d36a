"""What holds for every game under every sample setting, and for every built-in bot."""

import os
import random
from collections import Counter

import pytest
from support import ROOT, TESTS, as_plain_python, new_table, recorded_text, samples_for

from arena.cards.deck import stack_deck
from arena.games.actions import ACCEPTED, ILLEGAL, KIND_BITS, SAFE, known_kinds
from arena.games.registry import find_game, game_names
from arena.locations import BUILT_IN_BOTS
from arena.players.finding import built_in_files, find_bot
from arena.report.replays import cards_in
from arena.storage.history_reader import history_file, read_hands

MAX_ACTIONS = 2000
FACE_UP_GAMES = {"blackjack", "pontoon"}
every_table = pytest.mark.parametrize(
    ("game", "settings"),
    [
        pytest.param(game, settings, id=f"{game}-{number}")
        for game in game_names()
        for number, settings in enumerate(samples_for(game)["tables"])
    ],
)


def play_random_action(table, rng):
    """Tries any game's actions until the rules take one, and returns its code."""
    for _ in range(200):
        kind, takes_amount = rng.choice(known_kinds())
        code = kind | (rng.randrange(rng.choice([8, 40, 400])) if takes_amount else 0) << KIND_BITS
        before = table.view()._data
        if table.act(code) != ILLEGAL:
            return code
        assert table.view()._data == before, "an illegal action changed the table"
    assert table.act(SAFE) != ILLEGAL
    return SAFE


def config_from(settings):
    return {
        "tables": {"seats": settings["seats"]},
        **{key: settings[key] for key in settings if key != "seats"},
    }


@every_table
def test_hands_end_and_conserve_chips_and_cards(game, settings):
    rng = random.Random(1)
    for seed in range(10):
        table = new_table(game, seed=seed, **settings)
        deck = table.record["deck"]
        for hand in range(30):
            if not table.start_hand(hand):
                break
            for _ in range(MAX_ACTIONS):
                if table.to_act is None:
                    break
                assert table.view().seat == table.to_act
                play_random_action(table, rng)
            assert table.to_act is None, "the hand never ended"
            assert table.game.against_house or sum(table.won) == 0
            assert Counter(deck["cards"][: deck["size"]].tolist()) == Counter(
                deck["pack"][: deck["size"]].tolist()
            )
            assert 0 <= deck["dealt"] <= deck["size"]
            parts = table.game.parts_of_a_chip  # a view shows the user's units
            shown = [table.result(seat).won for seat in range(table.seats)]
            assert shown == [won / parts for won in table.won]


@every_table
def test_the_safe_action_alone_ends_a_hand(game, settings):
    table = new_table(game, **settings)
    table.start_hand(0)
    for _ in range(MAX_ACTIONS):
        if table.to_act is not None:
            assert "seat" in repr(table.view()) and str(table.view())
            assert table.act(SAFE) != ILLEGAL
    assert table.to_act is None


@every_table
def test_every_choice_on_the_menu_is_accepted_and_read_back_from_its_words(game, settings):
    rng, table = random.Random(3), new_table(game, **settings)
    for hand in range(20):
        if not table.start_hand(hand):
            break
        while table.to_act is not None:
            view = table.view()
            words, action = rng.choice(list(view._choices().items()))
            assert words in view._MENU and view.action_from(f"I think I will {words.upper()}.") == action
            assert len(table.game.scene(table.record).places) == table.seats
            assert table.act(action.code) == ACCEPTED
        assert str(table.result(0)) and len(table.game.scene(table.record).places) == table.seats


@pytest.mark.parametrize("game", game_names())
def test_the_starter_bot_plays_without_faults(game, play):
    starter = BUILT_IN_BOTS / game.replace("-", "_") / "_starter.py"
    assert play([starter, starter], 600, game).rows("faults") == []


@every_table
def test_a_view_stays_the_same_when_the_cards_hidden_from_it_change(game, settings):
    rng = random.Random(2)

    def stacked(pack):
        table = new_table(game, **settings)
        stack_deck(table.record["deck"], pack)
        table.start_hand(0)
        return table

    def redealt(pack, view, turns):
        """A table with the unseen cards moved, after the same turns; None if play then went differently."""
        seen = cards_in(view)
        hidden = [card for card in pack if card not in seen]
        rng.shuffle(hidden)
        twin = stacked([card if card in seen else hidden.pop() for card in pack])
        same_course = all(twin.to_act == seat and twin.act(code) != ILLEGAL for seat, code in turns)
        return twin if same_course else None

    deck = new_table(game, **settings).record["deck"]
    compared = 0
    for _ in range(25):
        pack = rng.sample(deck["pack"][: deck["size"]].tolist(), deck["size"])
        table, turns = stacked(pack), []
        while table.to_act is not None and len(turns) < 30:
            view = table.view()
            twin = redealt(pack, view, turns)
            if twin and twin.to_act == table.to_act:
                assert twin.view()._data == view._data
                compared += 1
            turns.append((table.to_act, play_random_action(table, rng)))
        # A result is sent whole to a sandboxed bot, so even the bytes that it doesn't print must not tell.
        # Blackjack and pontoon turn up cards that a result leaves out, so a twin can't keep those in place.
        for seat in range(table.seats if table.to_act is None and game not in FACE_UP_GAMES else 0):
            twin = redealt(pack, result := table.result(seat), turns)
            if (
                twin
                and twin.to_act is None
                and (twin.won, str(twin.result(seat))) == (table.won, str(result))
            ):
                assert twin.result(seat)._data == result._data
    assert compared >= 10


@every_table
def test_built_in_bots_make_no_faults_and_their_hands_replay(game, settings, play):
    run = play(list(built_in_files(game)), 6000, game, record=300, **config_from(settings))
    assert run.rows("faults") == []
    statuses = Counter((checked.status, checked.problem) for checked in map(check, recorded_hands(run)))
    assert list(statuses) == [("matched", "")]


@pytest.mark.parametrize("game", game_names())
def test_built_in_bots_play_the_same_hands_as_plain_python(game, play):
    found = [find_bot(name, game, ROOT) for name in built_in_files(game)]

    def hands_played(convert):
        pool = [
            {"bot": convert(each.bot), "name": each.name, "genes": each.genes, "settings": each.settings}
            for each in found
        ]
        return recorded_text(
            play(pool, 3000, game, record="all", **config_from(samples_for(game)["tables"][0]))
        )

    assert hands_played(as_plain_python) == hands_played(lambda bot: bot)


@pytest.mark.parametrize("game", game_names())
def test_built_in_bots_use_only_the_public_api(game):
    find_game(game)
    for file in {each for path in built_in_files(game).values() for each in path.parent.glob("*.py")}:
        text = file.read_text(encoding="utf-8")
        assert "from arena." not in text and "import arena." not in text and "view._" not in text, file


@pytest.mark.parametrize("game", game_names())
def test_the_playthrough_is_unchanged(game, play):
    """This pins the deals of one seed. After a deliberate change: ARENA_REWRITE_PLAYTHROUGHS=1 pytest"""
    samples = samples_for(game)
    config = config_from(samples["tables"][0])
    config["tables"]["hands"] = 8
    run = play(samples["playthrough"], 800, game, record="all", **config)
    hands = list(recorded_hands(run))[:8]
    text = "\n\n".join("\n".join([f"Hand {hand.label}", *hand.check().narration()]) for hand in hands) + "\n"
    file = TESTS / "playthroughs" / f"{game}.txt"
    if os.environ.get("ARENA_REWRITE_PLAYTHROUGHS"):
        file.write_text(text, encoding="utf-8")
    assert text == file.read_text(encoding="utf-8")


def recorded_hands(run):
    return read_hands(history_file(run.folder))


def check(hand):
    return hand.check()

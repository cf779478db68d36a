"""What every game must do, tried on random play. The built-in games' tests use the same checks."""

import json
import random
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from arena.errors import ArenaError
from arena.games.actions import ACCEPTED, ILLEGAL, KIND_BITS, SAFE, known_kinds
from arena.games.ruleset import Ruleset
from arena.games.stepping import SteppedTable

MAX_ACTIONS = 2000
_HANDS_A_SITTING = 30


class BrokenContract(ArenaError):
    """The game doesn't do what every game must."""


class CannotCheck(ArenaError):
    """Its message is the reason."""


def require(holds: object, problem: str) -> None:
    if not holds:
        raise BrokenContract(problem)


def play_random_action(table: SteppedTable, rng: random.Random) -> int:
    """Tries any game's actions until the rules take one, and returns its code."""
    for _ in range(200):
        kind, takes_amount = rng.choice(known_kinds())
        code = kind | (rng.randrange(rng.choice([8, 40, 400])) if takes_amount else 0) << KIND_BITS
        before = bytes(table._table)
        if table.act(code) != ILLEGAL:
            return code
        require(bytes(table._table) == before, "an illegal action changed the table")
    _play_safe(table, rng)
    return SAFE


def _play_safe(table: SteppedTable, rng: random.Random) -> None:
    require("seat" in repr(table.view()) and str(table.view()), "a view can't be put into words")
    require(table.act(SAFE) != ILLEGAL, "the safe action, which is played after a fault, was refused")


def _play_from_menu(table: SteppedTable, rng: random.Random) -> None:
    view = table.view()
    words, action = rng.choice(list(view._choices().items()))
    is_read = words in view._MENU and view.action_from(f"Final answer: {words.upper()}.") == action
    require(is_read, f"the menu's {words!r} isn't read back as {action}")
    require(len(table.game.scene(table.record).places) == table.seats, "a scene lacks a place for each seat")
    require(table.act(action.code) == ACCEPTED, f"the menu's {words!r} wasn't accepted as it is")


def _played_hands(
    ruleset: Ruleset, hands: int, play: Callable[[SteppedTable, random.Random], object]
) -> Iterator[SteppedTable]:
    """Yields the table after each hand."""
    rng = random.Random(1)
    for first in range(0, hands, _HANDS_A_SITTING):
        table = SteppedTable(ruleset, first)
        for hand in range(min(_HANDS_A_SITTING, hands - first)):
            if not table.start_hand(hand):
                break
            for _ in range(MAX_ACTIONS):
                if table.over:
                    break
                require(table.view().seat == table.seat, "the view isn't that of the seat to act")
                play(table, rng)
            require(table.over, f"a hand hadn't ended after {MAX_ACTIONS:,} actions")
            yield table


def check_hands_end(ruleset: Ruleset, hands: int) -> None:
    """By the safe action alone, and by the menu's."""
    for _ in _played_hands(ruleset, max(hands // 100, 1), _play_safe):
        pass
    if ruleset.game.view_type._lists_choices():
        for table in _played_hands(ruleset, max(hands // 15, 1), _play_from_menu):
            require(str(table.result(0)), "a result can't be put into words")
            require(len(table.game.scene(table.record).places) == table.seats, "a scene lacks a place")


def check_chips_and_cards(ruleset: Ruleset, hands: int) -> None:
    for table in _played_hands(ruleset, hands, play_random_action):
        deck, won = table.record["deck"], table.won
        require(table.game.against_house or sum(won) == 0, f"the gains {won} don't add up to nothing")
        cards, pack = (Counter(deck[part][: deck["size"]].tolist()) for part in ("cards", "pack"))
        require(
            cards == pack and 0 <= deck["dealt"] <= deck["size"], "cards were lost from the deck, or added"
        )
        shown = [table.result(seat).won for seat in range(table.seats)]
        parts = table.game.parts_of_a_chip  # a view shows the user's units
        require(shown == [each / parts for each in won], f"the seats were told of gains {shown}, not {won}")


def check_replays(ruleset: Ruleset, hands: int) -> None:
    game, names = ruleset.game, [f"seat {seat}" for seat in range(ruleset.seats)]
    advice = ". Take all chance from hand.random and hand.draw" if game.extends else ""
    for table in _played_hands(ruleset, max(hands // 3, 1), play_random_action):
        transcript, again = game.transcribe(table.record), SteppedTable(ruleset, "another seed")
        story = "\n".join(game.narrate(table.record, names))
        try:
            again.replay(replace(transcript, deal=json.loads(json.dumps(transcript.deal))), names)
        except ArenaError as error:
            raise BrokenContract(
                f"this hand can't be played again, since {error}{advice}:\n{story}"
            ) from None
        is_same = again.won == table.won and "\n".join(game.narrate(again.record, names)) == story
        require(is_same, f"this hand went otherwise when it was played again{advice}:\n{story}")

"""Checks that no view or result depends on what its seat may not know, as the game's `knowledge` has that.

A hand is played beside a twin in which all of that differs. A sandboxed bot is sent a view whole, so even
the bytes that it doesn't print must be the same in both.
"""

import random
from collections import Counter
from collections.abc import Callable
from typing import Any

from arena.authoring.contract import BrokenContract, CannotCheck
from arena.cards.deck import stack_deck
from arena.games.actions import ILLEGAL, Action
from arena.games.game import Game
from arena.games.ruleset import Ruleset
from arena.games.stepping import SteppedTable

_LEAST_COMPARED = 20
_MOST_HANDS = 600
_FIRST_TURNS = 30
Shown = Callable[[SteppedTable, int], Any]
Turns = list[tuple[int, Action]]


def view_of(table: SteppedTable, seat: int) -> Any:
    return table.view()


def result_of(table: SteppedTable, seat: int) -> Any:
    return table.copy().result(seat)  # a copy, so that no other seat's result has been shown first


def check_hidden_cards(
    ruleset: Ruleset, hands: int, view: Shown = view_of, result: Shown = result_of
) -> None:
    if type(ruleset.game).knowledge is Game.knowledge:
        raise CannotCheck("the game doesn't say, in `knowledge`, what a seat may know")
    rng, compared = random.Random(2), Counter(view=0, result=0)

    def compare(kind: str, shown: Shown, seat: int) -> None:
        if twin := _twin_of(table, number, pack, turns, seat, rng):
            _require_alike(kind, shown(table, seat), shown(twin, seat))
            compared[kind] += 1

    for number in range(max(_MOST_HANDS, hands)):
        pack, turns = rng.sample(ruleset.pack, len(ruleset.pack)), Turns()
        table = _dealt(ruleset, pack, number)
        while (seat := table.seat) is not None:
            if len(turns) < _FIRST_TURNS:
                compare("view", view, seat)
            turns.append(
                (
                    seat,
                    _lively_action(table, rng) if hands and number % 2 else rng.choice(table.legal_actions),
                )
            )
            table.play(turns[-1][1])
        for seat in range(table.seats):
            compare("result", result, seat)
        if number >= hands // 5 and min(compared.values()) >= _LEAST_COMPARED:
            return
    raise CannotCheck(f"only {min(compared.values())} hands had a twin that looked the same to a seat")


def _lively_action(table: SteppedTable, rng: random.Random) -> Action:
    """Mostly one that puts in few chips and keeps the hand going, so that late streets are tried too."""
    calls = table.view()._choices().get("call")
    return calls if calls and rng.random() < 0.8 else rng.choice(table.legal_actions)


def _dealt(ruleset: Ruleset, pack: list[int], seed: int) -> SteppedTable:
    table = SteppedTable(ruleset, seed)
    stack_deck(table.record["deck"], pack)
    table.start_hand(0)
    return table


def _twin_of(
    table: SteppedTable, seed: int, pack: list[int], turns: Turns, seat: int, rng: random.Random
) -> SteppedTable | None:
    """With the unknown cards moved, and other secret actions. None if the seat could tell.

    It has another seed too, but for a twist, whose facts may be drawn from the seed.
    """
    game = table.game
    known = game.knowledge(table.record, seat)
    dealt, staying = table.record["deck"]["dealt"], set(known.cards)
    moved = [place for place, card in enumerate(pack) if card not in staying or place >= dealt]
    twin_pack = list(pack)
    for place, source in zip(moved, rng.sample(moved, len(moved)), strict=True):
        twin_pack[place] = pack[source]
    twin = _dealt(table._ruleset, twin_pack, seed if game.extends else rng.getrandbits(32))  # type: ignore[arg-type]
    for mover, action in turns:
        alike = next((list(group) for group in game.secret_actions if action in group), [action])
        tried = [action] if mover == seat else rng.sample(alike, len(alike))
        if twin.seat != mover or all(twin.act(each.code) == ILLEGAL for each in tried):
            return None
    return twin if twin.seat == table.seat and game.knowledge(twin.record, seat) == known else None


def _require_alike(kind: str, shown: Any, twin: Any) -> None:
    if getattr(shown, "_data", shown) == getattr(twin, "_data", twin):
        return
    attributes = shown._attributes() if hasattr(shown, "_attributes") else []
    names = [name for name in attributes if getattr(shown, name) != getattr(twin, name)]
    problem = f"a {kind} leaks: {', '.join(f'`{name}`' for name in names) or 'what it holds'} changed with "
    problem += "cards that the seat can't see"
    if set(names) & set(getattr(shown, "_FACTS", ())):
        problem += ". If a fact is meant to tell of them, declare it with tells_of_cards=True"
    raise BrokenContract(problem)

"""A view made from a description, for testing a bot's decision."""

import random
import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from arena.cards.deck import stack_deck
from arena.cards.notation import Card, parse_cards, spell
from arena.config.document import Document
from arena.errors import ArenaError, suggestion
from arena.games.registry import find_game
from arena.games.stepping import SteppedTable

_ATTEMPTS = 200
"""The cards that aren't given are random, and may end the hand early, as a natural does in blackjack."""


def spot(
    game: str, cards: str = "", actions: str | Sequence[str] = "", seats: int | None = None, **more: Any
) -> Any:
    """The view of the seat that is to act after the actions, in a first hand, where it holds the cards.

    Other keywords are the view's other cards, such as `board`, or the config's sections, such as `betting`.
    """
    found = find_game(game)
    sections = {key: more.pop(key) for key in found.settings_type.model_fields if key in more}
    settings, seats = Document(sections).validate(found.settings_type), seats or found.default_seats
    if seats not in found.seats:
        raise ArenaError(f"{found.name} isn't played by {seats}.")
    with Document({}).blaming():
        found.check_seats(settings, seats)
    texts = [
        text
        for text in (re.split(r"[;\n]|,(?!\d{3})", actions) if isinstance(actions, str) else actions)
        if text.strip()
    ]
    for name in more:
        if name not in (known := found.view_type._attributes()):
            raise ArenaError(f"A view in {found.name} has no {name!r}. {suggestion(name, known)}")
    wanted = {name: _cards(text) for name, text in {"cards": cards, **more}.items() if text}

    def view_after(top: list[int]) -> Any:
        table = SteppedTable(found, settings, seats)
        stack_deck(table.record["deck"], top)
        return _played(table, texts)

    deck = SteppedTable(found, settings, seats).record["deck"]
    return _arranged(deck["pack"][: deck["size"]].tolist(), wanted, view_after)


def _cards(text: str) -> list[Card]:
    """A shoe may hold the same card twice."""
    return [card for word in text.replace(",", " ").split() for card in parse_cards(word)]


def _played(table: SteppedTable, texts: list[str]) -> Any:
    table.start_hand(0)
    for text in texts:
        if table.to_act is None:
            raise ArenaError(f"The hand is over before {text.strip()!r}.")
        try:
            table.act_strictly(table.to_act, table.view().action_from(text), [])
        except ArenaError as error:
            raise ArenaError(f"{text.strip()!r} can't be played: {error}") from None
    if table.to_act is None:
        raise ArenaError("The hand is over after these actions, so there is nothing to decide.")
    return table.view()


def _arranged(pack: list[int], wanted: dict[str, list[Card]], view_after: Callable[[list[int]], Any]) -> Any:
    """Plays once to see where in the deck the view's cards come from, and again with the right ones there."""
    given = Counter[int](card for cards in wanted.values() for card in cards)
    if missing := given - Counter(pack):
        raise ArenaError(f"The deck doesn't hold enough of {spell(missing)}.")
    rng, problem = random.Random(0), ArenaError("No deal leads to this spot.")
    for _ in range(_ATTEMPTS):
        try:
            markers = rng.sample(sorted(set(pack)), len(set(pack)))
            placed = _places(view_after(markers), markers, wanted)
            rest = list((Counter(pack) - given).elements())
            rng.shuffle(rest)
            view = view_after(
                [placed[place] if place in placed else rest.pop() for place in range(len(markers))]
            )
        except ArenaError as error:
            problem = error
            continue
        if all(sorted(_held(view, name)) == sorted(cards) for name, cards in wanted.items()):
            return view
    raise problem


def _places(view: Any, markers: list[int], wanted: dict[str, list[Card]]) -> dict[int, int]:
    placed: dict[int, int] = {}
    for name, cards in wanted.items():
        if len(held := _held(view, name)) != len(cards):
            raise ArenaError(f"After these actions `{name}` has {len(held)} cards, not {len(cards)}.")
        placed.update(zip(map(markers.index, held), cards, strict=True))
    return placed


def _held(view: Any, name: str) -> list[Card]:
    value = getattr(view, name, None)
    cards = list(value) if isinstance(value, tuple) else [value]
    if not all(isinstance(card, Card) for card in cards):
        raise ArenaError(f"`{name}` isn't a set of cards in this game's view.")
    return cards  # type: ignore[return-value]

"""A view made from a description, for testing a bot's decision."""

import random
import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from arena.cards.deck import lay_deck, rest_of_pack
from arena.cards.notation import Card, parse_cards, spell
from arena.errors import ArenaError, suggestion
from arena.games.registry import find_game
from arena.games.ruleset import Ruleset, find_ruleset
from arena.games.stepping import SteppedTable
from arena.games.views import Decision

_ATTEMPTS = 200
"""The cards that aren't given are random, and may end the hand early, as a natural does in blackjack."""
_KEPT = 4096
"""A bot is usually asked about many holdings in each spot, so what doesn't depend on them is kept."""

Wanted = dict[str, tuple[Card, ...]]
"""Cards, by the attribute of the view that is to have them."""


def spot(
    game: str, cards: str = "", actions: str | Sequence[str] = "", seats: int | None = None, **more: Any
) -> Any:
    """The view of the seat that is to act after the actions, in a first hand, where it holds the cards.

    Other keywords are the view's other cards, such as `board`, or the config's sections, such as `betting`.
    """
    found = find_game(game)
    sections = {key: more.pop(key) for key in found.settings_type.model_fields if key in more}
    ruleset = find_ruleset(found, seats or None, sections)
    parts = re.split(r"[;\n]|,(?!\d{3})", actions) if isinstance(actions, str) else actions
    texts = tuple(text.strip() for text in parts if text.strip())
    for name in more:
        if not hasattr(found.view_type, name):
            known = found.view_type._attributes()
            raise ArenaError(f"A view in {found.name} has no {name!r}. {suggestion(name, known)}")
    wanted = {name: _cards(text) for name, text in {"cards": cards, **more}.items() if text}
    return _arranged(ruleset, texts, wanted)


def _cards(text: str) -> tuple[Card, ...]:
    """A shoe may hold the same card twice."""
    return tuple(card for word in text.replace(",", " ").split() for card in _word_as_cards(word))


_word_as_cards = lru_cache(_KEPT)(parse_cards)


def _arranged(ruleset: Ruleset, texts: tuple[str, ...], wanted: Wanted) -> Decision:
    """Plays once to see where in the deck the view's cards come from, and again with the right ones there."""
    given = [card for cards in wanted.values() for card in cards]
    rest = _pack_without(ruleset, given)
    counts = tuple((name, len(cards)) for name, cards in wanted.items())
    problem = ArenaError("No deal leads to this spot.")
    for attempt in range(_ATTEMPTS):
        try:
            places = _places(ruleset, texts, counts, attempt)
            pack = [rest[place] for place in _random_orders(ruleset, len(rest), attempt)[1]]
            for place, card in sorted(zip(places, given, strict=True)):
                pack.insert(place, card)
            view = _view_after(ruleset, pack, texts)
        except ArenaError as error:
            problem = error
            continue
        if all(sorted(_held(view, name)) == sorted(cards) for name, cards in wanted.items()):
            return view
    raise problem


@lru_cache(_KEPT)
def _pack(ruleset: Ruleset) -> tuple[int, ...]:
    return tuple(Counter(ruleset.pack).elements())


def _pack_without(ruleset: Ruleset, cards: Sequence[int]) -> list[int]:
    if missing := Counter(cards) - Counter(_pack(ruleset)):
        raise ArenaError(f"The deck doesn't hold enough of {spell(missing)}.")
    return rest_of_pack(_pack(ruleset), cards)


@lru_cache(_KEPT)
def _random_orders(ruleset: Ruleset, others: int, attempt: int) -> tuple[list[int], list[int]]:
    """The pack's different cards in a random order, and an order for the cards that aren't given."""
    rng, different, order = random.Random(attempt), sorted(set(_pack(ruleset))), list(range(others))
    markers = rng.sample(different, len(different))
    rng.shuffle(order)
    return markers, order[::-1]


@lru_cache(_KEPT)
def _places(
    ruleset: Ruleset, texts: tuple[str, ...], counts: tuple[tuple[str, int], ...], attempt: int
) -> list[int]:
    """Where in the deck the cards of these attributes are dealt from."""
    markers = _random_orders(ruleset, 0, attempt)[0]
    view = _view_after(ruleset, [*markers, *_pack_without(ruleset, markers)], texts)
    places: list[int] = []
    for name, count in counts:
        held = _held(view, name)
        if len(held) != count:
            raise ArenaError(f"After these actions `{name}` has {len(held)} cards, not {count}.")
        places += map(markers.index, held)
    return places


def _view_after(ruleset: Ruleset, pack: list[int], texts: tuple[str, ...]) -> Decision:
    table = SteppedTable(ruleset)
    lay_deck(table.record["deck"], pack)
    table.start_hand(0)
    for text in texts:
        if (seat := table.seat) is None:
            raise ArenaError(f"The hand is over before {text!r}.")
        try:
            table.act_strictly(seat, table.view().action_from(text), [])
        except ArenaError as error:
            raise ArenaError(f"{text!r} can't be played: {error}") from None
    if table.over:
        raise ArenaError("The hand is over after these actions, so there is nothing to decide.")
    return table.view()


def _held(view: Decision, name: str) -> list[Card]:
    value = getattr(view, name, None)
    cards = list(value) if isinstance(value, tuple) else [value]
    if not all(isinstance(card, Card) for card in cards):
        raise ArenaError(f"`{name}` isn't a set of cards in this game's view.")
    return cards  # type: ignore[return-value]

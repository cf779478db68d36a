"""The fields that a variant adds to a table and to its view. An ordinary table has none of them."""

from collections.abc import Callable
from typing import Any, cast

from arena.cards.notation import DECK_SIZE
from arena.compiling.dispatchers import ByField
from arena.compiling.kernel import Function, Record, inlined, layout
from arena.games.table import MAX_SEATS

MAX_FACTS = 4
MAX_ROUNDS = 100
"""Of betting, which only brag can reach."""
MAX_BOARD = 32
MAX_TWIST_EVENTS = 200

BETTING, DISCARDING, CHOOSING = range(3)
"""The kinds of decision."""
NO_CHOICE = UP_TO_THE_STACK = -1
HIDDEN, PRIVATE, PUBLIC = range(3)
"""Who is shown a fact."""
DISCARDED, CHOSE, WAS_GIVEN, LOST_CARD, PUT_IN, TRANSFERRED = range(6)

EVENT = layout(
    ("kind", "i2"),
    ("seat", "i2"),
    ("other", "i2"),  # a card, or the seat that is paid
    ("round", "i2"),
    ("move_count", "i8"),  # how many moves came before it
    ("amount", "i8"),  # chips, or a decision's action
)
"""What happens in a hand besides the betting. Bots aren't shown these."""

VARIANT = layout(
    ("twist", "i8"),  # the key by which its hooks are found, or 0
    ("hole_cards", "i8"),  # as first dealt
    ("least_cards", "i8"),
    ("board_size", "i8"),
    ("choice_round", "i8"),
    ("choice_limit", "i8"),
    ("shown_to", "i8", MAX_FACTS),
    ("is_replayed", "?"),  # then `chance` is as recorded
    # The rest is of the hand in play.
    ("chance", "i8"),  # the seed of the twist's random numbers
    ("chance_draws", "i8"),
    ("is_settled", "?"),
    ("loose", "i8"),  # a bit for each card that the twist has drawn or taken, and may give
    ("thrown", "i8", MAX_SEATS),  # and for each that a seat has lost
    ("facts", "i8", (MAX_FACTS, MAX_SEATS)),
    ("choices", "i8", MAX_SEATS),
    ("unpaid", "i8", MAX_SEATS),  # the stacks before the pot was paid
    ("event_count", "i8"),
    ("events", EVENT, MAX_TWIST_EVENTS + 2 * MAX_SEATS),
)

VARIANT_VIEW = layout(
    ("deciding", "i8"),
    ("asked", "i8"),  # a bit for each seat that has yet to answer
    ("resume_after", "i8"),  # what `to_act` was before the asking
    ("round_count", "i8"),
    ("round_starts", "i2", MAX_ROUNDS),  # among the moves
    ("card_counts", "i8", MAX_SEATS),
    ("public_facts", "i8", MAX_FACTS * MAX_SEATS),
    # For the seat that is being shown the view.
    ("max_choice", "i8"),
    ("own_facts", "i8", MAX_FACTS),
    ("discard_count", "i8"),
    ("discards", "i8", DECK_SIZE),
)


def is_variant(table: Record) -> bool:
    return "variant" in table.dtype.names


def in_variants(instead: Any) -> Callable[[Function], Function]:
    """Marks a step of the rules that a variant replaces. The table's type decides which is compiled in, so
    the ordinary game pays nothing for it."""

    def decorate(ordinary: Function) -> Function:
        return cast(Function, ByField("variant", instead, inlined(ordinary)))

    return decorate

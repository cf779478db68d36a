"""Card in compiled code: an integer that also has a rank and a suit."""

import operator
from collections.abc import Sequence
from typing import Any

from numba import types
from numba.core.imputils import impl_ret_borrowed
from numba.core.typeconv import Conversion
from numba.extending import intrinsic, lower_builtin, models, overload, overload_attribute, register_model

from arena.cards.notation import Card, rank_of, suit_of
from arena.compiling.kernel import refusal
from arena.compiling.record_view_types import BOT_CODE, ITEM_TYPES
from arena.errors import ArenaError


class CardType(types.Integer):
    def __init__(self) -> None:
        super().__init__("Card", bitwidth=64, signed=True)

    def __str__(self) -> str:
        """numba reads this as a NumPy type when an array of cards is passed to a function.

        It mustn't be "int64", since compiled code is linked by these names.
        """
        return "i8"

    def can_convert_to(self, context: Any, other: Any) -> Any:
        conversion = context.can_convert(types.int64, other)
        return None if conversion is None else max(conversion, Conversion.promote)

    def unify(self, context: Any, other: Any) -> Any:
        return context.unify_pairs(types.int64, other)


register_model(CardType)(models.IntegerModel)
ITEM_TYPES[Card] = CardType()
overload_attribute(CardType, "rank", strict=False)(lambda card: rank_of)
overload_attribute(CardType, "suit", strict=False)(lambda card: suit_of)


@intrinsic
def _as_card(typing_context: Any, number: Any) -> Any:
    return ITEM_TYPES[Card](types.int64), lambda context, builder, signature, arguments: arguments[0]


@overload(Card, strict=False, prefer_literal=True)
def _compiled_card(card: Any) -> Any:
    if isinstance(card, types.Integer):
        return lambda card: _as_card(card)
    if not isinstance(card, types.StringLiteral):
        raise refusal("a Card is made from a number, or from a name that is written out.")
    try:
        number = int(Card(card.literal_value))
    except ArenaError as error:
        raise refusal(str(error)) from None
    return lambda card: _as_card(number)


def card_array(numbers: Any) -> Sequence[Card]:
    """An array of 64-bit numbers as a view would show it, read-only. In compiled code it isn't copied."""
    return tuple(map(Card, numbers.tolist()))


def number_array(numbers: Any) -> Sequence[int]:
    return tuple(numbers.tolist())


def _show_compiled_as(function: Any, item: Any) -> None:
    @intrinsic
    def retype(typing_context: Any, numbers: Any) -> Any:
        shown = numbers.copy(dtype=item, readonly=True)
        return shown(numbers), lambda context, builder, signature, arguments: impl_ret_borrowed(
            context, builder, shown, arguments[0]
        )

    overload(function, strict=False, jit_options=BOT_CODE)(lambda numbers: lambda numbers: retype(numbers))


_show_compiled_as(card_array, ITEM_TYPES[Card])
_show_compiled_as(number_array, types.int64)


def _lower_comparison(comparison: Any, symbol: str) -> None:
    """max() and min() look for a comparison of exactly their arguments' type."""

    @lower_builtin(comparison, CardType, CardType)
    def compare(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.icmp_signed(symbol, *arguments)


_lower_comparison(operator.lt, "<")
_lower_comparison(operator.gt, ">")

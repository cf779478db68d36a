"""Card in compiled code: an integer that also has a rank and a suit."""

import operator
from typing import Any

from numba import types
from numba.core.typeconv import Conversion
from numba.extending import lower_builtin, models, overload_attribute, register_model

from arena.cards.notation import Card
from arena.compiling.record_view_types import ITEM_TYPES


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
overload_attribute(CardType, "rank", strict=False)(lambda self: vars(Card)["rank"].fget)
overload_attribute(CardType, "suit", strict=False)(lambda self: vars(Card)["suit"].fget)


def _lower_comparison(comparison: Any, symbol: str) -> None:
    """max() and min() look for a comparison of exactly their arguments' type."""

    @lower_builtin(comparison, CardType, CardType)
    def compare(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.icmp_signed(symbol, *arguments)


_lower_comparison(operator.lt, "<")
_lower_comparison(operator.gt, ">")

"""Sets of seats, kept as a bit for each."""

from arena.compiling.bits import count_bits, lowest_bit
from arena.compiling.kernel import inlined


@inlined
def holds(seats: int, seat: int) -> bool:
    return seats >> seat & 1 == 1


@inlined
def without(seats: int, seat: int) -> int:
    return seats & ~(1 << seat)


@inlined
def next_seat(seats: int, after: int) -> int:
    """The first of these seats on the left of another."""
    later = seats >> (after + 1) << (after + 1)
    return lowest_bit(later if later else seats)


@inlined
def place_among(seats: int, button: int, seat: int) -> int:
    """How many of these seats come before this one, going round from the button's left."""
    after_button, before_seat = -1 << (button + 1), (1 << seat) - 1
    return count_bits(seats & (after_button & before_seat if seat > button else after_button | before_seat))


@inlined
def seat_count(seats: int) -> int:
    return count_bits(seats)

"""The dealer's own records. A game's table is known only by its address and its common fields."""

from arena.compiling.kernel import layout
from arena.games.table import LUCK_TERMS, MAX_SEATS, PUBLIC_RECORD
from arena.games.turns import ADDRESSES
from arena.players.methods import METHODS

# A method's address, where it isn't compiled.
UNDEFINED, IN_PYTHON = 0, 1

# Why a sitting stops. The numbers below these stand for a bot's methods.
FAULT, RECORD, FINISHED, OUT_OF_TIME, RUNNING = range(len(METHODS), len(METHODS) + 5)

# Why a hand is recorded, as bits.
ASKED_FOR, BIGGEST, EXAMPLE = 1, 2, 4

# What a sitting is doing.
OPENING, DEALING, ACTING, CLOSING = range(4)

UNREPORTED = 2**62
"""A seat whose count of faults starts here never stops its sitting for one."""

MAX_GAPS = 4

DRIVER_STATE = layout(
    ("game", ADDRESSES),
    ("blank_table", "i8"),
    ("view_room", "i8"),  # in a batch
    ("gap_count", "i8"),
    ("gaps", "i8", (MAX_GAPS, 2)),  # the start and the end of each part of a view that needn't be sent
    ("deal_key", "u8", 2),
    ("bot_key", "u8", 2),
    ("record_share", "f8"),
    ("biggest", "i8"),  # a hand is recorded if it moves more chips than this
    ("examples", "i8"),  # how many sittings have a hand recorded as an example
    ("clock", "i8"),  # the address of a function that gives nanoseconds
    ("until_timing", "i8"),  # compiled decisions until the next one that is timed
    ("now", "i8"),
    ("deadline", "i8"),
    # How far the present sweep over the sittings has come.
    ("next_sitting", "i8"),
    ("answers_taken", "i8"),
    ("asked", "i8"),  # the queue that the latest batch is for
    ("hands_played", "i8"),
    ("notes", "i8"),  # the address at which play is noted, or 0
    ("note_count", "i8"),
    ("describer", "i8"),  # the address of a function that adds the game's own part to a note, or 0
)

PLAYER = layout(("methods", "i8", len(METHODS)), ("state_size", "i8"))

OUTCOME = layout(
    ("record", PUBLIC_RECORD),  # of this sitting alone
    ("hands", "i8"),  # played at the table, with or without this seat
    ("faults", "i8"),
    ("adjusted", "i8"),
    ("timed", "i8"),
    ("timed_nanoseconds", "i8"),
    ("luck", "f8", LUCK_TERMS),
    ("largest", "i8"),  # the most that it won or lost in one hand
)

SEAT = layout(("methods", "i8", len(METHODS)), ("state", "i8"), ("queue", "i8"), ("outcome", OUTCOME))

SITTING = layout(
    ("table", "i8"),
    ("number", "i8"),
    ("phase", "i8"),
    ("stopped_for", "i8"),
    ("waits_for", "i8"),  # a queue
    ("seat", "i8"),  # the one being served
    ("hands_played", "i8"),
    ("recorded_for", "i8"),
    ("tells_results", "i8"),  # whether any bot here has a hand_over
    ("failed_method", "i8"),
    ("failed_answer", "i8"),
    ("draws_before", "i8"),  # of the compiled bot last called, so that its fault can be replayed
    ("copy_to", "i8"),  # the address to which the table is copied as this hand ends, or 0
    ("by_stretch", "i8"),  # the address at which winnings are added up by stretch, or 0
    ("seats", SEAT, MAX_SEATS),
)

QUEUE = layout(
    ("buffer", "i8"),  # the address at which its batches are laid
    ("first_view", "i8"),  # within that
    ("link", "i8"),  # the address of the link to a sandboxed process that is ready for trips, or 0
    ("waiting", "i8"),
)
"""The requests for one process."""
HERE = 0
"""The number of the queue for the dealer's own process."""

"""The records that tell compiled code how to make a class's views. Python's objects are held by address."""

from arena.compiling.kernel import layout

WORD = 8
MAX_FIELDS = 100
SHARED_BITS = 11
"""An item's place among the shared ones is a hash of so many bits."""

# How a value is read.
INTEGER, FRACTION, TRUTH, BYTE, SHARED, WORKED_OUT = range(6)
NONE = -1

FIELD = layout(
    ("slot", "i8"),  # its offset in the object
    ("offset", "i8"),  # and in the record
    ("form", "i8"),
    ("size", "i8"),  # of one value
    ("most", "i8"),  # values in a sequence, or NONE for a single one
    ("length_offset", "i8"),  # NONE if it always has the most
    ("source", "i8"),  # the address of its ITEMS, or of the function that works it out
)

PLAN = layout(("class_", "i8"), ("field_count", "i8"), ("fields", FIELD, MAX_FIELDS))
"""It never changes, since Python may run, in this thread or another, while a view is half made."""

MAKER = layout(
    ("plan", "i8"),
    ("make", "i8"),  # the address of `make_view`, which can call itself only in this way
    ("item_size", "i8"),  # 0 for a whole view
    ("made", "i8"),  # how many views, so far
)

ITEMS = layout(
    ("objects", "i8"),  # a list
    ("contents", "i8"),  # for each of those, a word for the plan that made it, and then its bytes
    ("maker", "i8"),  # of a record, or else 0
    ("wrap", "i8"),  # the function that makes a card or an action of a number
)
"""The latest cards, actions or records of one field."""

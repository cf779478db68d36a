"""How a batch lies in a buffer: a row for each request, and then their views, end to end."""

from arena.compiling.kernel import layout

MAX_SITTINGS = 256
"""In one job. They are all open at once, so that Python bots are served in batches."""
MAX_BATCH = 1024
"""The most sittings where compiled bots play in the sandbox, and a round trip costs many decisions."""

REQUEST = layout(("kind", "i8"), ("seat", "i8"), ("view_start", "i8"), ("view_end", "i8"))
"""Its seat is numbered across sittings: sitting * MAX_SEATS + seat."""
REQUEST_WORDS = 4
REQUEST_KIND, REQUEST_SEAT, VIEW_START, VIEW_END = range(REQUEST_WORDS)
"""The same fields, as the columns of a matrix."""

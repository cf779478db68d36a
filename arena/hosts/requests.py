"""How a batch lies in a buffer: a row for each request, and then room for each one's view."""

from arena.compiling.kernel import Layout, layout

MAX_SITTINGS = 256
"""In one job. They are all open at once, so that Python bots are served in batches."""
MAX_BATCH = 1024
"""The most sittings where compiled bots play in the sandbox, and a round trip costs many decisions."""

REQUEST = layout(("kind", "i8"), ("seat", "i8"), ("view_start", "i8"), ("view_end", "i8"))
"""Its seat is numbered across sittings: sitting * MAX_SEATS + seat."""
REQUEST_WORDS = 4
REQUEST_KIND, REQUEST_SEAT, VIEW_START, VIEW_END = range(REQUEST_WORDS)
"""The same fields, as the columns of a matrix."""

_CACHE_LINE = 64


def view_room(view: Layout) -> int:
    """Only the pages that a view reaches take memory. An odd number of lines spreads them over the cache."""
    return (-(-view.itemsize // _CACHE_LINE) | 1) * _CACHE_LINE


def first_view(most_requests: int) -> int:
    """Where it starts in a buffer."""
    return -(-most_requests * REQUEST.itemsize // _CACHE_LINE) * _CACHE_LINE


def buffer_size(most_requests: int, view: Layout) -> int:
    return first_view(most_requests) + most_requests * view_room(view)

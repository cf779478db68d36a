"""How rules and views ask about a hand under house rules.

The judge that answers is reached by address, so that it is compiled once, and not into every bot.
"""

from collections.abc import Sequence

from arena.cards.masks import RANK_COUNT
from arena.compiling.kernel import dual, kernel, layout
from arena.compiling.pointers import SharedRecord, call_address, record_caster, scratch_space
from arena.games.holdem.variant.layout import SITUATION, SITUATION_FIELDS, SITUATION_SIZE
from arena.games.holdem.variant.values import BOARDS_BY_RANK, HAND_SIZE, PAIRS_BY_RANK
from arena.games.variants.hook_calls import HookFailed

(
    VALUE,
    HAND_CLASS,
    QUALITY,
    ROUGH_QUALITY,
    PERCENTILE,
    USUAL_DISCARD,
    FLUSH_DRAW,
    STRAIGHT_DRAWS,
) = range(8)
WHOLE = 100 << 32
"""What the judge answers for a quality or a percentile of 100."""
FAILED = -1
"""And where one of a twist's hooks has raised an exception."""
KEPT_QUALITIES, KEPT_SCALES, SCALE_HANDS = 1 << 20, 256, 1000

QUESTION = layout(
    *SITUATION_FIELDS,
    # The rest is the judge's room to work in.
    ("strength_hook", "i8"),
    ("board_hook", "i8"),
    ("stream", "i8"),
    ("draws", "i8"),
    ("unseen_count", "i8"),
    ("unseen", "i8", 52),  # as masks
)
JUDGE = layout(
    ("address", "i8"),
    ("qualities", "i8", KEPT_QUALITIES),
    ("scale_keys", "i8", KEPT_SCALES),
    ("scales", "i8", (KEPT_SCALES, SCALE_HANDS)),
    ("values", "i4", (RANK_COUNT - HAND_SIZE + 1, BOARDS_BY_RANK, PAIRS_BY_RANK)),  # by the lowest rank
)
"""All but the address is filled in as it is needed, and what it holds never changes an answer."""

shared_judge = SharedRecord("arena_variant_judge", JUDGE)
judge = shared_judge.get
situation_at, question_at = record_caster(SITUATION), record_caster(QUESTION)
room_for_question = scratch_space(QUESTION)
_words_at = record_caster(layout(("words", "i8", SITUATION_SIZE)))


@kernel
def ask(question: int, situation: Sequence[int]) -> int:
    address = room_for_question()
    words = _words_at(address).words
    for place in range(SITUATION_SIZE):
        words[place] = situation[place]
    return call_address(judge().address, address, question)


@dual
def figure(question: int, situation: Sequence[int]) -> float:
    """A quality or a percentile, from 0 to 100."""
    answer = ask(question, situation)
    if answer == FAILED:
        raise HookFailed(
            "The twist's own code raised an exception. Its host can find it with `arena check-game`."
        )
    return 100 * answer / WHOLE

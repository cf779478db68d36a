"""Five-card draw's quality beside that of dealing the opponent from the cards that are really left."""

import numpy as np

from arena.cards.streams import uniform
from arena.compiling.kernel import Array, kernel
from arena.games.draw.exchange import MAX_DISCARDS, usual_exchange
from arena.games.draw.hands import sort_hand
from arena.games.draw.quality.builder import AFTER, BEFORE
from arena.games.draw.quality.tables import draw_figures, qualities_address
from arena.games.draw.ranking import HAND_SIZE, Pack, five_card_value

TRIALS = 250_000
_MOST_CARDS = HAND_SIZE + MAX_DISCARDS


@kernel
def exchange(hand: Array, replacements: Array, wild: int, fives: bool) -> int:
    """Makes the usual exchange in place, and returns the hand's value."""
    sort_hand(hand)
    discards, taken = usual_exchange(hand, five_card_value(hand, wild, fives), wild)[0], 0
    for place in range(HAND_SIZE):
        if discards >> place & 1:
            hand[place] = replacements[taken]
            taken += 1
    return five_card_value(hand, wild, fives)


@kernel
def played_quality(
    own: Array, draws: bool, unseen: Array, wild: int, fives: bool, stream: int, hand: Array
) -> float:
    score, needed = 0, _MOST_CARDS + MAX_DISCARDS
    for trial in range(TRIALS):
        for place in range(needed):
            other = place + int(uniform(stream, trial * needed + place) * (len(unseen) - place))
            unseen[place], unseen[other] = unseen[other], unseen[place]
        for place in range(HAND_SIZE):
            hand[place] = own[place]
        mine = (
            exchange(hand, unseen[_MOST_CARDS:], wild, fives) if draws else five_card_value(hand, wild, fives)
        )
        for place in range(HAND_SIZE):
            hand[place] = unseen[place]
        theirs = exchange(hand, unseen[HAND_SIZE:], wild, fives)
        score += (mine > theirs) + (mine >= theirs)
    return 50 * score / TRIALS


def errors(pack: Pack, rng: np.random.Generator) -> list[float]:
    """For one random hand, before and after its usual exchange."""
    deck = rng.permutation(pack.size)
    dealt, held = np.sort(deck[:HAND_SIZE]), deck[:HAND_SIZE].copy()
    exchange(held, deck[HAND_SIZE:], pack.wild, pack.five_of_a_kind)
    found = []
    for stage, own in (BEFORE, dealt), (AFTER, np.sort(held)):
        unseen, stream = np.setdiff1d(deck, [*dealt, *own]), int(rng.integers(2**62))
        played = played_quality(
            own, stage == BEFORE, unseen, pack.wild, pack.five_of_a_kind, stream, np.zeros_like(own)
        )
        found.append(draw_figures(qualities_address(pack), own, stage, np.setdiff1d(dealt, own))[0] - played)
    return found

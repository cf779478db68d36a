"""Local best response (Lisý and Bowling, 2017): one decision's worth of search against a known bot.

Deals are drawn until the bot, asked again, plays the hand so far as it did. Each action is then tried in
those deals: the bot folds to a raise or calls it, and everyone checks to the end.
"""

from arena.cards.streams import uniform
from arena.compiling.kernel import Array, Record, inlined, kernel, layout
from arena.compiling.pointers import record_caster
from arena.dealer.asked_bots import ask
from arena.games.actions import KIND_MASK, SAFE
from arena.games.betting.actions import CALLS, FOLDS, RAISES, RAISES_TO
from arena.games.betting.layout import BETTING
from arena.games.betting.raising import fit_raise
from arena.games.table import NOBODY
from arena.games.turns import ADDRESSES, begin_hand, copy_table, head_at, take_turn

SEARCH = layout(
    ("game", ADDRESSES),
    ("start", "i8"),  # these three are tables' addresses; the first is stacked, and ready to deal this hand
    ("table", "i8"),
    ("line", "i8"),
    ("seat", "i8"),
    ("hand", "i8"),
    ("stream", "i8"),
    ("deals", "i8"),  # how many are wanted
    ("tries", "i8"),
    ("trusting", "i8"),  # 0 to take any deal, whatever the bot would have done with it
)

_SAME_SIZE = 0.2
_betting_at = record_caster(BETTING)


@kernel
def add_values(
    searches: Array, seats: Array, unseen: tuple[Array, int], played: Array, actions: Array, values: Array
) -> int:
    """`unseen` is the unseen cards' places in the pack, and how many are dealt. Returns the deals found."""
    search, (places, dealt) = searches[0], unseen
    pack, found = head_at(search.start).deck.pack, 0
    for attempt in range(search.tries):
        for index in range(dealt):
            other = index + int(uniform(search.stream, attempt * dealt + index) * (len(places) - index))
            pack[places[index]], pack[places[other]] = pack[places[other]], pack[places[index]]
        if _replays(search, seats, played, attempt):
            for index in range(len(actions)):
                values[index] += _value(
                    search, seats, actions[index], attempt * (len(played) + 1) + len(played)
                )
            found += 1
            if found == search.deals:
                break
    return found


@inlined
def _replays(search: Record, seats: Array, played: Array, attempt: int) -> bool:
    game, table = search.game, search.table
    copy_table(game, table, search.start)
    begin_hand(game, table, 0)
    betting = _betting_at(table + game.common_offset)
    betting.hand = search.hand
    for turn in range(len(played)):
        if search.trusting and betting.to_act != search.seat:
            answer = ask(game, seats[betting.to_act], table, attempt * (len(played) + 1) + turn)
            if not _is_like(betting, answer, played[turn]):
                return False
        take_turn(game, table, played[turn])
    return True


@inlined
def _is_like(betting: Record, answer: int, played: int) -> bool:
    """A raise need only be of nearly the same size, since a bot may draw its sizes at random."""
    total = fit_raise(betting, answer)[0] if answer & KIND_MASK in (RAISES, RAISES_TO) else 0
    if played & KIND_MASK == RAISES_TO:
        real = fit_raise(betting, played)[0]
        return abs(total - real) <= _SAME_SIZE * real
    return total == 0 and _folds(betting, answer) == (played == FOLDS)


@inlined
def _folds(betting: Record, answer: int) -> bool:
    return answer == FOLDS or (answer == SAFE and betting.to_call > 0)


@inlined
def _value(search: Record, seats: Array, action: int, turn: int) -> int:
    game, line = search.game, search.line
    copy_table(game, line, search.table)
    betting = _betting_at(line + game.common_offset)
    take_turn(game, line, action)
    while betting.to_act != NOBODY:
        folds = betting.to_call > 0 and _folds(betting, ask(game, seats[betting.to_act], line, turn))
        take_turn(game, line, FOLDS if folds else CALLS)
    return betting.won[search.seat]

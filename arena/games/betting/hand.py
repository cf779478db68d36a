"""The steps of a hand that are the same under every structure: seating, antes, paying and folding."""

from arena.cards.deck import draw, set_aside
from arena.cards.riffles import throw_in_sorted
from arena.compiling.bits import count_bits
from arena.compiling.kernel import Array, Record, inlined, kernel
from arena.games.betting.actions import FOLDS, RAISES
from arena.games.betting.layout import REBUY, RESET
from arena.games.betting.seats import holds, next_seat, without
from arena.games.table import MAX_SEATS, NOBODY


@kernel
def seat_players(betting: Record, stakes: Record) -> bool:
    """Starts a hand for those with chips, and moves the button. False if fewer than two have any."""
    dealt = 0
    for seat in range(betting.seats):
        bankroll = betting.bankrolls[seat] + betting.won[seat]
        if stakes.carry == RESET or (stakes.carry == REBUY and bankroll == 0):
            bankroll = stakes.stacks[seat]
        betting.bankrolls[seat] = bankroll
        betting.stacks[seat] = min(bankroll, stakes.cap)
        betting.folded[seat] = bankroll == 0
        dealt |= (bankroll > 0) << seat
    for seat in range(MAX_SEATS):
        betting.won[seat] = betting.bets[seat] = betting.paid[seat] = 0
    betting.dealt = betting.live = betting.able = dealt
    betting.players_dealt = betting.players_in = count_bits(dealt)
    betting.button = next_seat(dealt, betting.button)
    betting.street = betting.pot = betting.dead = betting.move_count = 0
    betting.entered = betting.showing = betting.shown_count = 0
    if stakes.rise_every and betting.hand and betting.hand % stakes.rise_every == 0:
        _raise_blinds(betting, stakes)
    return betting.players_dealt >= 2


@inlined
def _raise_blinds(betting: Record, stakes: Record) -> None:
    # Once the blind covers every chip in play, a rise changes nothing and would only overflow.
    if betting.big_blind < stakes.stacks.sum():
        betting.rise *= stakes.rise_factor
        betting.big_blind = risen(betting, stakes.big_blind)


@inlined
def risen(betting: Record, amount: int) -> int:
    """A forced bet or a bet size at the present level of the blinds."""
    return int(amount * betting.rise + 0.5)


@inlined
def small_blind_seat(betting: Record) -> int:
    return betting.button if betting.players_dealt == 2 else next_seat(betting.dealt, betting.button)


@kernel
def post_antes(betting: Record, stakes: Record) -> None:
    seat = small_blind_seat(betting)
    for place in range(betting.players_dealt):
        if stakes.antes[place]:
            ante = pay(betting, seat, risen(betting, stakes.antes[place]))
            betting.bets[seat] = 0
            if stakes.dead_antes:
                betting.paid[seat] = 0
                betting.dead += ante
        seat = next_seat(betting.dealt, seat)


@inlined
def pay(betting: Record, seat: int, amount: int) -> int:
    """Moves as much of the amount into the pot as the seat has, and returns that."""
    chips = min(amount, betting.stacks[seat])
    betting.stacks[seat] -= chips
    betting.bets[seat] += chips
    betting.paid[seat] += chips
    betting.pot += chips
    if betting.stacks[seat] == 0:
        betting.able = without(betting.able, seat)
    return chips


@inlined
def fold(betting: Record, seat: int) -> None:
    betting.live = without(betting.live, seat)
    betting.able = without(betting.able, seat)
    betting.folded[seat] = True
    betting.players_in -= 1
    betting.records[seat].folds += 1
    note_move(betting, seat, FOLDS, 0)


@inlined
def note_move(betting: Record, seat: int, action: int, paid: int) -> None:
    """Adds to the hand's history, and to the seat's public record."""
    move = betting.moves[betting.move_count]
    betting.move_count += 1
    move.seat, move.street, move.action = seat, betting.street, action
    move.paid, move.total = paid, betting.bets[seat]
    record = betting.records[seat]
    record.raises += action == RAISES
    betting.raised |= (action == RAISES) << seat
    record.entered += paid > 0 and not holds(betting.entered, seat)
    betting.entered |= (paid > 0) << seat


@inlined
def turn_view_to(betting: Record, seat: int) -> None:
    betting.seat = seat
    betting.bet = betting.bets[seat]
    betting.stack = betting.stacks[seat]


@inlined
def note_showdown(betting: Record, seat: int, bluffed: bool) -> None:
    betting.showing |= 1 << seat
    betting.records[seat].showdowns += 1
    betting.records[seat].bluffs += bluffed


@inlined
def add_shown(betting: Record, seat: int, cards: Array, quality: float, percentile: float) -> None:
    shown = betting.shown[betting.shown_count]
    betting.shown_count += 1
    shown.seat, shown.card_count, shown.quality, shown.percentile = seat, len(cards), quality, percentile
    for place in range(len(cards)):
        shown.cards[place] = cards[place]


@inlined
def end_hand(betting: Record, stakes: Record) -> None:
    """Works out each seat's gain, once the pots have been paid into the stacks."""
    for seat in range(betting.seats):
        betting.won[seat] = betting.stacks[seat] - min(betting.bankrolls[seat], stakes.cap)
    betting.to_act = NOBODY


@kernel
def throw_in_hands(deck: Record, betting: Record, hands: Array) -> None:
    """Gathers each seat's cards, folded or not, from the button's left."""
    seat = betting.button
    for _ in range(betting.players_dealt):
        seat = next_seat(betting.dealt, seat)
        throw_in_sorted(deck, hands[seat])


@inlined
def set_aside_all(deck: Record, cards: Array) -> bool:
    """False if one of them isn't in the deck."""
    found = True
    for card in cards:
        found &= set_aside(deck, card)
    return found


@kernel
def redeal_hands(deck: Record, betting: Record, hands: Array) -> None:
    """Gives the seat that is shown the view its cards, if it has seen them, and draws everyone else's."""
    for seat in range(betting.seats):
        known = seat == betting.seat and betting.card_count > 0
        for place in range(hands.shape[1] if holds(betting.dealt, seat) else 0):
            hands[seat, place] = betting.cards[place] if known else draw(deck)

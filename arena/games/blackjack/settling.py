"""The end of a round of blackjack: the dealer's play, and the payments."""

from arena.cards.riffles import throw_in_sorted
from arena.compiling.kernel import Record, inlined, kernel
from arena.games.banking.totals import TWENTY_ONE
from arena.games.blackjack.hands import add_card, has_natural, is_two_card_21, play_as_dealer, total_of
from arena.games.blackjack.layout import TENTHS
from arena.games.blackjack.shoe import expose, take_card
from arena.games.blackjack.tallying import note_result
from arena.games.table import NOBODY


@kernel
def finish_round(table: Record) -> None:
    view, dealer = table.spot, table.dealer
    watched = table.bettors == 0
    if watched:  # someone else is taken to play, so that the shoe moves on for those who watch it
        play_as_dealer(table, table.bystander)
    second = table.hole if view.peek else take_card(table)
    table.hole_shown_at = view.move_count
    expose(view, second)
    add_card(dealer, second)
    if watched or _a_hand_waits(table):
        play_as_dealer(table, dealer)
    for seat in range(view.seats):
        if view.dealt >> seat & 1:
            view.won[seat] = _winnings(table, table.boxes[seat])
            note_result(table, seat)
    if table.deck.imperfect:
        _throw_in_hands(table)
    view.to_act = NOBODY


@inlined
def _a_hand_waits(table: Record) -> bool:
    """The dealer doesn't draw against busts, surrenders and naturals."""
    for seat in range(table.spot.seats):
        box = table.boxes[seat]
        for number in range(box.hand_count):
            hand = box.hands[number]
            if hand.hard <= TWENTY_ONE and not hand.surrendered and not has_natural(box):
                return True
    return False


@inlined
def _winnings(table: Record, box: Record) -> int:
    view, dealer_natural = table.spot, is_two_card_21(table.dealer)
    won = 2 * box.insurance if dealer_natural else -box.insurance
    if has_natural(box):
        stake = box.hands[0].stake
        if box.insurance and view.even_money:
            return stake
        return won if dealer_natural else won + stake // TENTHS * view.natural_pays
    for number in range(box.hand_count):
        hand = box.hands[number]
        won += -hand.stake if dealer_natural else _against(hand, total_of(table.dealer))
    return won


@inlined
def _against(hand: Record, dealer_total: int) -> int:
    if hand.surrendered:
        return -hand.stake // 2
    # A bust ranks below any total, and the player's below the dealer's, so he loses if both bust.
    own = total_of(hand) if hand.hard <= TWENTY_ONE else -1
    to_beat = dealer_total if dealer_total <= TWENTY_ONE else 0
    return hand.stake * ((own > to_beat) - (own < to_beat))


@kernel
def _throw_in_hands(table: Record) -> None:
    for seat in range(table.spot.seats):
        for hand in table.boxes[seat].hands[: table.boxes[seat].hand_count]:
            throw_in_sorted(table.deck, hand.cards[: hand.card_count])
    for hand in (table.bystander, table.dealer):
        throw_in_sorted(table.deck, hand.cards[: hand.card_count])

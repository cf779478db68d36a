"""What each seat of a pontoon table may see."""

from arena.compiling.bits import lowest_bit
from arena.compiling.kernel import Record, inlined, kernel
from arena.games.banking.totals import is_soft, points
from arena.games.pontoon.hands import is_bust, total_of
from arena.games.pontoon.layout import MOST_CARDS, PLAYING, THROWING


@kernel
def ask(table: Record, seat: int, decision: int) -> None:
    view, player = table.spot, table.players[seat]
    view.to_act, view.asked = seat, decision
    _turn_view_to(view, seat)
    for number in range(player.hand_count):
        for place in range(player.hands[number].count):
            view.own_hands[number * MOST_CARDS + place] = player.hands[number].cards[place]
    if decision == PLAYING:
        hand, cards_left = player.hands[view.playing], table.deck.size - table.deck.dealt
        _show_own(view, hand)
        first_two = hand.count == 2 and seat != view.dealer
        pair = first_two and points(hand.cards[0]) == points(hand.cards[1])
        view.can_hit = cards_left > 0
        view.can_double = first_two and cards_left > 0
        view.can_split = pair and player.hand_count < table.split_hands and cards_left > 1
    elif decision == THROWING:
        kept = player.kept
        while kept:
            view.cards[view.card_count] = lowest_bit(kept)
            view.card_count += 1
            kept &= kept - 1
        view.thrown_count = view.card_counts[seat] - view.card_count


@kernel
def show(table: Record, seat: int) -> int:
    """The dealer's cards are turned up at the end, with every hand that could still win."""
    view, dealer = table.spot, table.players[table.spot.dealer]
    _turn_view_to(view, seat)
    view.dealer_total, view.move_count = total_of(dealer.hands[0]), 0
    for other in range(view.seats):
        player = table.players[other]
        for hand in player.hands[: player.hand_count]:
            if other == seat:
                _show_own(view, hand)
            if other == view.dealer or not (dealer.natural or is_bust(hand)):
                for card in hand.cards[: hand.count]:
                    view.moves[view.move_count], view.face_up_seats[view.move_count] = card, other
                    view.move_count += 1
    return 0


@inlined
def _turn_view_to(view: Record, seat: int) -> None:
    for place in range(view.card_count):
        view.cards[place] = 0
    view.own_hands[:] = 0
    view.seat = seat
    view.card_count = view.thrown_count = view.total = 0
    view.soft = view.can_hit = view.can_double = view.can_split = False


@inlined
def _show_own(view: Record, hand: Record) -> None:
    view.total, view.soft = total_of(hand), is_soft(hand.hard, hand.has_ace)
    for place in range(hand.count):
        view.cards[view.card_count] = hand.cards[place]
        view.card_count += 1

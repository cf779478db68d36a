"""The end of a round of pontoon: the cards are thrown in, the bets are paid, and the deal moves."""

from arena.cards.notation import DECK_SIZE
from arena.cards.riffles import throw_in
from arena.compiling.bits import count_bits, lowest_bit
from arena.compiling.kernel import Record, inlined, kernel
from arena.games.actions import ACCEPTED, ILLEGAL, KIND_BITS, KIND_MASK, SAFE
from arena.games.banking.move_log import log_move
from arena.games.pontoon.actions import THROWS_CARD, THROWS_REST
from arena.games.pontoon.hands import is_bust, left_of, total_of
from arena.games.pontoon.layout import PASSES, ROTATES, THROWING
from arena.games.pontoon.showing import ask
from arena.games.table import NOBODY

NATURAL_PAYS = 2


@kernel
def gather_from(table: Record, seat: int) -> None:
    """The dealer throws in first, and then each seat to his left. A seat with one card isn't asked."""
    view = table.spot
    while table.deck.imperfect or table.stacking:
        player = table.players[seat]
        if table.stacking and count_bits(player.kept) > 1:
            ask(table, seat, THROWING)
            return
        _throw_rest(table, player)
        seat = left_of(view, seat)
        if seat == view.dealer:
            break
    _pay(table)
    _move_deal(table)
    view.to_act = NOBODY


@inlined
def take_throw(table: Record, action: int) -> int:
    seat, card = table.spot.to_act, action >> KIND_BITS
    player = table.players[seat]
    if action in (THROWS_REST, SAFE):
        action = THROWS_REST
        _throw_rest(table, player)
    elif action & KIND_MASK == THROWS_CARD and card < DECK_SIZE and player.kept >> card & 1:
        _throw(table, player, card)
    else:
        return ILLEGAL
    log_move(table.log, seat, action)
    gather_from(table, seat)
    return ACCEPTED


@inlined
def _throw(table: Record, player: Record, card: int) -> None:
    player.kept &= ~(1 << card)
    throw_in(table.deck, card)


@inlined
def _throw_rest(table: Record, player: Record) -> None:
    while player.kept:
        _throw(table, player, lowest_bit(player.kept))


@inlined
def _pay(table: Record) -> None:
    view = table.spot
    dealer, dealers_score = table.players[view.dealer], table.scores[view.dealer]
    dealers_score.deals += 1
    for seat in range(view.seats):
        player, score = table.players[seat], table.scores[seat]
        score.rounds += 1
        score.naturals += player.natural
        if seat != view.dealer:
            won = 0
            for hand in player.hands[: player.hand_count]:
                won += hand.bet * _odds(player, hand, dealer)
            view.won[seat] = won
            view.won[view.dealer] -= won
            score.player_won += won
            score.player_staked += player.first_bet
            dealers_score.dealer_won -= won
            dealers_score.dealer_staked += player.first_bet


@inlined
def _odds(player: Record, hand: Record, dealer: Record) -> int:
    if dealer.natural or is_bust(hand):
        return -1
    if player.natural:
        return NATURAL_PAYS
    return 1 if is_bust(dealer.hands[0]) or total_of(hand) > total_of(dealer.hands[0]) else -1


@inlined
def _move_deal(table: Record) -> None:
    view = table.spot
    if table.deal == ROTATES:
        table.next_dealer = left_of(view, view.dealer)
    elif table.deal == PASSES and not table.players[view.dealer].natural:
        seat = left_of(view, view.dealer)
        while seat != view.dealer and not table.players[seat].natural:
            seat = left_of(view, seat)
        table.next_dealer = seat

"""The rules of pontoon, from the bets to the dealer's last card."""

from arena.cards.deck import shuffle
from arena.compiling.kernel import Record, inlined, kernel
from arena.games.actions import ACCEPTED, ILLEGAL, KIND_BITS, SAFE
from arena.games.banking.actions import BETS, DOUBLES, HITS, SPLITS, STANDS
from arena.games.banking.limits import fit_bet
from arena.games.banking.move_log import log_move
from arena.games.banking.totals import TWENTY_ONE
from arena.games.pontoon.hands import add_card, empty, give_card, hand_place, is_bust, left_of, total_of
from arena.games.pontoon.layout import BETTING, BUST, MOST_HANDS, PLAYING, STANDING, THROWING, UNDECLARED
from arena.games.pontoon.settling import gather_from, take_throw
from arena.games.pontoon.showing import ask


@kernel
def start_hand(table: Record, hand: int) -> int:
    view = table.spot
    view.hand, view.dealt, view.dealer = hand, (1 << view.seats) - 1, table.next_dealer
    view.move_count = view.dealer_total = table.log.count = 0
    for seat in range(view.seats):
        player = table.players[seat]
        empty(player.hands[0])
        player.hand_count, player.kept, player.natural = 1, 0, False
        view.won[seat] = view.card_counts[seat] = view.naturals[seat] = view.live_hands[seat] = 0
        for number in range(MOST_HANDS):
            view.sizes[hand_place(seat, number)], view.standings[hand_place(seat, number)] = 0, STANDING
        _place_bet(table, seat, 0)
    _take_bets_after(table, view.dealer)
    return 1


@kernel
def act(table: Record, action: int) -> int:
    view, seat = table.spot, table.spot.to_act
    if view.asked == THROWING:
        return take_throw(table, action)
    if view.asked == PLAYING:
        return _play(table, seat, STANDS if action == SAFE else action)
    amount, verdict = fit_bet(action, view.min_bet, view.max_bet)
    if verdict != ILLEGAL:
        log_move(table.log, seat, BETS | amount << KIND_BITS)
        _place_bet(table, seat, amount)
        _take_bets_after(table, seat)
    return verdict


@inlined
def _place_bet(table: Record, seat: int, amount: int) -> None:
    player = table.players[seat]
    table.spot.bets[seat] = player.first_bet = player.hands[0].bet = amount


@kernel
def _take_bets_after(table: Record, seat: int) -> None:
    view = table.spot
    seat = left_of(view, seat)
    while seat != view.dealer:
        if view.min_bet < view.max_bet:
            ask(table, seat, BETTING)
            return
        _place_bet(table, seat, view.min_bet)
        seat = left_of(view, seat)
    _deal(table)


@inlined
def _deal(table: Record) -> None:
    """One card at a time, from the dealer's left. His own natural ends the round at once."""
    view = table.spot
    shuffle(table.deck)
    seat = view.dealer
    for _ in range(2 * view.seats):
        seat = left_of(view, seat)
        player = table.players[seat]
        give_card(table, seat, 0)
        player.natural = total_of(player.hands[0]) == TWENTY_ONE
        view.live_hands[seat] = seat != view.dealer
    if table.players[view.dealer].natural:
        view.naturals[view.dealer] = True
        gather_from(table, view.dealer)
    else:
        _pass_turn(table, view.dealer)


@kernel
def _pass_turn(table: Record, seat: int) -> None:
    """A natural is declared in its turn. The dealer plays last, if he has a hand left to beat."""
    view = table.spot
    view.playing = 0
    seat = left_of(view, seat)
    while table.players[seat].natural:
        view.naturals[seat], view.live_hands[seat] = True, 0
        seat = left_of(view, seat)
    for other in range(view.seats):
        if view.live_hands[other]:
            ask(table, seat, PLAYING)
            return
    gather_from(table, view.dealer)


@inlined
def _play(table: Record, seat: int, action: int) -> int:
    view, player = table.spot, table.players[seat]
    hand = player.hands[view.playing]
    if action == HITS and view.can_hit:
        give_card(table, seat, view.playing)
        finished = is_bust(hand)
        if seat == view.dealer:
            view.standings[hand_place(seat, view.playing)] = UNDECLARED
        elif finished:
            view.standings[hand_place(seat, view.playing)] = BUST
            view.live_hands[seat] -= 1
    elif action == DOUBLES and view.can_double:
        # The card stays face down, so a bust on it loses only when the hands are shown.
        view.bets[seat] += hand.bet
        hand.bet *= 2
        view.standings[hand_place(seat, view.playing)] = UNDECLARED
        give_card(table, seat, view.playing)
        finished = True
    elif action == SPLITS and view.can_split:
        _split(table, seat, hand)
        finished = False
    elif action == STANDS:
        finished = True
    else:
        return ILLEGAL
    log_move(table.log, seat, action)

    view.playing += finished
    if view.playing < player.hand_count:
        ask(table, seat, PLAYING)
    elif seat == view.dealer:
        gather_from(table, seat)
    else:
        _pass_turn(table, seat)
    return ACCEPTED


@inlined
def _split(table: Record, seat: int, hand: Record) -> None:
    view, player = table.spot, table.players[seat]
    new, first, second = player.hands[player.hand_count], hand.cards[0], hand.cards[1]
    player.hand_count += 1
    new.bet = hand.bet
    view.bets[seat] += hand.bet
    view.live_hands[seat] += 1
    for number, card in ((view.playing, first), (player.hand_count - 1, second)):
        empty(player.hands[number])
        add_card(player.hands[number], card)
        give_card(table, seat, number)

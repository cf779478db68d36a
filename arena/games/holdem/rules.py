"""The rules of hold'em: the deal, the streets and the showdown."""

from arena.cards.deck import draw, fresh_deck, look_at, shuffle
from arena.cards.masks import card_bit
from arena.cards.poker import poker_value
from arena.cards.riffles import throw_in_sorted
from arena.compiling.kernel import Record, inlined, kernel
from arena.games.actions import ILLEGAL
from arena.games.betting.hand import (
    add_shown,
    end_hand,
    note_showdown,
    post_antes,
    redeal_hands,
    seat_players,
    set_aside_all,
    throw_in_hands,
    turn_view_to,
)
from arena.games.betting.pots import award_pots
from arena.games.betting.rounds import offer_next_turn, open_first_round, open_next_round, take_action
from arena.games.betting.seats import holds, next_seat
from arena.games.holdem.layout import BOARD_SIZES, FLOP, HOLE_CARDS, RIVER
from arena.games.holdem.luck import measure_hole_luck, measure_luck, update_equities
from arena.games.holdem.quality import (
    class_of_board,
    holdem_percentile,
    prefetch_qualities,
    prefetch_quality,
    prefetch_turn_class,
    quality_in_class,
)


@kernel
def start_hand(table: Record, hand: int) -> int:
    betting = table.spot.betting
    betting.hand = hand
    if not seat_players(betting, table.stakes):
        return 0
    _deal_hole_cards(table)
    post_antes(betting, table.stakes)
    open_first_round(betting, table.stakes)
    if table.luck_samples:
        measure_hole_luck(table)
    elif table.prefetches:
        _prefetch_next_street(table, FLOP)
    _move_on(table)
    return 1


@kernel
def act(table: Record, action: int) -> int:
    verdict = take_action(table.spot.betting, table.stakes, action)
    if verdict != ILLEGAL:
        _move_on(table)
    return verdict


@kernel
def show(table: Record, seat: int) -> int:
    view, betting = table.spot, table.spot.betting
    turn_view_to(betting, seat)
    if betting.dealt:
        _show_own_cards(table, seat)
    if betting.shown_count == 0:
        for other in range(betting.seats):
            if holds(betting.showing, other):
                quality = _quality_of(table, other)
                percentile = holdem_percentile(table.holdings[other], view.board_mask)
                add_shown(betting, other, table.holes[other], quality, percentile)
    return 0


@kernel
def redeal(table: Record, _: int) -> int:
    view, betting, deck = table.spot, table.spot.betting, table.deck
    fresh_deck(deck)
    if not (
        set_aside_all(deck, betting.cards[:HOLE_CARDS])
        and set_aside_all(deck, view.board[: view.board_count])
    ):
        return 0
    redeal_hands(deck, betting, table.holes)
    for seat in range(betting.seats):
        table.holdings[seat] = card_bit(table.holes[seat, 0]) | card_bit(table.holes[seat, 1])
    _show_own_cards(table, betting.seat)
    return 1


@kernel
def prefetch_for(view: Record, _: int) -> int:
    prefetch_quality(view.holding, view.board_count, view.board_class)
    return 0


@inlined
def _deal_hole_cards(table: Record) -> None:
    view, betting = table.spot, table.spot.betting
    shuffle(table.deck)
    view.board_count = view.board_mask = view.board_class = 0
    seat = betting.button
    for _ in range(betting.players_dealt):
        seat = next_seat(betting.dealt, seat)
        first, second = draw(table.deck), draw(table.deck)
        table.holes[seat, 0], table.holes[seat, 1] = first, second
        table.holdings[seat] = card_bit(first) | card_bit(second)


@inlined
def _move_on(table: Record) -> None:
    """Deals on until someone has a decision, or the hand is over."""
    betting = table.spot.betting
    while not offer_next_turn(betting, table.stakes):
        if betting.players_in == 1 or betting.street == RIVER:
            _settle(table)
            return
        _deal_street(table)
    _show_own_cards(table, betting.to_act)


@kernel
def _deal_street(table: Record) -> None:
    view = table.spot
    if table.luck_samples:
        update_equities(table)
    open_next_round(view.betting, table.stakes)
    for _ in range(_cards_dealt_on(view.betting.street)):
        card = draw(table.deck)
        view.board[view.board_count] = card
        view.board_count += 1
        view.board_mask |= card_bit(card)
    view.board_class = (
        table.next_class if table.next_board == view.board_mask else class_of_board(view.board_mask)
    )
    if table.luck_samples:
        if table.prefetches:
            prefetch_qualities(table.holdings, view.betting.live, view.board_count, view.board_class)
        measure_luck(table)
    elif table.prefetches and view.betting.street < RIVER:
        _prefetch_next_street(table, view.betting.street + 1)


@kernel
def _prefetch_next_street(table: Record, street: int) -> None:
    """Loads its qualities into the processor's cache while this street is bet.

    It is not for use where luck is measured: looking ahead reorders the cards from which that samples.
    """
    board = table.spot.board_mask
    for place in range(table.deck.dealt, table.deck.dealt + _cards_dealt_on(street)):
        board |= card_bit(look_at(table.deck, place))
    table.next_board, table.next_class = board, class_of_board(board)
    prefetch_qualities(table.holdings, table.spot.betting.live, BOARD_SIZES[street], table.next_class)
    if street == FLOP:
        prefetch_turn_class(board | card_bit(look_at(table.deck, table.deck.dealt + _cards_dealt_on(FLOP))))


@inlined
def _cards_dealt_on(street: int) -> int:
    return 3 if street == FLOP else 1


@inlined
def _quality_of(table: Record, seat: int) -> float:
    return quality_in_class(table.holdings[seat], table.spot.board_count, table.spot.board_class)


@inlined
def _show_own_cards(table: Record, seat: int) -> None:
    betting = table.spot.betting
    table.spot.holding = table.holdings[seat]
    betting.card_count = HOLE_CARDS
    betting.cards[0], betting.cards[1] = table.holes[seat, 0], table.holes[seat, 1]


@kernel
def _settle(table: Record) -> None:
    betting, board = table.spot.betting, table.spot.board_mask
    if betting.players_in > 1:
        for seat in range(betting.seats):
            table.values[seat] = 0
            if holds(betting.live & ~table.mucking, seat):
                table.values[seat] = poker_value(table.holdings[seat] | board)
                note_showdown(betting, seat, holds(betting.raised, seat) and _quality_of(table, seat) < 50)
    award_pots(betting, table.values)
    end_hand(betting, table.stakes)
    if table.deck.imperfect:
        throw_in_hands(table.deck, betting, table.holes)
        throw_in_sorted(table.deck, table.spot.board[: table.spot.board_count])

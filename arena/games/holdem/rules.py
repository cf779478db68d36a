"""The rules of hold'em: the deal, the streets and the showdown.

House rules keep this order of play, and replace the steps that are marked `in_variants`.
"""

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
from arena.games.holdem.layout import BOARD_SIZES, FLOP, HOLE_CARDS, RIVER, TURN
from arena.games.holdem.luck import measure_hole_luck, measure_luck, update_equities
from arena.games.holdem.quality import (
    class_of_board,
    holdem_percentile,
    prefetch_qualities,
    prefetch_quality,
    prefetch_turn_class,
    quality_in_class,
)
from arena.games.holdem.variant import steps as variant
from arena.games.variants.layout import in_variants


@kernel
def start_hand(table: Record, hand: int) -> int:
    betting = table.spot.betting
    betting.hand = hand
    if not seat_players(betting, table.stakes):
        return 0
    _deal_hole_cards(table)
    post_antes(betting, table.stakes)
    open_first_round(betting, table.stakes)
    _open_hand(table)
    _move_on(table)
    return 1


@kernel
def act(table: Record, action: int) -> int:
    verdict = _take_answer(table, action)
    if verdict != ILLEGAL:
        _move_on(table)
    return verdict


@kernel
def show(table: Record, seat: int) -> int:
    betting = table.spot.betting
    turn_view_to(betting, seat)
    if betting.dealt:
        _show_own_cards(table, seat)
    if betting.shown_count == 0:
        for other in range(betting.seats):
            if holds(betting.showing, other):
                _show_hand(table, other)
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
        holding = 0
        for place in range(_hole_cards(table)):
            card = table.holes[seat, place] = draw(table.deck)
            holding |= card_bit(card)
        table.holdings[seat] = holding


@inlined
def _move_on(table: Record) -> None:
    """Deals on until someone has a decision, or the hand is over."""
    betting = table.spot.betting
    while not _offer_turn(table):
        if betting.players_in == 1 or _is_last_street(table):
            _settle(table)
            return
        _deal_street(table)
    _show_own_cards(table, betting.to_act)


@kernel
def _deal_street(table: Record) -> None:
    view = table.spot
    _close_street(table)
    view.betting.street = min(view.betting.street, TURN)  # any card after the river is bet as the river is
    open_next_round(view.betting, table.stakes)
    for _ in range(_cards_dealt_on(view.betting.street)):
        card = draw(table.deck)
        view.board[view.board_count] = card
        view.board_count += 1
        view.board_mask |= card_bit(card)
    _open_street(table)


@kernel
def _settle(table: Record) -> None:
    betting = table.spot.betting
    if betting.players_in > 1:
        for seat in range(betting.seats):
            table.values[seat] = 0
            if holds(betting.live & ~table.mucking, seat):
                table.values[seat] = _value_of(table, seat)
                note_showdown(betting, seat, holds(betting.raised, seat) and _is_weak(table, seat))
    _pay_out(table)
    if table.deck.imperfect:
        throw_in_sorted(table.deck, table.spot.board[: table.spot.board_count])


@in_variants(variant.hole_cards)
def _hole_cards(table: Record) -> int:
    return HOLE_CARDS


@in_variants(variant.open_hand)
def _open_hand(table: Record) -> None:
    if table.luck_samples:
        measure_hole_luck(table)
    elif table.prefetches:
        _prefetch_next_street(table, FLOP)


@in_variants(variant.offer_turn)
def _offer_turn(table: Record) -> bool:
    return offer_next_turn(table.spot.betting, table.stakes)


@in_variants(variant.take_answer)
def _take_answer(table: Record, action: int) -> int:
    return take_action(table.spot.betting, table.stakes, action)


@in_variants(variant.is_last_street)
def _is_last_street(table: Record) -> bool:
    return table.spot.betting.street == RIVER


@in_variants(variant.close_street)
def _close_street(table: Record) -> None:
    if table.luck_samples:
        update_equities(table)


@in_variants(variant.open_street)
def _open_street(table: Record) -> None:
    view = table.spot
    view.board_class = (
        table.next_class if table.next_board == view.board_mask else class_of_board(view.board_mask)
    )
    if table.luck_samples:
        if table.prefetches:
            prefetch_qualities(table.holdings, view.betting.live, view.board_count, view.board_class)
        measure_luck(table)
    elif table.prefetches and view.betting.street < RIVER:
        _prefetch_next_street(table, view.betting.street + 1)


@in_variants(variant.show_own_cards)
def _show_own_cards(table: Record, seat: int) -> None:
    betting = table.spot.betting
    table.spot.holding = table.holdings[seat]
    betting.card_count = HOLE_CARDS
    betting.cards[0], betting.cards[1] = table.holes[seat, 0], table.holes[seat, 1]


@in_variants(variant.show_hand)
def _show_hand(table: Record, seat: int) -> None:
    percentile = holdem_percentile(table.holdings[seat], table.spot.board_mask)
    add_shown(table.spot.betting, seat, table.holes[seat], _quality_of(table, seat), percentile)


@in_variants(variant.value_of)
def _value_of(table: Record, seat: int) -> int:
    return poker_value(table.holdings[seat] | table.spot.board_mask)


@in_variants(variant.is_weak)
def _is_weak(table: Record, seat: int) -> bool:
    return _quality_of(table, seat) < 50


@in_variants(variant.pay_out)
def _pay_out(table: Record) -> None:
    award_pots(table.spot.betting, table.values)
    end_hand(table.spot.betting, table.stakes)
    if table.deck.imperfect:
        throw_in_hands(table.deck, table.spot.betting, table.holes)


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

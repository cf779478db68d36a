"""The rules of Leduc hold'em: a card each, a round of betting, a card for both, and another round."""

from arena.cards.deck import draw, fresh_deck, shuffle
from arena.compiling.kernel import Record, inlined, kernel
from arena.games.actions import ILLEGAL
from arena.games.betting.actions import CALLS, FOLDS
from arena.games.betting.hand import (
    add_shown,
    end_hand,
    note_showdown,
    post_antes,
    redeal_hands,
    seat_players,
    set_aside_all,
    turn_view_to,
)
from arena.games.betting.pots import award_pots
from arena.games.betting.raising import ADJUSTMENTS as BETTING_ADJUSTMENTS
from arena.games.betting.rounds import offer_next_turn, open_first_round, open_next_round, take_action
from arena.games.betting.seats import holds
from arena.games.leduc.layout import SEATS
from arena.games.leduc.ranking import FIGURES, NO_BOARD, hand_value

NOTHING_TO_FOLD_TO = max(BETTING_ADJUSTMENTS) + 1
ADJUSTMENTS = BETTING_ADJUSTMENTS | {NOTHING_TO_FOLD_TO: "a player with nothing to call can't fold"}


@kernel
def start_hand(table: Record, hand: int) -> int:
    view, betting = table.spot, table.spot.betting
    betting.hand = hand
    seat_players(betting, table.stakes)
    shuffle(table.deck)
    view.board_count, view.board[0] = 0, NO_BOARD
    for seat in (1 - betting.button, betting.button):
        table.holes[seat, 0] = draw(table.deck)
    post_antes(betting, table.stakes)
    open_first_round(betting, table.stakes)
    _move_on(table)
    return 1


@kernel
def act(table: Record, action: int) -> int:
    checks_instead = action == FOLDS and table.spot.betting.to_call == 0
    verdict = take_action(table.spot.betting, table.stakes, CALLS if checks_instead else action)
    if verdict != ILLEGAL:
        _move_on(table)
    return NOTHING_TO_FOLD_TO if checks_instead else verdict


@kernel
def show(table: Record, seat: int) -> int:
    betting = table.spot.betting
    turn_view_to(betting, seat)
    if betting.dealt:
        _show_own_card(table, seat)
    betting.shown_count = 0
    for other in range(SEATS):
        if holds(betting.showing, other):
            quality, percentile = _figures(table, other)
            add_shown(betting, other, table.holes[other], quality, percentile)
    return 0


@kernel
def redeal(table: Record, _: int) -> int:
    view, betting, deck = table.spot, table.spot.betting, table.deck
    fresh_deck(deck)
    if not (set_aside_all(deck, betting.cards[:1]) and set_aside_all(deck, view.board[: view.board_count])):
        return 0
    redeal_hands(deck, betting, table.holes)
    _show_own_card(table, betting.seat)
    return 1


@kernel
def _move_on(table: Record) -> None:
    view, betting = table.spot, table.spot.betting
    while not offer_next_turn(betting, table.stakes):
        if betting.players_in == 1 or view.board_count:
            _settle(table)
            return
        open_next_round(betting, table.stakes)
        view.board_count, view.board[0] = 1, draw(table.deck)
    _show_own_card(table, betting.to_act)


@inlined
def _figures(table: Record, seat: int) -> tuple[float, float]:
    card, board = table.holes[seat, 0], table.spot.board[0]
    return FIGURES[card, board, 0], FIGURES[card, board, 1]


@inlined
def _show_own_card(table: Record, seat: int) -> None:
    view = table.spot
    view.betting.card_count, view.betting.cards[0] = 1, table.holes[seat, 0]
    view.quality, view.percentile = _figures(table, seat)


@inlined
def _settle(table: Record) -> None:
    betting = table.spot.betting
    if betting.players_in > 1:
        for seat in range(SEATS):
            table.values[seat] = hand_value(table.holes[seat, 0], table.spot.board[0])
            note_showdown(betting, seat, holds(betting.raised, seat) and _figures(table, seat)[0] < 50)
    award_pots(betting, table.values)
    end_hand(betting, table.stakes)

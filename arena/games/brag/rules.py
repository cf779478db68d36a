"""The rules of brag: Bell's, and the traditional ones."""

from arena.cards.brag import HAND_SIZE, hand_index
from arena.cards.deck import draw, fresh_deck, shuffle
from arena.compiling.bits import count_bits, lowest_bit
from arena.compiling.kernel import Record, inlined, kernel
from arena.games.actions import ACCEPTED, ILLEGAL, KIND_MASK, SAFE
from arena.games.betting.actions import CALLS, FOLDS, RAISES, RAISES_TO
from arena.games.betting.hand import (
    add_shown,
    fold,
    note_move,
    pay,
    post_antes,
    redeal_hands,
    risen,
    seat_players,
    set_aside_all,
    turn_view_to,
)
from arena.games.betting.pots import best_hands
from arena.games.betting.raising import CAPPED, NO_CHIPS, NO_RAISING, fit_raise, offer_raise
from arena.games.betting.seats import holds, next_seat, without
from arena.games.brag import twists
from arena.games.brag.actions import LOOKS, SEES
from arena.games.brag.showdown import settle, settle_seen
from arena.games.table import MAX_SEATS, NOBODY
from arena.games.variants.layout import in_variants
from arena.games.variants.steps import is_asking

UNSEEN = 50.0
"""The quality and the percentile of cards that one hasn't looked at."""


@kernel
def start_hand(table: Record, hand: int) -> int:
    view, betting = table.spot, table.spot.betting
    betting.hand = hand
    if not seat_players(betting, table.stakes):
        return 0
    _deal(table)
    post_antes(betting, table.stakes)
    betting.stake = risen(betting, table.stakes.min_bet)
    view.blind = betting.dealt if table.deal_blind else 0
    view.covering = view.cover_count = 0
    if table.luck_samples:
        _measure_luck(table)
    _open_round(table)
    _move_on(table)
    return 1


@kernel
def act(table: Record, action: int) -> int:
    view, betting = table.spot, table.spot.betting
    seat, verdict = betting.to_act, ACCEPTED
    if _is_choosing(table):
        verdict = _take_choice(table, action)
        _move_on(table)
        return verdict
    if action == LOOKS and holds(view.blind, seat):
        view.blind = without(view.blind, seat)
        note_move(betting, seat, LOOKS, 0)
        _offer_turn(table, seat)
        return ACCEPTED
    if action == SEES and view.can_see:
        note_move(betting, seat, SEES, pay(betting, seat, 2 * betting.to_call))
        settle_seen(table, seat, _bidders(table))
        return ACCEPTED

    if action in (FOLDS, SAFE):
        fold(betting, seat)
    elif action == CALLS:
        _bid(table, seat, 0)
    elif action & KIND_MASK in (RAISES, RAISES_TO):
        total, verdict = fit_raise(betting, action)
        _bid(table, seat, total)
    else:
        return ILLEGAL
    betting.waiting = without(betting.waiting, seat)
    _move_on(table)
    return verdict


@kernel
def show(table: Record, seat: int) -> int:
    betting = table.spot.betting
    turn_view_to(betting, seat)
    if betting.dealt:
        _show_own_cards(table, seat)
    betting.shown_count = 0
    for other in range(betting.seats):
        if holds(betting.showing, other):
            ranked = table.ranked[other]
            add_shown(betting, other, table.holes[other], ranked.quality, ranked.percentile)
    return 0


@kernel
def redeal(table: Record, _: int) -> int:
    betting = table.spot.betting
    fresh_deck(table.deck)
    if not set_aside_all(table.deck, betting.cards[: betting.card_count]):
        return 0
    redeal_hands(table.deck, betting, table.holes)
    for seat in range(betting.seats):
        if holds(betting.dealt, seat):
            _rank(table, seat)
    _show_own_cards(table, betting.seat)
    return 1


@inlined
def _deal(table: Record) -> None:
    betting = table.spot.betting
    shuffle(table.deck)
    seat = betting.button
    for _ in range(betting.players_dealt):
        seat = next_seat(betting.dealt, seat)
        hole = table.holes[seat]
        for place in range(HAND_SIZE):
            hole[place] = draw(table.deck)
        _rank(table, seat)


@inlined
def _rank(table: Record, seat: int) -> None:
    hole = table.holes[seat]
    table.ranked[seat] = twists.ranking_at(table.ranking).hands[hand_index(hole[0], hole[1], hole[2])]
    table.values[seat] = table.ranked[seat].value


@kernel
def _measure_luck(table: Record) -> None:
    """Every card is dealt at once, so a seat's equity goes from an even share to all or nothing."""
    betting = table.spot.betting
    best = best_hands(betting.dealt, table.values)
    for seat in range(betting.seats):
        if holds(betting.dealt, seat):
            table.luck[seat, 0] += betting.pot * (
                holds(best, seat) / count_bits(best) - 1 / betting.players_dealt
            )


@inlined
def _bidders(table: Record) -> int:
    return table.spot.betting.live & ~table.spot.covering


@inlined
def _open_round(table: Record) -> None:
    view, betting = table.spot, table.spot.betting
    view.round_seats = betting.waiting = _bidders(table)
    view.first_bidder = NOBODY
    betting.to_act = betting.button
    for seat in range(MAX_SEATS):
        betting.bets[seat] = 0
    _open_twist(table)


@kernel
def _move_on(table: Record) -> None:
    """Goes round until someone has a decision, or the hand is over."""
    betting = table.spot.betting
    while count_bits(_bidders(table)) > 1:
        if betting.waiting == 0:
            two_must_show = not table.spot.traditional and betting.players_in == 2
            if two_must_show or betting.street + 1 == table.rounds:
                break
            betting.street += 1
            _open_round(table)
        if _offer_choice(table):
            _show_own_cards(table, betting.to_act)
            return
        seat = next_seat(betting.waiting, betting.to_act)
        if not table.spot.traditional and betting.stacks[seat] < betting.stake:
            break
        if betting.stacks[seat]:
            _offer_turn(table, seat)
            return
        _cover(table, seat)
        betting.waiting = without(betting.waiting, seat)
    settle(table, _bidders(table))


@inlined
def _price(table: Record, seat: int) -> int:
    """A blind player pays half, rounded up."""
    stake = table.spot.betting.stake
    return (stake + 1) // 2 if holds(table.spot.blind, seat) else stake


@inlined
def _offer_turn(table: Record, seat: int) -> None:
    view, betting = table.spot, table.spot.betting
    betting.to_act = seat
    turn_view_to(betting, seat)
    _show_own_cards(table, seat)
    price, blind = _price(table, seat), holds(view.blind, seat)
    betting.to_call = min(price, betting.stack)

    most = risen(betting, table.limit) // (2 if blind else 1)
    bar = NO_RAISING if not view.traditional else CAPPED if most <= price else 0
    offer_raise(
        betting, bar or (NO_CHIPS if betting.stack <= price else 0), price + 1, min(most, betting.stack)
    )

    others = without(_bidders(table), seat)
    visible = count_bits(others) == 1 and (blind or not holds(view.blind, lowest_bit(others)))
    view.can_see = view.traditional and visible and betting.stack >= 2 * price


@inlined
def _bid(table: Record, seat: int, raised_to: int) -> None:
    """Matches the stake, unless `raised_to` is given."""
    view, betting = table.spot, table.spot.betting
    price = _price(table, seat)
    paid = pay(betting, seat, raised_to or price)
    note_move(betting, seat, RAISES if raised_to else CALLS, paid)
    if view.first_bidder == NOBODY:
        view.first_bidder = seat
    if raised_to:
        betting.stake = 2 * paid if holds(view.blind, seat) else paid
    elif paid < price:
        _cover(table, seat)


@inlined
def _cover(table: Record, seat: int) -> None:
    """A player out of money keeps his claim on the pot as it stands, and the rest bet into a new one."""
    view = table.spot
    view.covering |= 1 << seat
    view.coverers[view.cover_count], view.covered_pots[view.cover_count] = seat, view.betting.pot
    view.cover_count += 1


@inlined
def _show_own_cards(table: Record, seat: int) -> None:
    view, betting = table.spot, table.spot.betting
    looked = not holds(view.blind, seat)
    betting.card_count = HAND_SIZE if looked else 0
    for place in range(HAND_SIZE):
        betting.cards[place] = table.holes[seat, place] if looked else 0
    view.quality = table.ranked[seat].quality if looked else UNSEEN
    view.percentile = table.ranked[seat].percentile if looked else UNSEEN
    _show_twist(table, seat)


@in_variants(twists.open_round)
def _open_twist(table: Record) -> None:
    pass


@in_variants(twists.offer_choice)
def _offer_choice(table: Record) -> bool:
    return False


@in_variants(is_asking)
def _is_choosing(table: Record) -> bool:
    return False


@in_variants(twists.take_a_choice)
def _take_choice(table: Record, action: int) -> int:
    return ILLEGAL


@in_variants(twists.show_twist)
def _show_twist(table: Record, seat: int) -> None:
    pass

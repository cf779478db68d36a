"""The rules of a round of blackjack: bets, the deal, insurance, and each hand's play."""

import numpy as np

from arena.compiling.kernel import Record, inlined, kernel
from arena.games.actions import ACCEPTED, ILLEGAL, KIND_BITS, KIND_MASK, SAFE
from arena.games.banking.actions import (
    BETS,
    DECLINES,
    DOUBLES,
    HITS,
    INSURES,
    SITS_OUT,
    SPLITS,
    STANDS,
    SURRENDERS,
)
from arena.games.banking.totals import ACE, TEN, TWENTY_ONE, card_value, is_soft, points
from arena.games.blackjack.hands import add_card, deal_to, has_natural, open_hand, total_of
from arena.games.blackjack.layout import BETTING, INSURING, PLAYING, SEAT_SHIFT, TENTHS
from arena.games.blackjack.settling import finish_round
from arena.games.blackjack.shoe import prepare_shoe, take_card
from arena.games.blackjack.tallying import note_count

BELOW_MINIMUM, ABOVE_MAXIMUM = 1, 2
ADJUSTMENTS = {
    BELOW_MINIMUM: "the least bet is {view.min_bet}",
    ABOVE_MAXIMUM: "the most that can be bet is {view.highest_bet}",
}
_USUAL_CARDS = 4
"""Copying this many of a hand's cards, held or not, is quicker than looking how many it has."""


@kernel
def start_hand(table: Record, hand: int) -> int:
    view = table.spot
    view.hand, view.dealt = hand, 0
    for seat in range(view.seats):
        box = table.boxes[seat]
        box.funds += view.won[seat]
        view.bankrolls[seat] = box.funds
        box.staked = box.insurance = box.hand_count = box.playing = view.won[seat] = view.bets[seat] = 0
        if box.funds >= view.min_bet * TENTHS:
            view.dealt |= 1 << seat
    if not view.dealt:
        return 0
    prepare_shoe(table)
    note_count(table)
    open_hand(table.dealer, 0)
    open_hand(table.bystander, 0)
    view.action_count = table.bettors = view.up = view.dealer_total = view.dealer_card_count = 0
    ask_for_bet(table, 0)
    return 1


@kernel
def act(table: Record, action: int) -> int:
    decision = table.spot.decision
    if decision == PLAYING:
        return _play(table, STANDS if action == SAFE else action)
    if decision == BETTING:
        return _place_bet(table, BETS | table.spot.min_bet << KIND_BITS if action == SAFE else action)
    return _insure(table, DECLINES if action == SAFE else action)


@kernel
def show(table: Record, seat: int) -> int:
    view, box = table.spot, table.boxes[seat]
    _turn_view_to(table, seat, box.hand_count - 1)
    view.funds = box.funds + view.won[seat]
    for number in range(box.hand_count):
        view.own_hands[number] = box.hands[number]
        view.totals[number] = total_of(box.hands[number])
    view.dealer_total, view.dealer_card_count = total_of(table.dealer), table.dealer.card_count
    for place in range(table.dealer.card_count):
        view.dealer_cards[place] = table.dealer.cards[place]
    for other in range(view.seats):
        view.gains[other] = view.won[other] / TENTHS
    return 0


@inlined
def ask_for_bet(table: Record, first: int) -> bool:
    """False if no seat from this one on is in the round."""
    view = table.spot
    for seat in range(first, view.seats):
        if view.dealt >> seat & 1:
            _ask(table, seat, BETTING, -1)
            return True
    return False


@inlined
def _place_bet(table: Record, action: int) -> int:
    view, verdict = table.spot, ACCEPTED
    seat = view.to_act
    if action & KIND_MASK == BETS:
        box, bet = table.boxes[seat], action >> KIND_BITS
        if bet < view.min_bet:
            bet, verdict = view.min_bet, BELOW_MINIMUM
        elif bet > view.max_bet or bet * TENTHS > box.funds:
            bet, verdict = min(view.max_bet, box.funds // TENTHS), ABOVE_MAXIMUM
        view.bets[seat], box.staked, box.hand_count = bet, bet * TENTHS, 1
        open_hand(box.hands[0], box.staked)
        view.records[seat].entered += 1
        table.bettors += 1
    elif action != SITS_OUT:
        return ILLEGAL
    _note_action(table, action & KIND_MASK)
    if not ask_for_bet(table, seat + 1):
        _deal(table)
    return verdict


@kernel
def _deal(table: Record) -> None:
    view, dealer = table.spot, table.dealer
    _deal_a_card_each(table)
    deal_to(table, dealer)
    view.up, view.dealer_cards[0], view.dealer_card_count = card_value(dealer.cards[0]), dealer.cards[0], 1
    _deal_a_card_each(table)
    if view.peek:
        table.hole = take_card(table)
    if not (dealer.has_ace and _offer_insurance(table, 0)):
        _peek(table)


@inlined
def _deal_a_card_each(table: Record) -> None:
    for seat in range(table.spot.seats):
        if table.boxes[seat].hand_count:
            deal_to(table, table.boxes[seat].hands[0])


@kernel
def _offer_insurance(table: Record, first: int) -> bool:
    view = table.spot
    for seat in range(first, view.seats):
        box = table.boxes[seat]
        insurable = view.insurance and box.hand_count > 0 and _can_afford(box, box.staked // 2)
        if insurable or (view.even_money and has_natural(box)):
            _ask(table, seat, INSURING, 0)
            return True
    return False


@inlined
def _insure(table: Record, action: int) -> int:
    seat = table.spot.to_act
    box = table.boxes[seat]
    if action == INSURES:
        box.insurance = box.staked // 2
        box.staked += box.insurance
    elif action != DECLINES:
        return ILLEGAL
    _note_action(table, action)
    if not _offer_insurance(table, seat + 1):
        _peek(table)
    return ACCEPTED


@inlined
def _peek(table: Record) -> None:
    up, hole = table.dealer.hard, points(table.hole)
    if table.spot.peek and up + hole == ACE + TEN and min(up, hole) == ACE:
        finish_round(table)
    else:
        _move_on(table, 0)


@inlined
def _play(table: Record, action: int) -> int:
    view = table.spot
    box = table.boxes[view.to_act]
    hand = box.hands[box.playing]
    if action == STANDS:
        box.playing += 1
    elif action == HITS and view.can_hit:
        deal_to(table, hand)
    elif action == DOUBLES and view.can_double:
        box.staked += hand.stake
        hand.stake *= 2
        deal_to(table, hand)
        box.playing += 1
    elif action == SPLITS and view.can_split:
        _split(box, hand)
    elif action == SURRENDERS and view.can_surrender:
        hand.surrendered = True
        box.playing += 1
    else:
        return ILLEGAL
    _note_action(table, action)
    _move_on(table, view.to_act)
    return ACCEPTED


@inlined
def _split(box: Record, hand: Record) -> None:
    other, first, second = box.hands[box.hand_count], hand.cards[0], hand.cards[1]
    open_hand(hand, hand.stake)
    open_hand(other, hand.stake)
    add_card(hand, first)
    add_card(other, second)
    box.hand_count += 1
    box.staked += hand.stake


@kernel
def _move_on(table: Record, first: int) -> None:
    """Goes from hand to hand until one has a choice. A split hand gets its second card in its turn."""
    for seat in range(first, table.spot.seats):
        box = table.boxes[seat]
        while box.playing < box.hand_count:
            hand = box.hands[box.playing]
            if hand.card_count == 1:
                deal_to(table, hand)
            if total_of(hand) < TWENTY_ONE and _offer_plays(table, seat):
                return
            box.playing += 1
    finish_round(table)


@inlined
def _offer_plays(table: Record, seat: int) -> bool:
    """False if the hand can only stand."""
    view, box = table.spot, table.boxes[seat]
    hand = box.hands[box.playing]
    _ask(table, seat, PLAYING, box.playing)
    two_cards = hand.card_count == 2
    was_split = box.hand_count > 1
    has_room = box.hand_count < view.split_hands
    split_ace = was_split and points(hand.cards[0]) == ACE
    may_add = two_cards & _can_afford(box, hand.stake)
    doubles = table.soft_doubling if view.soft else table.doubling_totals >> view.total & 1 == 1

    # These are & and |, since the branches of `and` and `or` can't be foreseen and cost time.
    view.can_hit = view.hit_split_aces | (not split_ace)
    view.can_double = may_add & doubles & view.can_hit & (view.double_after_split | (not was_split))
    view.can_split = may_add & (view.pair > 0) & has_room & (view.resplit_aces | (not split_ace))
    view.can_surrender = view.surrender & two_cards & (not was_split)
    return view.can_hit or view.can_split


@inlined
def _can_afford(box: Record, more: int) -> bool:
    return box.staked + more <= box.funds


@inlined
def _ask(table: Record, seat: int, decision: int, hand_number: int) -> None:
    view = table.spot
    view.to_act, view.decision = seat, decision
    view.can_hit = view.can_double = view.can_split = view.can_surrender = False
    _turn_view_to(table, seat, hand_number)


@inlined
def _turn_view_to(table: Record, seat: int, hand_number: int) -> None:
    """The number is -1 if the seat has no cards."""
    view, box = table.spot, table.boxes[seat]
    view.seat, view.funds, view.hand_count = seat, box.funds - box.staked, box.hand_count
    if hand_number < 0:
        view.card_count = view.total = view.pair = 0
        view.soft = False
        return
    hand = box.hands[hand_number]
    view.card_count, view.total, view.soft = hand.card_count, total_of(hand), is_soft(hand.hard, hand.has_ace)
    for place in range(_USUAL_CARDS):
        view.cards[place] = hand.cards[place]
    for place in range(_USUAL_CARDS, hand.card_count):
        view.cards[place] = hand.cards[place]
    first, second = card_value(hand.cards[0]), card_value(hand.cards[1])
    view.pair = first * (hand.card_count == 2) * (first == second)


@inlined
def _note_action(table: Record, kind: int) -> None:
    view, place = table.spot, table.spot.action_count
    view.action_count = place + 1
    view.actions[np.uint64(place)] = view.to_act << SEAT_SHIFT | kind

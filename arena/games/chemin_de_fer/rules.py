"""The rules of chemin-de-fer."""

from arena.cards.deck import draw, shuffle
from arena.cards.riffles import throw_in_sorted
from arena.compiling.kernel import Record, inlined, kernel
from arena.games.actions import ACCEPTED, ILLEGAL, KIND_BITS, SAFE
from arena.games.banking.actions import BETS, HITS, STANDS
from arena.games.banking.limits import fit_bet
from arena.games.banking.move_log import log_move
from arena.games.banking.totals import points
from arena.games.chemin_de_fer.layout import (
    BANKER,
    BETTING,
    FREE_TOTAL,
    NATURAL,
    PLAYER,
    PLAYING,
    STOOD,
    VALUES,
)
from arena.games.table import NOBODY


@inlined
def value_of(card: int) -> int:
    return points(card) % VALUES


@kernel
def start_hand(table: Record, hand: int) -> int:
    view = table.spot
    _prepare_shoe(table)
    view.hand, view.dealt, view.banker = hand, 0b11, (hand + 1) % 2
    view.stake = view.face_up_count = view.face_up[0] = table.log.count = 0
    view.shown = STOOD
    for role in (PLAYER, BANKER):
        table.held[role].count = table.held[role].total = view.won[role] = 0
    if view.min_bet < view.max_bet:
        _ask(table, BANKER, BETTING)
    else:
        _deal(table, view.min_bet)
    return 1


@kernel
def act(table: Record, action: int) -> int:
    view = table.spot
    if view.asked == BETTING:
        stake, verdict = fit_bet(action, view.min_bet, view.max_bet)
        if verdict != ILLEGAL:
            log_move(table.log, view.to_act, BETS | stake << KIND_BITS)
            _deal(table, stake)
        return verdict

    role = role_of(view, view.to_act)
    must_draw = role == PLAYER and table.held[PLAYER].total < FREE_TOTAL
    must_stand = role == PLAYER and table.held[PLAYER].total > FREE_TOTAL
    if action == SAFE:
        action = HITS if must_draw else STANDS
    if not ((action == HITS and not must_stand) or (action == STANDS and not must_draw)):
        return ILLEGAL
    log_move(table.log, view.to_act, action)
    if action == HITS:
        card = give_card(table, role)
        if role == PLAYER:
            view.face_up[0], view.face_up_count, view.shown = card, 1, value_of(card)
    if role == PLAYER:
        _ask(table, BANKER, PLAYING)
    else:
        _settle(table)
    return ACCEPTED


@kernel
def show(table: Record, seat: int) -> int:
    view = table.spot
    _turn_view_to(table, seat)
    other = table.held[1 - role_of(view, seat)]
    view.opponent_total, view.opponent_count = other.total, other.count
    for place in range(other.count):
        view.opponent_cards[place] = other.cards[place]
    return 0


@inlined
def role_of(view: Record, seat: int) -> int:
    return BANKER if seat == view.banker else PLAYER


@inlined
def _seat(view: Record, role: int) -> int:
    return view.banker if role == BANKER else 1 - view.banker


@inlined
def _prepare_shoe(table: Record) -> None:
    """Takes the last coup's cards off the count, or shuffles if the cut card has come out."""
    if table.until_cut_card <= 0:
        shuffle(table.deck)
        table.until_cut_card = table.cut_card
        for value in range(VALUES):
            table.shoe[value] = table.full_shoe[value]
    else:
        for held in table.held:
            for place in range(held.count):
                table.shoe[value_of(held.cards[place])] -= 1


@inlined
def _deal(table: Record, stake: int) -> None:
    table.spot.stake = stake
    for role in (PLAYER, BANKER, PLAYER, BANKER):
        give_card(table, role)
    if max(table.held[PLAYER].total, table.held[BANKER].total) >= NATURAL:
        _settle(table)
    else:
        _ask(table, PLAYER, PLAYING)


@kernel
def give_card(table: Record, role: int) -> int:
    deck, held = table.deck, table.held[role]
    if table.replacement and deck.dealt and not deck.stacked:
        shuffle(deck)
    card = draw(deck)
    table.until_cut_card -= 1
    add_card(held, card)
    return card


@inlined
def add_card(held: Record, card: int) -> None:
    held.cards[held.count] = card
    held.count += 1
    held.total = (held.total + value_of(card)) % VALUES


@inlined
def _ask(table: Record, role: int, decision: int) -> None:
    view = table.spot
    view.to_act, view.asked = _seat(view, role), decision
    _turn_view_to(table, view.to_act)


@kernel
def _turn_view_to(table: Record, seat: int) -> None:
    view, role = table.spot, role_of(table.spot, seat)
    own = table.held[role]
    view.seat, view.total, view.card_count = seat, own.total, own.count
    view.opponent_total = view.opponent_count = 0
    for place in range(len(view.cards)):
        view.cards[place] = own.cards[place] if place < own.count else 0
        view.opponent_cards[place] = 0
    for value in range(VALUES):
        view.unseen[value] = table.shoe[value]
    if not table.replacement:
        for place in range(own.count):
            view.unseen[value_of(own.cards[place])] -= 1
        if role == BANKER and view.shown != STOOD:
            view.unseen[view.shown] -= 1


@inlined
def _settle(table: Record) -> None:
    view = table.spot
    for role in (PLAYER, BANKER):
        own, other, seat = table.held[role], table.held[1 - role], _seat(view, role)
        view.won[seat] = view.stake * (int(own.total > other.total) - int(own.total < other.total))
        throw_in_sorted(table.deck, own.cards[: own.count])
        score = table.scores[seat, role]
        score.coups += 1
        score.staked += view.stake
        score.won += view.won[seat]
        score.wins += own.total > other.total
        score.ties += own.total == other.total
    view.to_act = NOBODY

"""Kuhn poker: a whole game in one file, as a user's own would be."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, ClassVar

from arena.games.features import put, put_one_of
from arena.games.toolkit import (
    ACCEPTED,
    CALL,
    CALLS,
    CLOSED,
    COMMON_FIELDS,
    FOLD,
    FOLDS,
    ILLEGAL,
    NOBODY,
    RAISE,
    RAISES,
    SAFE,
    Action,
    Card,
    Decision,
    Game,
    Knowledge,
    Place,
    Record,
    Result,
    Rules,
    Scene,
    Seated,
    Section,
    Transcript,
    Unit,
    draw,
    fill_deck,
    fresh_deck,
    inlined,
    kernel,
    layout,
    parse_cards,
    result_line,
    set_aside,
    shuffle,
    spell,
    stack_deck,
    stored,
    table_layout,
)

PACK = parse_cards("Js Qs Ks")
ANTE = BET = 1
BET_ALREADY = 1
"""The verdict on a raise that becomes a call."""

# The view holds what is public, and the cards of the one seat that it is shown to.
VIEW = layout(
    *COMMON_FIELDS,
    ("first", "i8"),
    ("to_call", "i8"),
    ("paid", "i8", 2),
    ("cards", "i8", 1),
    ("shown_count", "i8"),
    ("shown", "i8", 2),
    ("moves", "i8", 3),
)
TABLE = table_layout(("hands", "i8", 2), view=VIEW)


@kernel
def start_hand(table: Record, hand: int) -> int:
    view = table.spot
    view.hand, view.first, view.dealt = hand, hand % 2, 0b11
    view.move_count = view.to_call = view.shown_count = 0
    shuffle(table.deck)
    for seat in (view.first, 1 - view.first):
        table.hands[seat] = draw(table.deck)
        view.paid[seat], view.won[seat] = ANTE, 0
    _offer_turn(table, view.first)
    return 1


@kernel
def act(table: Record, action: int) -> int:
    view = table.spot
    seat, verdict = view.to_act, ACCEPTED
    if action == SAFE:
        action = FOLDS if view.to_call else CALLS
    elif action == RAISES and view.to_call:
        action, verdict = CALLS, BET_ALREADY
    elif action not in (FOLDS, CALLS, RAISES):
        return ILLEGAL
    _note_move(view, seat, action, BET if action == RAISES else view.to_call if action == CALLS else 0)
    if action == FOLDS:
        _settle(view, 1 - seat)
    elif action == CALLS and view.move_count > 1:
        _show_down(table)
    else:
        _offer_turn(table, 1 - seat)
    return verdict


@kernel
def show(table: Record, seat: int) -> int:
    table.spot.seat, table.spot.cards[0] = seat, table.hands[seat]
    return 0


@kernel
def redeal(table: Record, _: int) -> int:
    view = table.spot
    fresh_deck(table.deck)
    if not set_aside(table.deck, view.cards[0]):
        return 0
    table.hands[view.seat], table.hands[1 - view.seat] = view.cards[0], draw(table.deck)
    return 1


@inlined
def _offer_turn(table: Record, seat: int) -> None:
    view = table.spot
    view.to_act, view.to_call = seat, view.paid[1 - seat] - view.paid[seat]
    show(table, seat)


@inlined
def _note_move(view: Record, seat: int, action: int, paid: int) -> None:
    view.moves[view.move_count] = action
    view.move_count += 1
    view.paid[seat] += paid
    view.records[seat].entered += paid > 0
    view.records[seat].raises += action == RAISES
    view.records[seat].folds += action == FOLDS


@inlined
def _show_down(table: Record) -> None:
    view = table.spot
    view.shown_count = 2
    for seat in range(2):
        view.shown[seat] = table.hands[seat]
        view.records[seat].showdowns += 1
    _settle(view, 0 if table.hands[0] > table.hands[1] else 1)


@inlined
def _settle(view: Record, winner: int) -> None:
    view.won[winner], view.won[1 - winner] = view.paid[1 - winner], -view.paid[1 - winner]
    view.to_act = NOBODY


class KuhnOpening(Seated, layout=VIEW):
    """What `begin` is given."""

    __slots__ = ()


class KuhnView(Decision, layout=VIEW):
    """A decision in Kuhn poker."""

    __slots__ = ()

    cards: Sequence[Card] = stored(item=Card)
    """One card: a jack, a queen or a king."""
    moves: Sequence[Action] = stored(item=Action, length="move_count")
    """The hand's actions so far."""
    to_call: int = stored()
    """What a call would cost."""

    _MENU = ("fold", "call", "raise")
    _SYNONYMS: ClassVar[Mapping[str, str]] = {"check": "call", "bet": "raise"}

    @property
    def can_raise(self) -> bool:
        """Whether a bet or a raise is allowed."""
        return self.to_call == 0

    def _menu_action(self, index: int) -> Action:
        return (FOLD, CALL, RAISE if self.can_raise else CLOSED)[index]

    def _put_features(self, features: Any) -> None:
        put_one_of(features, "holds rank {}", 11, 13, self.cards[0].rank)
        put(features, "acts second", len(self.moves) == 1)
        put(features, "faces a bet", self.to_call > 0)

    def _key(self) -> Hashable:
        return self.cards, self.moves

    def _bucket(self, steps: int, detail: int) -> int:
        return self.cards[0].rank

    def _history(self) -> int:
        return 2 * len(self.moves) + self.to_call

    def __str__(self) -> str:
        situation = "faces a bet" if self.to_call else "is checked to" if self.moves else "acts first"
        return f"Seat {self.seat} holds {spell(self.cards)}, and {situation}."


class KuhnResult(Result, layout=VIEW):
    """A finished hand."""

    __slots__ = ()

    cards: Sequence[Card] = stored(item=Card)
    """One's own cards."""
    moves: Sequence[Action] = stored(item=Action, length="move_count")
    """The hand's actions so far."""
    shown_cards: Sequence[Card] = stored("shown", item=Card, length="shown_count")
    """Each seat's card, after a showdown."""

    def __str__(self) -> str:
        other = 1 - self.seat
        showdown = f"Seat {other} shows {self.shown_cards[other]}. " if self.shown_cards else ""
        return showdown + super().__str__()


class KuhnSettings(Section):
    """A field here would be a section of the config."""


class Kuhn(Game[KuhnSettings]):
    name = "kuhn"
    public_endings = True
    summary = "Kuhn poker: three cards, an ante of 1, and one bet of 1."
    seats = range(2, 3)
    default_seats = 2
    model_bots = ("equilibrium",)
    panel = ("mixed", "honest", *model_bots)
    settings_type = KuhnSettings
    table = TABLE
    rules = Rules(start_hand, act, show)
    redeal, deals_in_private = redeal, True
    view_type = KuhnView
    opening_type = KuhnOpening
    result_type = KuhnResult
    adjustments: ClassVar[Mapping[int, str]] = {BET_ALREADY: "there is only one bet"}

    def set_table(self, table: Record, settings: KuhnSettings, seats: int) -> None:
        fill_deck(table["deck"], PACK)

    def rules_in_words(self, settings: KuhnSettings) -> str:
        return f"ante {ANTE}, one bet of {BET}"

    def unit(self, settings: KuhnSettings) -> Unit:
        return Unit("antes per 100 hands", 100 / ANTE)

    def knowledge(self, table: Record, seat: int) -> Knowledge:
        shown_down = table["spot"]["to_act"] == NOBODY and self.transcribe(table).actions[-1][1] != FOLD
        return Knowledge(table["hands"][[0, 1] if shown_down else [seat]].tolist())

    def transcribe(self, table: Record) -> Transcript:
        view = table["spot"]
        moves = view["moves"][: view["move_count"]].tolist()
        actions = [((int(view["first"]) + turn) % 2, Action(code)) for turn, code in enumerate(moves)]
        deal = {"cards": spell(table["hands"][[view["first"], 1 - view["first"]]].tolist())}
        return Transcript(int(view["hand"]), deal, actions, view["won"][:2].tolist())

    def restore(self, table: Record, deal: dict[str, Any]) -> None:
        stack_deck(table["deck"], parse_cards(deal["cards"]))

    def narrate(self, table: Record, names: Sequence[str]) -> list[str]:
        hand, lines, bet = self.transcribe(table), [], False
        for seat, action in hand.actions:
            lines.append(f"{names[seat]} {_verb(action, bet)} with {Card(table['hands'][seat])}")
            bet = action == RAISE
        return [*lines, result_line(zip(names, hand.won, strict=True))]

    def tell_action(self, table: Record, view: Any, action: Action, is_private: bool) -> str:
        return _verb(action, view.to_call > 0)

    def scene(self, table: Record) -> Scene:
        places = [Place(spell([card]), quality=50.0 * PACK.index(card)) for card in table["hands"].tolist()]
        return Scene(places, caption=f"Pot {table['spot']['paid'].sum()}")


def _verb(action: Action, faces_a_bet: bool) -> str:
    return {FOLD: "folds", RAISE: "bets", CALL: "calls" if faces_a_bet else "checks"}[action]


GAME = Kuhn()

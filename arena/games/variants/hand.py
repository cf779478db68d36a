"""What a twist's hooks may see and do. The same code runs compiled and as plain Python."""

from collections.abc import Sequence

from arena.cards.card_type import card_array, number_array
from arena.cards.deck import draw
from arena.cards.notation import DECK_SIZE, Card
from arena.cards.streams import uniform
from arena.compiling.kernel import Record
from arena.games.variants.layout import LOST_CARD, MAX_TWIST_EVENTS, PUT_IN, TRANSFERRED, WAS_GIVEN
from arena.games.variants.steps import note_event, remove_card

_TOO_MANY_EVENTS = f"a twist may move cards or chips {MAX_TWIST_EVENTS} times in a hand"


class Hand:
    """The hand in play, with nothing hidden. Its methods keep the chips and the cards whole."""

    def __init__(self, table: Record) -> None:
        self._table = table

    @property
    def street(self) -> int:
        """The betting round, from 0."""
        return self._table.spot.variant.round_count - 1

    @property
    def seats(self) -> int:
        """How many seats the table has."""
        return self._table.spot.betting.seats

    @property
    def players(self) -> list[int]:
        """The seats that haven't folded, from the button's left."""
        betting = self._table.spot.betting
        order = [(betting.button + step) % betting.seats for step in range(1, betting.seats + 1)]
        return [seat for seat in order if betting.live >> seat & 1]

    @property
    def big_blind(self) -> int:
        """The big blind, or in brag the ante."""
        return self._table.spot.betting.big_blind

    @property
    def pot(self) -> int:
        """All the chips put in."""
        return self._table.spot.betting.pot

    @property
    def stacks(self) -> Sequence[int]:
        """The chips that each seat has left."""
        return number_array(self._table.spot.betting.stacks[: self.seats])

    @property
    def won(self) -> Sequence[int]:
        """In `pay`, each seat's gain before any `transfer`; negative for a loss."""
        return number_array(self._table.spot.betting.won[: self.seats])

    @property
    def choices(self) -> Sequence[int]:
        """Each seat's sealed choice; 0 until it has made one."""
        return number_array(self._table.variant.choices[: self.seats])

    @property
    def board(self) -> Sequence[Card]:
        """The shared cards so far."""
        return card_array(self._table.spot.board[: self._table.spot.board_count])

    def cards(self, seat: int) -> Sequence[Card]:
        """The cards that a seat holds."""
        self._require_seat(seat)
        return card_array(self._table.holes[seat, : self._table.spot.variant.card_counts[seat]].copy())

    def random(self, count: int) -> int:
        """One of the numbers from 0 to `count` - 1, as the run's seed decides."""
        if count < 1:
            raise ValueError("hand.random takes a count of 1 or more")
        variant = self._table.variant
        variant.chance_draws += 1
        return int(uniform(variant.chance, variant.chance_draws) * count)

    def draw(self) -> Card:
        """The deck's next card, which nobody is shown unless it is given to them."""
        table = self._table
        to_come = max(table.variant.board_size - table.spot.board_count, 0)
        if table.deck.dealt + to_come >= table.deck["size"]:  # in Python, `.size` is NumPy's own
            raise ValueError("the deck has no card to spare at a table of this size")
        card = draw(table.deck)
        table.variant.loose |= 1 << card
        return Card(card)

    def give(self, seat: int, card: Card) -> None:
        """Adds a card that was drawn or taken to a seat's hand, which holds up to five, or in brag three."""
        self._require_play(seat)
        table, counts, number = self._table, self._table.spot.variant.card_counts, int(card)
        if not (0 <= number < DECK_SIZE and table.variant.loose >> number & 1):
            raise ValueError("hand.give takes a card from hand.draw or hand.take, once")
        if counts[seat] == table.holes.shape[1]:
            raise ValueError("that hand is full: take a card from it first")
        table.holes[seat, counts[seat]] = number
        counts[seat] += 1
        table.variant.loose &= ~(1 << number)
        table.variant.thrown[seat] &= ~(1 << number)
        self._note(WAS_GIVEN, seat, number, 0)

    def take(self, seat: int, card: Card) -> None:
        """Takes a card from a seat's hand. Its bot then finds it in `view.discards`."""
        self._require_play(seat)
        table, place, count = self._table, 0, self._table.spot.variant.card_counts[seat]
        while place < count and table.holes[seat, place] != card:
            place += 1
        if place == count:
            raise ValueError("hand.take takes one of hand.cards(seat)")
        remove_card(table, seat, place)
        table.variant.loose |= 1 << int(card)
        self._note(LOST_CARD, seat, int(card), 0)

    def put_in_pot(self, seat: int, chips: float) -> None:
        """Moves chips, as far as the seat has them, into the main pot. Nobody has to match them."""
        self._require_play(seat)
        betting, amount = self._table.spot.betting, self._affordable(seat, chips)
        if amount:
            betting.stacks[seat] -= amount
            betting.pot += amount
            betting.dead += amount
            if betting.stacks[seat] == 0 and self._table.variant.board_size:  # brag has its own rules for it
                betting.able &= ~(1 << seat)
                betting.waiting &= ~(1 << seat)
            self._note(PUT_IN, seat, 0, amount)

    def transfer(self, payer: int, payee: int, chips: float) -> None:
        """In `pay`, moves chips from one stack to another, as far as the payer has them."""
        self._require_seat(payer)
        self._require_seat(payee)
        if not self._table.variant.is_settled:
            raise ValueError("hand.transfer is for `pay`: before that, use hand.put_in_pot")
        stacks, amount = self._table.spot.betting.stacks, self._affordable(payer, chips)
        if amount and payer != payee:
            stacks[payer] -= amount
            stacks[payee] += amount
            self._note(TRANSFERRED, payer, payee, amount)

    def _affordable(self, seat: int, chips: float) -> int:
        if not chips >= 0:
            raise ValueError("the chips that are moved can't be fewer than 0")
        return int(min(chips, self._table.spot.betting.stacks[seat]))

    def _note(self, kind: int, seat: int, other: int, amount: int) -> None:
        if self._table.variant.event_count >= MAX_TWIST_EVENTS:
            raise ValueError(_TOO_MANY_EVENTS)
        note_event(self._table, kind, seat, other, amount)

    def _require_seat(self, seat: int) -> None:
        if not (0 <= seat < self.seats and self._table.spot.betting.dealt >> seat & 1):
            raise ValueError("that seat wasn't dealt into this hand")

    def _require_play(self, seat: int) -> None:
        self._require_seat(seat)
        if self._table.variant.is_settled:
            raise ValueError("in `pay` the hand is over, and only hand.transfer can change it")

    def _require_whole_hands(self) -> None:
        for seat in range(self.seats):
            count = self._table.spot.variant.card_counts[seat]
            if self._table.spot.betting.dealt >> seat & 1 and count < self._table.variant.least_cards:
                raise ValueError("a hand is left with too few cards: give one for each that is taken")

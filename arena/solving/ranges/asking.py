"""Asks a bot what it would do with each hand of a range."""

from typing import NamedTuple

import numpy as np

from arena.cards.streams import derive_key
from arena.compiling.kernel import Array, Record, layout, threaded
from arena.compiling.pointers import address_of, call_address, copy_bytes
from arena.dealer.asked_bots import AskedBots, ask, begin_sitting, copy_memory
from arena.dealer.jobs import Setup
from arena.dealer.kept_chances import KeptChances
from arena.games.actions import SAFE
from arena.games.shared_cards import SHOWN_CARDS
from arena.games.turns import copy_table
from arena.players.spec import Player
from arena.ranking.schedules import FULL_SITTING
from arena.solving.ranges.boards import Boards
from arena.solving.ranges.lines import Line

CHOOSING, SCORING = 0, -1
"""Where a bot's chances are estimated, these are separate samples. Otherwise they are one."""
_HANDS_A_SAMPLE, _LARGER_BY_CHANCE = 1326, 6
"""Against a bot that plays by chance, the sample on which the reply chooses is so many times as large."""
_NEW = 0
"""The copy of a bot's memory with which it starts a hand."""

_HAND = layout(("cell", "i4"), ("is_reversed", "?"), ("memory", "i4"), ("weights", "f8", 2))
_ASKING = layout(
    ("show_cards", "i8"),
    ("table", "i8"),
    ("shown", SHOWN_CARDS),
    ("turns", "i8"),  # each question is a turn of its own, and so has its own random numbers
    ("memories", "i8"),  # how many copies are in use
    ("chances", "i8"),  # where the bot leaves them
)


class Traits(NamedTuple):
    """How a bot has to be asked."""

    states_chances: bool = False
    randomises: bool = False
    remembers: bool = False


class Strategy(NamedTuple):
    player: Player
    traits: Traits


class Range:
    """Hands that a seat may hold, each with its chance of having played so far as the seat did."""

    def __init__(self, boards: Boards, hands: Array) -> None:
        self.boards, self.hands = boards, hands

    def chances(self, sample: int) -> Array:
        """By cell."""
        return np.bincount(self.hands["cell"], self.hands["weights"][:, sample], self.boards.size).astype(
            float
        )

    def emptied(self) -> "Range":
        return Range(self.boards, self.hands[:0])

    def on(self, boards: Boards) -> "Range":
        """From one board to those that follow it."""
        cells = np.arange(0, boards.size, len(boards.holdings))[:, None] + self.hands["cell"]
        is_kept = boards.is_possible[cells]
        hands = self.hands[is_kept.nonzero()[1]]
        hands["cell"] = cells[is_kept]
        return Range(boards, hands)


class Asker:
    """A bot in both seats, as it is at the start of a sitting."""

    def __init__(self, setup: Setup, player: Player, traits: Traits) -> None:
        self.traits, self._ruleset, game = traits, setup.ruleset, setup.ruleset.game
        assert game.shared_cards is not None
        self.cards = game.shared_cards
        self.samples = [CHOOSING] if traits.states_chances else [CHOOSING, SCORING]
        self._asking = np.zeros(1, _ASKING)[0]
        self._kept = KeptChances(setup, player) if traits.states_chances else None
        self.bots = self._kept.bots if self._kept else AskedBots(setup, [player], np.zeros((1, 2), np.int64))
        self._seats, self._table = self.bots.seats[0], game.new_table(setup.settings, 2)
        self._seats["remembers"] = traits.remembers
        self._copies = np.zeros((0, self._seats[0]["state_size"]), np.uint8)
        self._asking["show_cards"], self._asking["table"] = (
            game.compiled_show_cards.address,
            address_of(self._table),
        )

    def sit_down(self, seat: int, seed: int) -> None:
        self.seat, self._rng, game = seat, np.random.default_rng(seed), self._ruleset.game
        self._table[:] = game.new_table(self._ruleset.settings, 2)
        game.common(self._table[0])["hands"] = FULL_SITTING
        begin_sitting(game.addresses[0], self._seats, self._asking["table"], derive_key(seed), 0)
        self.bots.raise_interrupt()
        self._asking["chances"] = self._kept.address(seat) if self._kept else 0
        self.stream, self.turns = self.bots.stream_at(0, seat), 0
        self.forget_hands()
        if self.traits.remembers:
            self._make_room(0)
            copy_memory(self._seats[seat], _NEW, False)

    def forget_hands(self) -> None:
        self.memories = _NEW + 1

    @property
    def turns(self) -> int:
        return int(self._asking["turns"])

    @turns.setter
    def turns(self, count: int) -> None:
        self._asking["turns"] = count

    @property
    def memories(self) -> int:
        """Set it back, once the hands that have been split since then are done with."""
        return int(self._asking["memories"])

    @memories.setter
    def memories(self, count: int) -> None:
        self._asking["memories"] = count

    def whole_range(self, boards: Boards, samples: list[int]) -> Range:
        """Every holding, before any betting."""
        if self.traits.states_chances:
            return Range(boards, self._every_holding(boards, 1, (1, 1)))
        parts = []
        for sample in samples:
            times = _HANDS_A_SAMPLE // len(boards.holdings) if self.traits.randomises else 1
            times *= _LARGER_BY_CHANCE if self.traits.randomises and sample == CHOOSING else 1
            parts.append(
                self._every_holding(boards, times, (1 / times, 0) if sample == CHOOSING else (0, 1 / times))
            )
        hands = np.concatenate(parts)
        hands["is_reversed"] = self._rng.integers(2, size=len(hands))  # a bot may go by its cards' order
        return Range(boards, hands)

    def one_hand(self, boards: Boards, cards: list[int]) -> Range:
        hands = np.zeros(1, _HAND)
        hands["cell"] = boards.place_of(cards)
        hands["is_reversed"], hands["weights"] = cards != sorted(cards), 1
        return Range(boards, hands)

    def split(self, line: Line, held: Range) -> dict[Line, Range]:
        """Where each hand goes. One whose chances are stated may go several ways, with part of its weight."""
        if not len(held.hands):
            return {}
        hands, parts = held.hands.copy(), dict[Line, list[Array]]()
        answers, chances = self._ask(line, held.boards, hands)
        for entry in np.flatnonzero(chances.any(axis=0)).tolist():
            is_taken = chances[:, entry] > 0
            part = hands[is_taken]
            part["weights"] *= chances[is_taken, entry, None]
            parts.setdefault(line.after(line.view._menu_action(entry).code), []).append(part)
        for answer in np.unique(answers[answers >= SAFE]).tolist():
            parts.setdefault(line.after(answer), []).append(hands[answers == answer])
        return {following: Range(held.boards, np.concatenate(each)) for following, each in parts.items()}

    def _every_holding(self, boards: Boards, times: int, weights: tuple[float, float]) -> Array:
        hands = np.zeros(times * boards.is_possible.sum(), _HAND)
        hands["cell"], hands["weights"] = np.flatnonzero(boards.is_possible).repeat(times), weights
        return hands

    def _ask(self, line: Line, boards: Boards, hands: Array) -> tuple[Array, Array]:
        """Each hand has an answer, or else chances and an answer below SAFE."""
        game = self._ruleset.game
        answers = np.empty(len(hands), np.int64)
        chances = np.zeros((len(hands), line.view._menu_size if self._kept else 0))
        cards = boards.holdings, boards.rows
        if self.traits.remembers:
            self._make_room(len(hands))
        copy_table(
            game.addresses[0], self._asking["table"], address_of(np.frombuffer(line.state._table, np.uint8))
        )
        game.common(self._table[0])["hands"] = FULL_SITTING
        _ask_each(game.addresses[0], self._seats[self.seat], self._asking, cards, hands, answers, chances)
        self.bots.raise_interrupt()
        return answers, chances

    def _make_room(self, more: int) -> None:
        if self.memories + more > len(self._copies):
            self._copies = np.pad(self._copies, ((0, self.memories + more), (0, 0)))
            self._seats["copies"] = address_of(self._copies)


@threaded
def _ask_each(
    game: Record,
    seat: Record,
    asking: Record,
    cards: tuple[Array, ...],
    hands: Array,
    answers: Array,
    chances: Array,
) -> None:
    (holdings, boards), shown = cards, asking.shown
    size = holdings.shape[1]
    for index in range(len(hands)):
        hand = hands[index]
        board, holding = divmod(hand.cell, len(holdings))
        for place in range(size):
            shown.holding[place] = holdings[holding, size - 1 - place if hand.is_reversed else place]
        for place in range(boards.shape[1]):
            shown.board[place] = boards[board, place]
        call_address(asking.show_cards, asking.table, shown.holding.ctypes.data)
        if seat.remembers:
            copy_memory(seat, hand.memory, True)
        answers[index] = ask(game, seat, asking.table, asking.turns)
        asking.turns += 1
        if seat.remembers:
            hand.memory = asking.memories
            asking.memories += 1
            copy_memory(seat, hand.memory, False)
        if asking.chances and answers[index] != SAFE:
            copy_bytes(chances[index].ctypes.data, asking.chances, chances.strides[0])
            answers[index] = SAFE - 1

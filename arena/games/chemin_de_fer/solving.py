"""The exact value of a coup, and the best strategies, from every possible deal played through the rules."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from arena.cards.deck import lay_deck
from arena.cards.notation import DECK_SIZE
from arena.compiling.kernel import Array, Record, kernel
from arena.games.chemin_de_fer.game import GAME
from arena.games.chemin_de_fer.layout import CASES, MOST_CARDS, NATURAL, VALUES
from arena.games.chemin_de_fer.rules import value_of
from arena.games.chemin_de_fer.settings import CheminRules, CheminSettings
from arena.games.chemin_de_fer.trials import DRAWING, STANDING, players_gain, try_both, twin_tables
from arena.games.table import NOBODY

Cell = tuple[int, int]
"""The banker's total, and what he is shown."""
BankerTable = dict[Cell, Fraction]
"""His chance of drawing in each cell."""
CELLS: list[Cell] = list(product(range(NATURAL), range(CASES)))


class Solution(NamedTuple):
    """The coup's value, and both sides' optimal strategies."""

    value: Fraction
    """The player's expectation."""
    draws_on_five: Fraction
    banker: BankerTable


@dataclass(frozen=True)
class Payoffs:
    """The player's gains, summed over every deal. Both arrays start with whether he draws on 5."""

    naturals: Array
    cells: Array
    """Then by the banker's cell, and whether the banker draws."""
    deals: int

    def value(self, draws_on_five: Fraction, banker: BankerTable) -> Fraction:
        gains = _mix(self.naturals, draws_on_five)
        for cell in CELLS:
            gains += _mix(self.cells[:, *cell, STANDING], draws_on_five)
            gains += banker[cell] * _mix(self._cost_of_drawing(cell), draws_on_five)
        return gains / self.deals

    def best_reply(self, draws_on_five: Fraction) -> BankerTable:
        """The banker's table against a known chance of drawing on 5. He stands where both are equal."""
        return {cell: Fraction(_mix(self._cost_of_drawing(cell), draws_on_five) < 0) for cell in CELLS}

    def solve(self) -> Solution:
        """The player's value is piecewise linear in his habit, so it peaks where a cell's reply changes."""
        bends = {}
        for cell in CELLS:
            if_standing, if_drawing = self._cost_of_drawing(cell).tolist()
            if if_standing * if_drawing < 0:
                bends[Fraction(if_standing, if_standing - if_drawing)] = cell
        habit = max(
            [*bends, Fraction(0), Fraction(1)], key=lambda each: self.value(each, self.best_reply(each))
        )
        banker = self.best_reply(habit)
        if habit in bends:
            # There the banker mixes, so that the player gains nothing by changing his habit.
            slopes = [self._slope(banker | {bends[habit]: Fraction(draws)}) for draws in (0, 1)]
            banker[bends[habit]] = slopes[0] / (slopes[0] - slopes[1])
        return Solution(self.value(habit, banker), habit, banker)

    def _cost_of_drawing(self, cell: Cell) -> Array:
        return self.cells[:, *cell, DRAWING] - self.cells[:, *cell, STANDING]

    def _slope(self, banker: BankerTable) -> Fraction:
        return self.value(Fraction(1), banker) - self.value(Fraction(0), banker)


def _mix(by_habit: Array, draws_on_five: Fraction) -> Fraction:
    return int(by_habit[0]) * (1 - draws_on_five) + int(by_habit[1]) * draws_on_five


def enumerate_coups(rules: CheminRules) -> Payoffs:
    """For the first coup from a full shoe."""
    return _enumerate(rules.decks)


@cache
def _enumerate(decks: int | str) -> Payoffs:
    tables = twin_tables(CheminSettings(rules=CheminRules(decks=decks)))
    table = tables[DRAWING]
    card_of_value = {value_of(card): card for card in range(DECK_SIZE)}
    cards = np.array([card_of_value[value] for value in range(VALUES)])
    lay_deck(table["deck"], [0] * MOST_CARDS)
    table["cut_card"] = 0
    naturals, cells = np.zeros(2, np.int64), np.zeros((2, NATURAL, CASES, 2), np.int64)
    deals = _play_every_deal(GAME.addresses[0], tables, cards, naturals, cells)
    return Payoffs(naturals, cells, deals)


@kernel
def _play_every_deal(game: Record, tables: Array, cards: Array, naturals: Array, cells: Array) -> int:
    """Each order of six values counts as often as the shoe can deal it. Even eight decks fit in 64 bits."""
    table, deals = tables[DRAWING], 0
    pack = table.deck.pack
    for digits in range(VALUES**MOST_CARDS):
        ways = 1
        for place in range(MOST_CARDS):
            digits, value = divmod(digits, VALUES)
            pack[place], left = cards[value], table.full_shoe[value]
            for earlier in range(0 if table.replacement else place):
                left -= pack[earlier] == pack[place]
            ways *= left
        deals += ways
        for habit in range(2):
            total, shown = try_both(game, tables, habit == 1)
            if total == NOBODY:
                naturals[habit] += ways * players_gain(table)
            else:
                for end in (STANDING, DRAWING):
                    cells[habit, total, shown, end] += ways * players_gain(tables[end])
    return deals

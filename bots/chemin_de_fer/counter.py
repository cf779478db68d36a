from typing import Any

import numpy as np

from arena import CheminView, Setting, compiled

from ._strategy import DRAWS_ON_FIVE, Strategy

Chances = Any
"""An array, by a card's value or a hand's total."""
STOOD, NATURAL = 10, 8


class Counter(Strategy):
    """A banker who counts: he works out each draw from the unseen cards, and stakes high only with an edge.

    He takes the cards of one coup as independent, and the player as drawing on 5 with a known chance.
    """

    expects_draw_on_five = Setting(DRAWS_ON_FIVE)

    @compiled
    def stake(self, view: CheminView) -> float:
        card = card_chances(view)
        dealt = total_chances(card)
        edge = 0.0  # naturals are as likely for one side as for the other, so they add nothing
        for shown in range(STOOD + 1):
            standing = standing_values(dealt, shown, self.expects_draw_on_five)
            weight = 1.0 if shown == STOOD else card[shown]
            for total in range(NATURAL):
                edge += weight * dealt[total] * max(standing[total], drawing_value(card, standing, total))
        return view.max_bet if edge > 0 else view.min_bet

    @compiled
    def banker_draws(self, view: CheminView) -> bool:
        card = card_chances(view)
        standing = standing_values(total_chances(card), view.face_up_value, self.expects_draw_on_five)
        return bool(drawing_value(card, standing, view.total) > standing[view.total])


def card_chances(view: CheminView) -> Chances:
    return np.asarray(view.unseen) / max(sum(view.unseen), 1)


def total_chances(card: Chances) -> Chances:
    """Of two cards."""
    totals = np.zeros(10)
    for first in range(10):
        for second in range(10):
            totals[(first + second) % 10] += card[first] * card[second]
    return totals


def standing_values(dealt: Chances, shown: int, draws_on_five: float) -> Chances:
    """What each final total gains the banker, times the chance that the player drew, or stood."""
    values = np.zeros(10)
    for first_two in range(NATURAL):
        draws = 1.0 if first_two < 5 else draws_on_five if first_two == 5 else 0.0
        chance = dealt[first_two] * (1 - draws if shown == STOOD else draws)
        players_total = (first_two + shown) % 10  # STOOD adds nothing
        values[players_total + 1 :] += chance
        values[:players_total] -= chance
    return values


def drawing_value(card: Chances, standing: Chances, total: int) -> float:
    value = 0.0
    for third in range(10):
        value += card[third] * standing[(total + third) % 10]
    return value

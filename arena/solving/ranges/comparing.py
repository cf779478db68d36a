"""Compares a bot that remembers, as it is asked about a range, with the same bot in real sittings."""

import random
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from arena.cards.streams import derive
from arena.dealer.asked_bots import DRAWS_A_TURN
from arena.dealer.jobs import Setup
from arena.dealer.live_table import LiveTable
from arena.games.actions import SAFE
from arena.hosts.global_generators import globals_seeded
from arena.players.spec import Player
from arena.ranking.schedules import FULL_SITTING
from arena.solving.ranges.asking import Asker, Range, Traits
from arena.solving.ranges.boards import Boards
from arena.solving.ranges.lines import Line
from arena.solving.replies.tabulating import HABITS, chosen_by_habit


def compare_with_play(setup: Setup, player: Player, traits: Traits) -> tuple[bool, bool]:
    """Whether it plays otherwise later in a sitting, and whether being asked about other hands confuses it.

    Each hand is also put to two copies that meet it as their first, with the same random numbers.
    The second of them is asked about another holding too.
    """
    copies = [Asker(setup, player, traits) for _ in range(2)]
    rng, adapts, is_mixed_up = random.Random(derive(setup.seed, "habits")), False, False
    for number, habit in enumerate(HABITS):
        seat, seed = number % 2, rng.getrandbits(63)
        table = LiveTable(setup, seed, FULL_SITTING, {}, lambda *fault: None, {seat: player})
        with closing(table), globals_seeded(seed):
            for copy in copies:
                copy.sit_down(seat, seed)
            while table.deal() and not (adapts and table.hands_played > FULL_SITTING // 10):
                for played, alone, among_others in _answers_in_a_hand(setup, table, copies, habit, rng):
                    adapts |= alone is not played
                    is_mixed_up |= alone is not among_others
    if [copy for copy in copies if copy.bots.found_shared_state()]:
        return compare_with_play(setup, player, traits)
    return adapts, is_mixed_up


def _answers_in_a_hand(
    setup: Setup, table: LiveTable, copies: list[Asker], habit: int | None, rng: random.Random
) -> Iterator[list[Line]]:
    """For each of the bot's decisions, where its own answer leads, and each copy's."""
    line, seat = Line.start(setup.ruleset, int(table.common["button"])), copies[0].seat
    bot, held = table.bot_at(seat), dict[Asker, Range]()
    while not table.over:
        if table.seat == seat:
            view: Any = table.view()
            boards, seed = Boards.of(copies[0].cards, list(view.board)), rng.getrandbits(32)
            bot._stream, bot._draws = copies[0].stream, copies[0].turns * DRAWS_A_TURN
            with globals_seeded(seed):
                answer = table.ask(seat)
            lines = [line.after(answer)]
            for copy in copies:
                hand = held[copy].hands if copy in held else copy.one_hand(boards, list(view.cards)).hands
                with globals_seeded(seed):
                    ((following, held[copy]),) = copy.split(line, Range(boards, hand)).items()
                lines.append(following)
            _ask_about_another(copies[1], line, boards, rng)
            yield lines
        else:
            answer = chosen_by_habit(table.legal_actions, habit, rng).code
        line = line.after(answer)
        if not table.take_turn(answer):
            table.take_turn(SAFE)
    for copy in copies:
        copy.forget_hands()


def _ask_about_another(copy: Asker, line: Line, boards: Boards, rng: random.Random) -> None:
    turns, holding = copy.turns, rng.choice(boards.holdings[boards.is_possible])
    copy.split(line, copy.one_hand(boards, holding.tolist()))
    copy.turns = turns

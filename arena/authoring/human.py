"""A person's seat, in the terminal."""

import re
import shlex
from contextlib import suppress
from pathlib import Path

import numpy as np

from arena.authoring.human_score import HumanScore
from arena.config.document import Document
from arena.dealer.jobs import Job
from arena.dealer.live_table import LiveTable
from arena.errors import ArenaError, counted
from arena.games.actions import Action
from arena.games.conditions import Conditions
from arena.games.game import AnyGame
from arena.games.registry import find_game
from arena.games.views import HOW_TO_ASK, Decision
from arena.hosts.python import Failure
from arena.players.finding import built_in_files, can_play
from arena.report.tables import printable
from arena.runs.external_seats import plan_with_external_seats
from arena.runs.storage.history_writer import HistoryWriter
from arena.runs.storage.run_folder import claim_folder

YOU = 0


def _usual_bot(game: AnyGame, document: Document, seats: int | None) -> list[str]:
    """A list of one, or of none in a game that has no bots."""
    sections = {key: value for key, value in document.data.items() if key in game.settings_type.model_fields}
    for name in game.sparring_bots:
        with suppress(ArenaError):  # the plan will name the line that is wrong
            if can_play(name, Conditions.read(game, sections | {"tables": {"seats": seats}})):
                return [name]
    return [name for name in (game.usual_bot, *built_in_files(game.name)) if name][:1]


class HumanSitting:
    """Some hands between a person at the terminal and bots."""

    def __init__(
        self, document: Document, against: list[str], hint: str | None, hands: int, out: Path | None
    ) -> None:
        game = find_game(document.data["game"])
        if not game.view_type._lists_choices():
            game.view_type._require_menu()
        given_seats = (document.data.get("tables") or {}).get("seats")
        usual = _usual_bot(game, document, given_seats or (1 + len(against) if against else None))
        against = against or usual * ((given_seats or game.default_seats) - 1)
        seats = given_seats or max(1 + len(against), game.seats[0])
        document.set("tables.seats", seats)
        if not isinstance(seats, int) or len(against) >= seats or (seats > 1 and not against):
            raise ArenaError(f"A table of {seats} can't seat you and {len(against)} bots.")
        seated = [against[place % len(against)] for place in range(seats - 1)]
        advisers = [
            {"bot": bot, "name": f"hint from {Path(bot).stem}"} for bot in ([hint] if hint else usual)
        ]
        self._plan = plan = plan_with_external_seats(document, ["you"], [*seated, *advisers])
        bots = dict(enumerate(plan.players[1:seats], 1))
        self._adviser = plan.names[-1] if advisers else None
        self._table = LiveTable(
            plan.setup,
            plan.setup.seed,
            hands,
            bots,
            self._tell_fault,
            {YOU: plan.players[-1]} if advisers else {},
        )
        self._folder = claim_folder(out, f"play-{game.name}")
        self._writer = HistoryWriter(self._folder, plan)
        self._score = HumanScore(plan, self._table)

    def play(self) -> None:
        table, names = self._table, self._plan.names[: self._table.seats]
        self._say("\n".join([f"Playing {self._plan.conditions}.", *self._plan.mismatches]))
        self._say(
            "At the table: " + ", ".join(f"{name} in seat {seat}" for seat, name in enumerate(names)) + "."
        )
        print("Type an action or its first letters, ? for a hint, or q to leave.")
        try:
            while table.deal():
                print(f"\n--- Hand {table.common['hand'] + 1} ---")
                while table.seat is not None:
                    self._take_turn()
                self._finish_hand()
        except (EOFError, KeyboardInterrupt):
            print()
        finally:
            table.close()
        hands = counted(table.hands_played, "hand")
        print(f"You leave after {hands}, with a bankroll of {self._score.bankroll:+,.10g}.")
        for line in self._score.conclusion():
            self._say(line)
        if table.hands_played:
            self._say(f"See them again with: arena replay {shlex.quote(str(self._folder))}")

    def _take_turn(self) -> None:
        view = self._table.view()
        self._tell(str(view))
        while True:
            typed = input(f"{' / '.join(_offered(view))} > ").strip()
            if typed.lower() in ("q", "quit", "exit"):
                raise EOFError
            if typed.lower() in ("?", "hint", "help"):
                self._give_hint(view)
                continue
            try:
                action = view.action_from(_completed(typed, view))
                self._table.require_legal(action)
            except ArenaError as error:
                self._say(f"  {str(error).removesuffix(HOW_TO_ASK)}".rstrip())
                continue
            self._table.take_turn(action.code)
            return

    def _give_hint(self, view: Decision) -> None:
        if self._adviser is None:
            print("  Name a bot with --hint to get hints.")
        elif code := self._table.ask(YOU):
            self._say(f"  A {self._adviser}: {view._words_for(Action(code))}")

    def _finish_hand(self) -> None:
        table = self._table
        result = table.result(YOU)
        self._score.add(result.won)
        self._tell(str(result))
        print(self._score.so_far())
        job = Job("play", 0, np.arange(table.seats)[None], np.zeros(1), 0, [])
        self._writer.write(job, [(0, table.game.transcribe(table.record))], self._plan.names)

    def _tell(self, text: str) -> None:
        """A sentence a line, with names for seats."""

        def name(seat: re.Match[str]) -> str:
            return f"{seat[0]} (you)" if int(seat[1]) == YOU else self._plan.names[int(seat[1])]

        self._say(re.sub(r"\b[Ss]eat (\d)\b", name, "  " + re.sub(r"(?<=\.) (?=[A-Z0-9])", "\n  ", text)))

    def _tell_fault(self, seat: int, failure: Failure) -> None:
        self._say(f"  ({self._adviser if seat == YOU else self._plan.names[seat]} {failure.problem})")

    def _say(self, text: str) -> None:
        print(printable(text))


def _offered(view: Decision) -> list[str]:
    choices = list(view._choices())
    return choices if len(choices) <= 8 else [*choices[:6], "...", choices[-1]]


def _completed(typed: str, view: Decision) -> str:
    """Spells out a first word that begins only one of the open choices."""
    start, _, rest = re.sub(r"^([a-z]+)(\d)", r"\1 \2", typed.lower()).partition(" ")
    begun = [choice for choice in view._choices() if start and choice.startswith(start)]
    if len(begun) == 1 and not rest:
        return begun[0]
    words = {choice.split()[0] for choice in begun}
    return f"{words.pop()} {rest}" if len(words) == 1 else typed

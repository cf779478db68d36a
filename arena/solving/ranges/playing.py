"""The bot that plays an exact reply to another on the last streets."""

from functools import cache
from pathlib import Path
from typing import Any

from arena.games.actions import SAFE, Action
from arena.games.betting.actions import CALL, FOLD
from arena.games.ruleset import Ruleset
from arena.hosts.python import Host
from arena.players.bot import Bot
from arena.players.declarations import Setting
from arena.players.methods import BEGIN, HAND_OVER
from arena.solving.betting_tree import has_open_sizes
from arena.solving.ranges.asking import CHOOSING, Asker, Traits
from arena.solving.ranges.best_reply import BestReply
from arena.solving.ranges.boards import Boards, is_small
from arena.solving.ranges.lines import Line, action_of
from arena.solving.replies.learning import LearnedReply
from arena.solving.replies.target_copy import saved_target
from arena.solving.small.finding import why_stakes_differ


class RangeReply(Bot):
    """It has a copy of its target, in the folder `home`, and asks that what it would do with every hand.

    On the earlier streets it plays a learned reply's `entries`, or if it has none, as its target does.
    """

    home: Path
    entries: Any
    traits: Any
    from_turn = Setting(False)
    _copy: Host | None = None
    _opening = b""

    def act(self, view: Any) -> Action:
        target = _asker(self.home, view._ruleset, Traits(*self.traits.tolist()))
        last = len(target.cards.board_sizes) - 1
        first = last - 1 if self.from_turn and not has_open_sizes(view._ruleset) else last
        if is_small(target.cards) or view.street >= first:
            return self._best_action(view, target)
        return LearnedReply.act(self, view) if self.entries.size else self._copied_action(view)  # type: ignore[arg-type]

    def begin(self, table: Any) -> None:
        self._opening = table._data

    def hand_over(self, result: Any) -> None:
        if self._copy:
            self._copy.call_hook(HAND_OVER, 0, result._data)

    @classmethod
    def _refusal(cls, conditions: Any) -> str | None:
        reason = why_stakes_differ(conditions.settings)
        return f"can't play where {reason}" if reason else super()._refusal(conditions)

    def _best_action(self, view: Any, target: Asker) -> Action:
        target.sit_down(1 - view.seat, int(self.random() * 2**53))
        boards, line = Boards.of(target.cards, list(view.board)), Line.start(view._ruleset, view.button)
        theirs = target.whole_range(boards, [CHOOSING])
        for move in view.actions:
            following = line.after(action_of(move).code)
            if move.seat != view.seat:
                theirs = target.split(line, theirs).get(following, theirs.emptied())
            line = following
        tree, _ = BestReply(target).solve(line, theirs, theirs.emptied())
        if target.bots.found_shared_state():
            return self._best_action(view, target)
        assert tree.choices is not None
        return line.options[tree.choices[boards.place_of(view.cards)]].action

    def _copied_action(self, view: Any) -> Action:
        if not self._copy:
            setup, player = saved_target(self.home, view._ruleset)
            self._copy = Host(
                view._ruleset, lambda _: setup.specs[0].instance(player.genes, self._stream + 1)
            )
            if self._opening:  # one that is tried by hand has had no `begin`
                self._copy.call_hook(BEGIN, 0, self._opening)
        answer = self._copy.ask(0, view._data)
        return Action(answer) if answer > SAFE else FOLD if view.to_call else CALL


@cache
def _asker(home: Path, ruleset: Ruleset, traits: Traits) -> Asker:
    return Asker(*saved_target(home, ruleset), traits)

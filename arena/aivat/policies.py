"""A bot's policy, fixed before play, that can be asked about cards which it never held.

It is compiled, or in a small game written out. Either way it can't learn which cards were the real ones.
"""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

import numpy as np

from arena.aivat.deals import Deals
from arena.cards.deck import stack_deck
from arena.compiling.kernel import Array, Record, kernel, layout
from arena.compiling.pointers import address_of, call_address, copy_bytes
from arena.dealer.kept_chances import compiled_twin, variant
from arena.errors import ArenaError
from arena.games.ruleset import Ruleset
from arena.games.state import State
from arena.games.stepping import SteppedTable, after_answer
from arena.hosts.bot_state.remembering import DRAWS_IN_POLICY, WatchedHost, why_compiled_policy_may_vary
from arena.hosts.compiled.admission import admit
from arena.hosts.silence import bots_silenced
from arena.players.bot import Bot, compiled
from arena.players.spec import BotSpec, Genes

_ASKING = layout(
    ("table", "i8"),
    ("shown", "i8"),
    ("cards", "i8"),
    ("redeal", "i8"),
    ("take_turn", "i8"),
    ("act", "i8"),
    ("state", "i8"),
    ("chances", "i8"),
)
"""Addresses, with which a kernel puts other cards to a compiled bot."""


class Unusable(ArenaError):
    """Its message says why, and reads on from "its policy"."""


class KnownPolicy(NamedTuple):
    chances: Callable[[Any, Array], Array]
    """For a view, and each of some holdings in place of its own: the chance of each numbered action."""
    spec: BotSpec
    """A bot that plays it."""
    genes: Genes


def known_policy(ruleset: Ruleset, deals: Deals, spec: BotSpec, genes: Genes) -> KnownPolicy:
    """It is judged before play, since dropping it when play shows it false would select on the result."""
    if spec.bot.random is not Bot.random:
        _refuse_if("it has its own random")
    return _written_out(ruleset, deals, spec, genes) if deals.is_listed else _compiled(ruleset, spec, genes)


def _refuse_if(reason: str | None) -> None:
    if reason:
        raise Unusable(f"may depend on more than the hand in play: {reason}")


def _compiled(ruleset: Ruleset, spec: BotSpec, genes: Genes) -> KnownPolicy:
    game, size = ruleset.game, len(ruleset.game.view_type._MENU)
    asked = variant(spec, act=_ask_policy)
    twin = compiled_twin(spec, size)
    try:
        act = admit(twin, ruleset)["act"]
    except ArenaError:
        raise Unusable("can't be compiled; mark it @compiled to see why") from None
    _refuse_if(why_compiled_policy_may_vary(asked, ruleset))
    state = np.zeros(twin.state_layout.itemsize, np.uint8)
    table = game.new_table(ruleset.settings, ruleset.seats)
    gene_arrays, view = twin.write_state(state, genes), address_of(table) + ruleset.view_offset
    cards, kept = view + game.view_type._slots["cards"].offset, twin.record_in(state)["kept_chances"]
    rules = game.compiled_redeal.address, game.compiled_rules[1].address
    asking = np.array(
        [(address_of(table), view, cards, *rules, act, address_of(state), address_of(kept))], _ASKING
    )

    def chances(shown: Any, holdings: Array, kept_alive: object = (gene_arrays, state)) -> Array:
        table.view(np.uint8)[ruleset.view_offset :][: len(shown._data)] = np.frombuffer(shown._data, np.uint8)
        found = np.empty((len(holdings), size))
        if not _ask_each(asking[0], np.ascontiguousarray(holdings), found):
            raise Unusable("fails with some cards")
        return found

    return KnownPolicy(chances, twin, genes)


@compiled
def _ask_policy(self: Any, view: Any) -> Any:
    return self.policy(view)


@kernel
def _ask_each(asking: Record, holdings: Array, chances: Array) -> bool:
    for row in range(len(holdings)):
        copy_bytes(asking.cards, holdings[row].ctypes.data, holdings.strides[0])
        if not call_address(asking.redeal, asking.table, asking.take_turn):
            return False
        if call_address(asking.act, asking.state, asking.shown) < 0:
            return False
        copy_bytes(chances[row].ctypes.data, asking.chances, chances.strides[0])
    return True


def _written_out(ruleset: Ruleset, deals: Deals, spec: BotSpec, genes: Genes) -> KnownPolicy:
    views: dict[Hashable, Any] = {}
    for cards in deals.completed(deals.blank(), 0, np.random.default_rng(0))[0].tolist():
        table = SteppedTable(ruleset)
        stack_deck(table.record["deck"], cards)
        table.start_hand(0)
        _add_views(table, views)
    with bots_silenced():
        host = WatchedHost(ruleset, spec, genes, [0])
        try:
            stated = host.policies((0, view) for view in views.values())
            _refuse_if(host.why_it_may_remember())
        finally:
            host.dismiss()
    written = {key: chances for key, chances in zip(views, stated, strict=True) if chances is not None}
    if host.failures or len(written) < len(views):
        raise Unusable("fails in some spots")
    _refuse_if(DRAWS_IN_POLICY if host.draws_in_policy else None)

    class Written(Bot):
        def policy(self, view: Any) -> Array:
            return written[_public(view), view.cards]

    def chances(view: Any, holdings: Array) -> Array:
        public = _public(view)
        return np.array([written[public, tuple(cards)] for cards in holdings.tolist()])

    return KnownPolicy(chances, BotSpec(Written, {}), {})


def _add_views(table: State, views: dict[Hashable, Any]) -> None:
    if table.over:
        return
    view: Any = table.view()
    views.setdefault((_public(view), view.cards), view)
    for action in table.legal_actions:
        _add_views(after_answer(table, action.code), views)


def _public(view: Any) -> Hashable:
    return view.board, tuple(move.action for move in view.actions)

"""What a variant of hold'em or brag answers differently from its game."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar

from arena.cards.notation import DECK_SIZE
from arena.compiling.kernel import Record
from arena.errors import ArenaError
from arena.games.actions import Action
from arena.games.betting.base import BettingGame
from arena.games.betting.history import Told, dealt_seats
from arena.games.describing import phrases
from arena.games.game import AnyGame, Knowledge, SettingsT, Transcript
from arena.games.scenes import Scene
from arena.games.variants import history
from arena.games.variants.hook_calls import raise_any_failure
from arena.games.variants.hooks import Hooks
from arena.games.variants.layout import (
    BETTING,
    CHOOSING,
    CHOSE,
    DISCARDED,
    HIDDEN,
    MAX_FACTS,
    NO_CHOICE,
    PRIVATE,
    PUBLIC,
    UP_TO_THE_STACK,
)
from arena.games.variants.steps import VARIANT_ADJUSTMENTS
from arena.games.variants.twist import Choice, Fact, Twist, choice_of, facts_of, has_hook
from arena.games.variants.twist_code import require_methods_used
from arena.games.variants.views import choice_members, twisted_class


class VariantGame(BettingGame[SettingsT]):
    """It comes before the game's own class, among the bases."""

    twist: ClassVar[Twist | None] = None
    twist_key: ClassVar[int] = 0
    facts: ClassVar[dict[str, Fact]] = {}
    choice: ClassVar[Choice | None] = None
    adjustments = VARIANT_ADJUSTMENTS
    solvable = False
    shared_cards: ClassVar[Any] = None
    prefetch_for: ClassVar[Any] = None

    @classmethod
    def twisted(cls, twist: Twist, key: int) -> AnyGame:
        require_methods_used(twist)
        facts, choice = facts_of(twist), choice_of(twist)
        if len(facts) > MAX_FACTS:
            raise ArenaError(f"A twist may have {MAX_FACTS} facts, and this has {len(facts)}.")
        for hook in ("after_choices", "usual_choice"):
            if has_hook(twist, hook) and not choice:
                raise ArenaError(f"`{hook}` is never called unless the twist has a `choice`.")
        seats = cls.seats if twist.seats is None else twist.seats
        if not (isinstance(seats, range) and seats and set(seats) <= set(cls.seats)):
            raise ArenaError(f"A twist's `seats` is a range within {cls.seats}, such as range(2, 3).")
        title = type(twist).__name__
        members = {
            "__module__": cls.__module__,
            "name": twist.name,
            "summary": " ".join((type(twist).__doc__ or cls.summary).split()),
            "extends": cls.name,
            "seats": seats,
            "default_seats": cls.default_seats if cls.default_seats in seats else seats[0],
            "twist": twist,
            "twist_key": key,
            "facts": facts,
            "choice": choice,
            "view_type": twisted_class(
                cls.view_type, f"{title}View", key, facts, **choice_members(cls.view_type, choice)
            ),
            "result_type": twisted_class(cls.result_type, f"{title}Result", key, facts),
            "redeal": None,
            "deals_in_private": False,
            "history_format": None,
        }
        return type(title, (cls,), members)()

    @cached_property
    def _hooks(self) -> Hooks | None:
        return Hooks(self.twist, self.twist_key, self) if self.twist else None

    def for_settings(self, settings: SettingsT) -> AnyGame:
        return self if self.twist else super().for_settings(settings)

    def house_rules(self, settings: SettingsT) -> str:
        return phrases(super().house_rules(settings), self.twist and f"the twist {self.name}")

    def awkward_tables(self) -> list[dict[str, Any]]:
        return [table for table in super().awkward_tables() if table["seats"] in self.seats]

    def load(self) -> None:
        super().load()
        if self._hooks:
            self._hooks.load()

    def set_variant(self, table: Record, hole_cards: int, least_cards: int, board_size: int) -> None:
        variant, choice = table["variant"], self.choice
        variant["twist"], variant["board_size"] = self.twist_key, board_size
        variant["hole_cards"], variant["least_cards"] = hole_cards, least_cards
        variant["choice_round"] = choice.street if choice else NO_CHOICE
        variant["choice_limit"] = choice.most if choice and choice.most else UP_TO_THE_STACK
        variant["shown_to"][: len(self.facts)] = [fact._shown_to for fact in self.facts.values()]

    def raise_any_failure(self) -> None:
        raise_any_failure()

    def measures_luck(self, settings: Any, duplicate: bool) -> bool:
        return False

    def new_luck_cache(self) -> Any:
        return None

    def transcribe(self, table: Record) -> Transcript:
        return history.add_variant(table, super().transcribe(table))  # type: ignore[safe-super]

    def restore(self, table: Record, deal: dict[str, Any]) -> None:
        history.restore_variant(table, deal)

    def tell_action(self, table: Record, view: Any, action: Action, is_private: bool) -> str:
        if view._deciding == BETTING:
            return [words for moves in history.moves_by_round(table) for *_, words in moves][-1]
        kind = CHOSE if view._deciding == CHOOSING else DISCARDED
        if is_private:
            return f"makes its sealed choice of {view.decision}" if kind == CHOSE else "discards a card"
        (event,) = (
            each for each in history.events_of(table) if (each["kind"], each["seat"]) == (kind, view.seat)
        )
        return history.event_in_words(event, [], view.decision)

    def told(self, table: Record, names: Sequence[str]) -> Told:
        told = history.variant_told(table, names, self.choice.name if self.choice else "")
        seats = dealt_seats(table["spot"]["betting"])
        facts = [
            f"{name}: {', '.join(f'{names[seat]} {values[seat]}' for seat in seats)}"
            for name, values in zip(self.facts, table["variant"]["facts"], strict=False)
        ]
        return told._replace(closing=[*facts, *told.closing])

    def scene(self, table: Record) -> Scene:
        def facts(seat: int, shown_to: int) -> str:
            values = zip(self.facts.items(), table["variant"]["facts"][:, seat], strict=False)
            return phrases(
                *(f"{name} {value}" for (name, fact), value in values if fact._shown_to == shown_to)
            )

        def with_facts(scene: Scene) -> Scene:
            seats = range(len(scene.places))
            return scene._replace(
                places=[
                    place._replace(note=phrases(place.note, facts(seat, PUBLIC)))
                    for seat, place in enumerate(scene.places)
                ],
                before_payout=scene.before_payout and with_facts(scene.before_payout),
                secrets=[facts(seat, PRIVATE) for seat in seats],
            )

        return with_facts(super().scene(table))  # type: ignore[safe-super]

    def knowledge(self, table: Record, seat: int) -> Knowledge:
        """Of a twist, a seat sees what happens to the chips, and how many cards each seat holds."""
        variant, view, betting = table["variant"], table["spot"]["variant"], table["spot"]["betting"]
        cards = super().knowledge(table, seat).cards
        cards += [card for card in range(DECK_SIZE) if variant["thrown"][seat] >> card & 1]
        if not self.twist:
            return Knowledge(cards)
        declared = [
            values.tolist() if fact._shown_to == PUBLIC else int(values[seat])
            for fact, values in zip(self.facts.values(), variant["facts"], strict=False)
            if fact.tells_of_cards and fact._shown_to != HIDDEN
        ]
        choices = [] if view["deciding"] == CHOOSING else variant["choices"].tolist()
        seen = [betting["stacks"].tolist(), int(betting["pot"]), view["card_counts"].tolist(), choices]
        return Knowledge(cards, repr([int(variant["chance"]), seen, declared]))

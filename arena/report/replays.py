"""Hands as frames for the viewer, with every card face up or as one seat saw them."""

import re
from collections.abc import Sequence
from typing import Any

from arena.cards.notation import Card
from arena.compiling.record_views import RecordView, Slot
from arena.games.describing import phrases
from arena.games.game import Transcript
from arena.games.ruleset import Ruleset
from arena.games.scenes import FACE_DOWN, RESULT, SHOWDOWN, Ending, Place, Scene, result_line, winners_first
from arena.games.stepping import SteppedTable

MAX_FRAMES = 200
_SEAT = re.compile("\0(\\d+)\0")
Frame = tuple[str, int | None, Scene]
"""What has just happened, the seat to act, and the table."""


class Replay:
    """One hand. With `own`, only the cards that were shown to that seat are face up."""

    def __init__(
        self, ruleset: Ruleset, transcript: Transcript, names: Sequence[str], own: int | None = None
    ) -> None:
        self.names, self.own, table = list(names), own, SteppedTable(ruleset)
        game, seen = table.game, set[Card]()
        game.restore(table.record, transcript.deal)
        table.start_hand(transcript.hand)
        frames: list[Frame] = [("The hand begins.", table.seat, game.scene(table.record))]
        for seat, action in transcript.actions:
            view = table.view()
            seen |= cards_in(view) if seat == own else set()
            table.act(action.code)
            words = game.tell_action(table.record, view, action, is_private=own not in (None, seat))
            frames.append((f"{names[seat]} {words}", table.seat, game.scene(table.record)))
        self._whole_story, self.gains = game.narrate(table.record, names), list(table.winnings)
        text, _, last = frames[-1]
        frames[-1] = text, None, last.before_payout or last
        self._frames = [*frames, (self._ending(table), None, last)]
        self._frames = [(text, to_act, _with_secrets(scene, own)) for text, to_act, scene in self._frames]
        if own is not None:
            # Another's cards, shown only at the end, would tell which of them it drew.
            by_the_end = seen | cards_in(table.result(own))
            self._frames = [
                (text, to_act, _as_seen(scene, own, seen if step < len(frames) else by_the_end, by_the_end))
                for step, (text, to_act, scene) in enumerate(self._frames)
            ]

    def _ending(self, table: SteppedTable) -> str:
        """A user's game marks its endings by their first words, as the toolkit's manual says.

        So the lines are picked before the names are put in, since a name could start as they do.
        """
        lines = table.game.narrate(table.record, [f"\0{seat}\0" for seat in range(len(self.names))])
        ending = ". ".join(
            line for line in lines if isinstance(line, Ending) or line.startswith((SHOWDOWN, RESULT))
        )
        if ending and (self.own is None or table.game.public_endings):
            return _SEAT.sub(lambda seat: self.names[int(seat[1])], ending)
        return result_line(winners_first(self.names, self.gains), "{:+,g}".format)

    def story(self) -> list[str]:
        if self.own is None:
            return self._whole_story
        (_, _, before), *played, (ending, _, last) = self._frames
        lines = [*self._seats_in_words(before), *filter(None, [before.caption])]
        for text, _, scene in played:
            changed = zip(self._seats_in_words(scene), scene.places, before.places, strict=True)
            lines += [text, *(line for line, now, then in changed if now.cards != then.cards)]
            if scene.middle != before.middle:
                lines.append(f"On the table: {scene.middle}")
            before = scene
        if last.middle != before.middle:
            lines.append(f"On the table: {last.middle}")
        return [*lines, "In the end:", *self._seats_in_words(last), ending]

    def as_data(self, **facts: Any) -> dict[str, Any]:
        """A frame has only the seats that changed, which keeps a page small."""
        shown, frames, before = list(self._frames), [], dict[int, Place]()
        extra = len(shown) - MAX_FRAMES
        if extra > 0:
            shown[MAX_FRAMES - 3 : -2] = [(f"{extra + 1:,} actions are left out here.", *shown[-3][1:])]
        for text, to_act, scene in shown:
            places = {seat: _rounded(place) for seat, place in enumerate(scene.places)}
            changed = {seat: place for seat, place in places.items() if before.get(seat) != place}
            frames.append([text, to_act, changed, scene.middle, scene.caption])
            before = places
        return {
            "names": self.names,
            "own": self.own,
            "gains": self.gains,
            "frames": frames,
            "story": self.story(),
            **facts,
        }

    def _seats_in_words(self, scene: Scene) -> list[str]:
        lines = []
        for seat, (name, place) in enumerate(zip(self.names, scene.places, strict=True)):
            who = f"{name} (you)" if seat == self.own else name
            lines.append(
                f"  {who}  {place.cards}  ({place.note})" if place.note else f"  {who}  {place.cards}"
            )
        return lines


def _rounded(place: Place) -> Place:
    return place._replace(quality=place.quality and round(float(place.quality), 1))


def _with_secrets(scene: Scene, own: int | None) -> Scene:
    places = list(scene.places)
    for seat, secret in enumerate(scene.secrets):
        if own in (None, seat):
            places[seat] = places[seat]._replace(note=phrases(places[seat].note, secret))
    return scene._replace(places=places, secrets=())


def _as_seen(scene: Scene, own: int, of_others: set[Card], of_the_rest: set[Card]) -> Scene:
    """Outside poker a note or a caption may give away a total, so it is hidden with the cards."""
    places = []
    for seat, place in enumerate(scene.places):
        cards = _turned(place.cards, of_the_rest if seat == own else of_others)
        hidden = Place(cards, "" if place.quality is None else place.note, None, place.out)
        places.append(place if cards.split() == place.cards.split() else hidden)
    middle = _turned(scene.middle, of_the_rest)
    return Scene(places, middle, scene.caption if middle.split() == scene.middle.split() else "")


def _turned(cards: str, seen: set[Card]) -> str:
    face_up = {"|", *map(repr, seen)}
    return " ".join(card if card in face_up else FACE_DOWN for card in cards.split())


def cards_in(value: Any) -> set[Card]:
    """Every card that a view shows, however deep in it."""
    if isinstance(value, Card):
        return {value}
    if isinstance(value, RecordView):
        value = tuple(
            getattr(value, name) for name, slot in value._slots.items() if _may_hold_cards(name, slot)
        )
    return set().union(*map(cards_in, value)) if type(value) is tuple else set()


def _may_hold_cards(name: str, slot: Slot) -> bool:
    inner = getattr(slot.item, "_slots", {})
    return name[0] != "_" and (slot.item is Card or any(_may_hold_cards(*each) for each in inner.items()))

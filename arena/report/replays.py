"""Recorded hands as frames for the replay viewer."""

import json
from typing import Any

from arena.cards.notation import Card
from arena.compiling.record_views import RecordView
from arena.games.actions import Action
from arena.games.scenes import Scene
from arena.games.stepping import SteppedTable
from arena.runs.storage.database import Row
from arena.runs.storage.history_reader import table_and_transcript

MAX_FRAMES = 200
FACE_DOWN = "??"


def replay_of(highlight: Row, seen_by: str | None = None) -> dict[str, Any]:
    """With `seen_by`, only what that player was shown by the hand's end is face up."""
    fields = json.loads(highlight["hand"])
    table, transcript, names = table_and_transcript(fields)
    table.game.restore(table.record, transcript.deal)
    table.start_hand(transcript.hand)
    frames = [_frame(table, "The hand begins.")]
    for seat, action in transcript.actions:
        words = _in_words(table, action)
        table.act(action.code)
        frames.append(_frame(table, f"{names[seat]}: {words}"))
    frames[MAX_FRAMES - 1 : -1] = []
    story = table.game.narrate(table.record, names)
    if seen_by is not None:
        own = names.index(seen_by)
        shown = {repr(card) for card in cards_in(table.result(own))}
        frames = [
            frame
            | {
                "places": [
                    _hidden(place, shown) if seat != own else place
                    for seat, place in enumerate(frame["places"])
                ]
            }
            for frame in frames
        ]
        story = [*(f"Seat {seat} is {name}." for seat, name in enumerate(names)), str(table.result(own))]
    gains = [table.result(seat).won for seat in range(table.seats)]
    kind, most = "Big hand" if highlight["kind"] == "biggest" else "Sampled hand", max(gains, key=abs)
    number = highlight.get("number")
    label = f"{kind}{f' {number}' if number else ''}: {names[gains.index(most)]} {most:+,.10g}"
    return {"label": label, "names": names, "frames": frames, "gains": gains, "story": story}


def cards_in(value: Any) -> set[Card]:
    """Every card that a view shows, however deep in it."""
    if isinstance(value, Card):
        return {value}
    if isinstance(value, RecordView):
        value = tuple(getattr(value, name) for name in value._attributes())
    return set().union(*map(cards_in, value)) if type(value) is tuple else set()


def _frame(table: SteppedTable, text: str) -> dict[str, Any]:
    scene: Scene = table.game.scene(table.record)
    places = [place._asdict() for place in scene.places]
    return {
        "text": text,
        "to_act": table.seat,
        "places": places,
        "middle": scene.middle,
        "caption": scene.caption,
    }


def _in_words(table: SteppedTable, action: Action) -> str:
    view = table.view()
    words = view._words_for(action)
    return "check" if words == "call" and not getattr(view, "to_call", 1) else words


def _hidden(place: dict[str, Any], shown: set[str]) -> dict[str, Any]:
    """A note may give away a total, so it is hidden with the cards."""
    cards = place["cards"].split()
    face_up = [card if card in shown or card == "|" else FACE_DOWN for card in cards]
    return place if face_up == cards else place | {"cards": " ".join(face_up), "quality": None, "note": ""}

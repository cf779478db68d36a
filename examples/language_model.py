"""A bot for any OpenAI-compatible server. It needs `pip install openai`.

The client reads OPENAI_BASE_URL and OPENAI_API_KEY from the environment, and this reads OPENAI_MODEL.
"""

import json
import os
from functools import cache
from typing import Any

from openai import AsyncOpenAI

from arena import Action, ArenaError, Bot, Setting

INSTRUCTIONS = "Reply in JSON, with a short reason and then your action."
POKER_WORDS = "To check, answer call: it costs nothing when there is nothing to call. To bet, answer raise."
FINISHED = (None, "stop", "eos", "eos_token", "end_turn")
"""Servers' words for a reply that the model ended itself."""


@cache
def client() -> AsyncOpenAI:
    """It waits and tries again when the server is busy or fails, but never because an answer is slow.

    The only time limit is the pool entry's `clock_seconds`.
    """
    return AsyncOpenAI(max_retries=6, timeout=None)


def text_of(completion: Any) -> str:
    """A server may report a failure with the status 200, so the reply is checked before it is played."""
    if not getattr(completion, "choices", None) or getattr(completion, "error", None):
        raise ArenaError(f"The server sent no reply: {getattr(completion, 'error', completion)!s:.300}")
    choice = completion.choices[0]
    if getattr(choice, "error", None):
        raise ArenaError(f"The server failed during its reply: {choice.error!s:.300}")
    if choice.finish_reason not in FINISHED:
        raise ArenaError(f"The reply was cut off, with the finish_reason {choice.finish_reason!r}.")
    if not (choice.message and choice.message.content):
        raise ArenaError(f"The reply holds no text: {choice.message!s:.300}")
    return str(choice.message.content)


class LanguageModel(Bot):
    """Describes each spot to a model, and plays what it answers."""

    model = Setting(os.environ.get("OPENAI_MODEL", ""))
    rules = Setting("You are playing for chips. Win as many as you can.")  # the prompt's first words
    structured = Setting(True)  # off for a server that has no structured output

    async def act(self, view: Any) -> Action:
        schema = view.action_schema()
        briefing = [self.rules, view.describe_game()]
        if "call" in schema["properties"]["action"]["enum"]:
            briefing.append(POKER_WORDS)
        briefing += [INSTRUCTIONS, f"Follow this schema: {json.dumps(schema)}"]
        form: Any = {
            "type": "json_schema",
            "json_schema": {"name": "action", "schema": schema, "strict": True},
        }
        completion = await client().chat.completions.create(
            model=self.model,
            messages=[
                {"role": "system", "content": " ".join(briefing)},
                {"role": "user", "content": f"You are seat {view.seat}. {view}"},
            ],
            response_format=form if self.structured else {"type": "text"},
        )
        reply = text_of(completion)
        self.explain(reply)
        return view.action_from(reply)

"""A bot for any OpenAI-compatible server. It needs `pip install openai`.

The client reads OPENAI_BASE_URL and OPENAI_API_KEY from the environment, and this reads OPENAI_MODEL.
"""

import json
import os
from functools import cache
from typing import Any

from openai import AsyncOpenAI

from arena import Action, Bot, Setting

INSTRUCTIONS = "Reply in JSON, with a short reason and then your action. Follow this schema: "


@cache
def client() -> AsyncOpenAI:
    """It waits and tries again when the server is busy or fails."""
    return AsyncOpenAI(max_retries=6, timeout=60)


class LanguageModel(Bot):
    """Describes each spot to a model, and plays what it answers."""

    model = Setting(os.environ.get("OPENAI_MODEL", ""))
    rules = Setting("You are playing a card game for chips.")  # name the game and its stakes
    structured = Setting(True)  # off for a server that has no structured output

    async def act(self, view: Any) -> Action:
        schema = view.action_schema()
        form: Any = {
            "type": "json_schema",
            "json_schema": {"name": "action", "schema": schema, "strict": True},
        }
        completion = await client().chat.completions.create(
            model=self.model,
            messages=[
                {"role": "system", "content": f"{self.rules} {INSTRUCTIONS}{json.dumps(schema)}"},
                {"role": "user", "content": f"You are seat {view.seat}. {view}"},
            ],
            response_format=form if self.structured else {"type": "text"},
        )
        reply = completion.choices[0].message.content or ""
        self.explain(reply)
        return view.action_from(reply)

"""Lets a client finish sending before its connection is closed, so that it hears why it was refused."""

import asyncio
from contextlib import suppress

from starlette.types import ASGIApp, Message, Receive, Scope, Send

_LINGER_SECONDS = 120


class LingeringClose:
    """Middleware that answers at once, then discards the unread body before it ends the response.

    Closing a socket with data unread resets it, and the client gets a broken pipe in place of the answer.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        unread = True

        async def receive_part() -> Message:
            nonlocal unread
            message = await receive()
            unread = message.get("more_body", False)
            return message

        async def send_part(message: Message) -> None:
            if unread and message["type"] == "http.response.body" and not message.get("more_body"):
                await send({**message, "more_body": True})
                with suppress(TimeoutError):
                    async with asyncio.timeout(_LINGER_SECONDS):
                        while unread:
                            await receive_part()
                message = {"type": "http.response.body"}
            await send(message)

        await self._app(scope, receive_part, send_part)

"""Waiting for a topic to change."""

import asyncio


class Watcher:
    """An open page or stream. It is told only that something changed, and then sends the whole state."""

    __slots__ = ("_waiter", "behind", "closed", "hidden", "player_id", "signed_out", "token")

    def __init__(self, player_id: str | None = None, token: str | None = None) -> None:
        self.player_id, self.token = player_id, token
        self.signed_out = False
        """Whether it was closed because its token had ceased to be that player's."""
        self.hidden = False
        """Whether the page has said that it is not on the screen."""
        self.behind = True
        self.closed = False
        self._waiter: asyncio.Future[None] | None = None

    async def changed(self, seconds: float) -> bool:
        """Wait for a change, or return False after `seconds` or on closing."""
        if not self.behind and not self.closed:
            loop = asyncio.get_running_loop()
            self._waiter = loop.create_future()
            timer = loop.call_later(seconds, self._release)
            try:
                await self._waiter
            finally:
                timer.cancel()
        behind, self.behind = self.behind, False
        return behind and not self.closed

    def wake(self) -> None:
        self.behind = True
        self._release()

    def close(self) -> None:
        self.closed = True
        self._release()

    def _release(self) -> None:
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)

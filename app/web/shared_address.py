"""The address that `serve --share` has at the moment."""

from app.core.jobs import Background
from app.core.live.hub import Hub
from app.core.settings import Settings

_CHECK_SECONDS = 0.5


class SharedAddress:
    def __init__(self, settings: Settings, hub: Hub) -> None:
        self._file, self._hub = settings.tunnel_file, hub
        self._shown: str | None = None

    @property
    def url(self) -> str | None:
        """`None` if the server is not shared, or while its tunnel is closed."""
        try:
            return (self._file.read_text() or None) if self._file else None
        except FileNotFoundError:
            return None

    @property
    def since_ms(self) -> int:
        """When the address last changed."""
        return self._file.stat().st_mtime_ns // 1_000_000 if self._file else 0

    def start(self, background: Background) -> None:
        if self._file:
            background.every(_CHECK_SECONDS, self._redraw_open_pages)

    async def _redraw_open_pages(self) -> None:
        if (url := self.url) != self._shown:
            self._shown = url
            for watcher in self._hub.every_watcher():
                watcher.wake()

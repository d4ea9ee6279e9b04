"""Every setting, typed, read once from the environment."""

from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


def _default_database() -> str:
    return f"sqlite:///{user_data_path('watch-game', appauthor=False) / 'watch.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="WATCH_", env_ignore_empty=True, frozen=True)

    database_url: str = Field(default_factory=_default_database)
    public_url: str | None = None
    rate_limits: bool = True
    trusted_proxies: str = "127.0.0.1,::1"
    metrics: bool = False
    access_log: bool = True
    lan_url: str | None = None
    """The address offered to a host who is browsing `localhost`. `serve --lan` sets it."""

    @field_validator("public_url", "lan_url")
    @classmethod
    def _web_address(cls, url: str | None) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.query or parts.fragment:
            raise ValueError("must look like https://example.org or https://example.org/watch")
        _ = parts.port  # raises ValueError if it is not a port
        return url.rstrip("/")

    @property
    def root(self) -> str:
        """The sub-path that the site lives under, such as `/watch`, or the empty string."""
        return urlsplit(self.public_url).path if self.public_url else ""

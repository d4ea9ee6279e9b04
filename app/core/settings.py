"""Every setting, typed, read once from the environment."""

import re
from ipaddress import ip_network
from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import Field, SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

_WEB_ADDRESS = re.compile(
    r"(?P<scheme>https?)://(?P<host>[\w.-]+|\[[0-9a-f:.]+])(:(?P<port>[0-9]{1,5}))?(?P<path>(/[a-z0-9._~-]+)*)/*",
    re.IGNORECASE,
)
_SHORTEST_PASSPHRASE = 8
_MOST_DAYS = 36_500
_USUAL_PORTS = {"http": "80", "https": "443"}


def web_address(url: str) -> str | None:
    """Spelt as a browser spells its Origin header, or `None` if it is not a plain address of the web."""
    found = _WEB_ADDRESS.fullmatch(url)
    if not found or int(found["port"] or 0) > 65535:
        return None
    scheme, port = found["scheme"].lower(), found["port"]
    shown_port = "" if port in (None, _USUAL_PORTS[scheme]) else f":{port}"
    return f"{scheme}://{found['host'].lower()}{shown_port}{found['path']}"


def data_folder() -> Path:
    return user_data_path("watch-game", appauthor=False)


def _default_database() -> str:
    return f"sqlite:///{data_folder() / 'watch.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="WATCH_", env_ignore_empty=True, frozen=True)

    database_url: str = Field(default_factory=_default_database)
    backup_folder: Path | None = None
    """Where the server's own backups go: by default beside a SQLite file, or in the data folder."""
    backup_hours: int = Field(default=24, ge=0, le=24 * 366)
    """0 turns scheduled backups off."""
    backup_keep: int = Field(default=7, ge=1, le=1000)
    passphrase: SecretStr | None = None
    """With one, the site is private."""
    contact: str | None = Field(default=None, max_length=300)
    """How to reach the operator, in any words."""
    keep_invites_days: int | None = Field(default=None, ge=1, le=_MOST_DAYS)
    keep_matches_days: int | None = Field(default=None, ge=1, le=_MOST_DAYS)
    keep_players_days: int | None = Field(default=None, ge=1, le=_MOST_DAYS)
    public_url: str | None = None
    rate_limits: bool = True
    trusted_proxies: str = "127.0.0.1,::1"
    metrics: bool = False
    access_log: bool = True
    push_origins: str = ""
    """Origins, with commas between, that count as push services beside the browsers' own."""
    lan_url: str | None = None
    """The address offered to a host who is browsing `localhost`. `serve --lan` sets it."""
    tunnel_port: int | None = None
    """The port on which only the tunnel's visitors arrive. `serve --share` sets it."""
    tunnel_file: Path | None = None
    """Holds the tunnel's address of the moment. `serve --share` sets it."""

    @field_validator("public_url", "lan_url")
    @classmethod
    def _web_address(cls, url: str | None) -> str | None:
        tidy = url and web_address(url)
        if url is not None and not tidy:
            raise ValueError("must look like https://example.org or https://example.org/watch")
        return tidy

    @field_validator("passphrase")
    @classmethod
    def _long_enough(cls, passphrase: SecretStr | None) -> SecretStr | None:
        if passphrase is not None and len("".join(passphrase.get_secret_value().split())) < _SHORTEST_PASSPHRASE:
            raise ValueError(f"must have at least {_SHORTEST_PASSPHRASE} characters, not counting spaces")
        return passphrase

    @field_validator("push_origins")
    @classmethod
    def _origins(cls, listed: str) -> str:
        origins = [web_address(each.strip()) or "" for each in listed.split(",") if each.strip()]
        if any(not origin or urlsplit(origin).path for origin in origins):
            raise ValueError("must be origins such as https://push.example.org, with commas between")
        return ",".join(origins)

    @field_validator("trusted_proxies")
    @classmethod
    def _addresses(cls, proxies: str) -> str:
        if proxies not in ("*", "none"):
            try:
                for proxy in proxies.split(","):
                    ip_network(proxy.strip())
            except ValueError:
                raise ValueError("must be addresses or networks with commas between, * or none") from None
        return proxies

    @property
    def shared(self) -> bool:
        return self.tunnel_port is not None

    @property
    def private(self) -> bool:
        """Whether newcomers need a way in."""
        return self.passphrase is not None or self.shared

    @property
    def root(self) -> str:
        """The sub-path that the site lives under, such as `/watch`, or the empty string."""
        return urlsplit(self.public_url).path if self.public_url else ""

"""Keys, encryption and signatures, all by the Web Push libraries. Those are slow to load, so call these in a thread."""

import base64
import time
from functools import lru_cache
from urllib.parse import urlsplit

from app.inbox.push.tables import SubscriptionRow

_SIGNATURE_HOURS = 6
_NO_CONTACT = "mailto:watch@example.org"
"""Apple refuses a contact at `localhost`, so a site with no HTTPS address gives this."""


def new_server_key() -> tuple[str, str]:
    """The private key as PEM, and the public one as browsers take it."""
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
    from py_vapid import Vapid02, b64urlencode

    vapid = Vapid02()
    vapid.generate_keys()
    public = vapid.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return vapid.private_pem().decode(), b64urlencode(public)


def usable_keys(p256dh: str, auth: str) -> bool:
    from cryptography.hazmat.primitives.asymmetric import ec

    try:
        point, secret = (
            base64.b64decode(each.rstrip("=") + "=" * (-len(each.rstrip("=")) % 4), "-_", True)
            for each in (p256dh, auth)
        )
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        return False
    return (len(point), len(secret)) == (65, 16)


def seal(to: SubscriptionRow, content: bytes, private_key: str) -> tuple[bytes, dict[str, str]]:
    """The body and the headers that prove who sends it."""
    from pywebpush import WebPusher

    pusher = WebPusher({"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}})
    site = urlsplit(to.site_url)
    contact = f"https://{site.hostname}" if site.scheme == "https" else _NO_CONTACT
    signed = _signature(private_key, to.origin, contact, int(time.time() // 3600))
    return pusher.encode(content, "aes128gcm")["body"], {"Authorization": signed, "Content-Encoding": "aes128gcm"}


@lru_cache(maxsize=64)
def _signature(private_key: str, origin: str, contact: str, hour: int) -> str:
    from py_vapid import Vapid02

    vapid = Vapid02.from_pem(private_key.encode())
    vapid.conf = {"no-strict": True}
    return str(vapid.sign({"aud": origin, "sub": contact, "exp": (hour + _SIGNATURE_HOURS) * 3600})["Authorization"])

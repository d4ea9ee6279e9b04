"""What to call a device, so that its owner can tell which it is."""

import re
from functools import lru_cache

_PROGRAM = re.compile(r"[A-Za-z][\w.-]{0,29}", re.ASCII)
_NOISE = re.compile(r" ?\b(Mobile|iOS|UI/WKWebView|WebView)\b")
_UNNAMED_MODELS = (None, "K", "Other", "Smartphone", "Tablet", "Mac")


@lru_cache(maxsize=512)
def label_of(user_agent: str, touch: bool = False) -> str | None:
    """Such as "Safari · iPhone": names that need no translation. The first call for a browser is slow.

    An iPad says that it is a Mac, and no Mac has a `touch` screen.
    """
    if not user_agent.startswith("Mozilla/"):
        program = _PROGRAM.match(user_agent)
        return program[0] if program else None
    import ua_parser  # its patterns take a while to load

    found = ua_parser.parse(user_agent)
    system = found.os.family.replace("Mac OS X", "Mac").replace("Chrome OS", "Chromebook") if found.os else None
    system = "iPad" if touch and system == "Mac" else system
    model = found.device.family if found.device and found.device.model not in _UNNAMED_MODELS else None
    browser = _NOISE.sub("", found.user_agent.family).strip() if found.user_agent else None
    return " · ".join(filter(None, (browser, model or system)))[:60] or None

"""The API's manual, on the site."""

import re

from app.core.resources import DOCS
from tests.support.site import on_sqlite  # noqa: F401


def test_the_site_leads_to_the_manual_and_the_bot(client):
    assert 'href="/manual/api"' in client.get("/rules").text
    assert 'href="bot.py"' in client.get("/manual/api").text
    assert client.get("/manual/bot.py").content == (DOCS / "bot.py").read_bytes()
    assert client.get("/manual/hosting").status_code == 404


def test_every_link_in_the_manual_leads_somewhere_on_this_site(client):
    for name in ("api", "records"):
        text = client.get(f"/manual/{name}").text.partition("<article")[2].partition("</article>")[0]
        assert text.count("<a ") == text.count("</a>")
        assert "style=" not in text
        for file, anchor in re.findall(r'href="([^"#]*)#?([^"]*)"', text):
            target = client.get(f"/manual/{file or name}")
            assert target.is_success
            assert not anchor or f'id="{anchor}"' in target.text

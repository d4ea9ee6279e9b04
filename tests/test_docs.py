"""Every link between the docs, and every mention of a page in the code, leads somewhere."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

HOME = Path(__file__).parents[1]
PAGES = sorted([*HOME.glob("*.md"), *HOME.glob("docs/*.md")])


def html_of(page):
    return MarkdownIt().enable("table").render(page.read_text(encoding="utf-8"))


def anchors_of(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"<h\d>(.*?)</h\d>", html_of(page))
    return {re.sub(r"<.*?>|&\w+;|[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def broken_links(page):
    for link in re.findall(r'(?:href|src)="(.*?)"', html_of(page)):
        parts = urlsplit(link)
        target = page.parent / unquote(parts.path) if parts.path else page
        if not parts.scheme and (not target.exists() or (parts.fragment and parts.fragment not in anchors_of(target))):
            yield link


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    assert list(broken_links(page)) == []


def test_a_missing_page_picture_or_heading_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text('# Logs, `health`\n[a](#logs-health) [b](page.md#gone) [c](gone.md) <img src="gone.jpg">')
    assert list(broken_links(page)) == ["page.md#gone", "gone.md", "gone.jpg"]


def test_the_code_names_only_pages_that_exist():
    patterns = ("app/**/*.py", "benchmarks/**/*.py", "scripts/*.py", "templates/**/*.html", "deploy/*.yaml", "*file")
    text = "".join(file.read_text(encoding="utf-8") for pattern in patterns for file in HOME.glob(pattern))
    named = set(re.findall(r"docs/\w+\.md", text))
    assert named
    assert [each for each in named if not (HOME / each).exists()] == []

import re

import pytest
from jinja2 import Environment, nodes

from app.core.languages import DEFAULT_LANGUAGE, LANGUAGES, negotiate
from app.core.resources import LOCALES, TEMPLATES
from scripts.messages import extracted, read


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


@pytest.mark.parametrize("code", sorted(set(LANGUAGES) - {DEFAULT_LANGUAGE}))
def test_every_message_is_translated_with_its_placeholders(code):
    catalog, wanted = read(LOCALES / f"{code}.po"), extracted()
    assert {forms(each.id) for each in catalog} == {forms(each.id) for each in wanted}, "run `make messages`"
    for message in filter(lambda each: each.id, catalog):
        assert not message.fuzzy, message.id
        for english, translated in zip(forms(message.id), forms(message.string), strict=True):
            assert translated, english
            assert sorted(re.findall(r"%(?:\(\w+\)s|.)", translated)) == sorted(re.findall(r"%(?:\(\w+\)s|.)", english))


@pytest.mark.parametrize("path", sorted(TEMPLATES.rglob("*.html")), ids=lambda path: f"{path.parent.name}/{path.name}")
def test_no_template_has_words_outside_gettext(path):
    tree = Environment(extensions=["jinja2.ext.i18n"]).parse(path.read_text())
    tree.body = [
        node for node in tree.body if not (isinstance(node, nodes.Macro) and node.name.startswith(("panel_", "posts_")))
    ]
    for block in list(tree.find_all((nodes.AssignBlock, nodes.Block))):
        if getattr(block, "name", None) == "body_class" or getattr(getattr(block, "target", None), "name", None) in (
            "classes",
            "action",
        ):
            block.body = []  # these hold attributes, not text
    markup = "".join(data.data for data in tree.find_all(nodes.TemplateData))
    spoken = re.findall(r'(?:aria-label|alt|title)="([^"]*)"', markup)
    assert set(re.findall(r"[A-Za-z]{2,}", " ".join([re.sub(r"<[^>]*>", " ", markup), *spoken]))) <= {"Watch"}


@pytest.mark.parametrize(
    ("header", "code"),
    [
        ("", "en"),
        ("es-AR,es;q=0.9", "es"),
        ("fr,es;q=0.5,en;q=0.7", "en"),
        ("es;q=0", "en"),
        ("ca, ES-419", "es"),
        (";;q=x", "en"),
    ],
)
def test_the_browsers_language_decides(header, code):
    assert negotiate(header) == code

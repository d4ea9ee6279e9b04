"""Keep the translations in step with the source.

Usage: python -m scripts.messages

It adds each new English message to every catalogue in `app/locales`, untranslated, and removes those that are gone.
"""

from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from app.core.resources import LOCALES, TEMPLATES

_SOURCES = {LOCALES.parent: ("**.py", "python"), TEMPLATES: ("**", "jinja2.ext:babel_extract")}
_KEYWORDS = {"_": None, "phrase": None, "ngettext": (1, 2), "counted": (1, 2)}


def extracted() -> Catalog:
    catalog = Catalog()
    for folder, (pattern, method) in _SOURCES.items():
        found = extract_from_dir(folder, [(pattern, method)], {pattern: {"silent": "false"}}, _KEYWORDS)
        for file, _, message, _, _ in found:
            if not file.startswith(("cli/", "_bundled/")):  # the command line is in English
                catalog.add(message, locations=[(f"{folder.name}/{file}", 0)])
    return catalog


def read(path: Path) -> Catalog:
    with path.open("rb") as source:
        return read_po(source)


def main() -> None:
    template = extracted()
    for path in LOCALES.glob("*.po"):
        catalog = read(path)
        catalog.update(template, no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as target:
            write_po(target, catalog, width=0, ignore_obsolete=True, include_lineno=False, sort_by_file=True)
        missing = sum(1 for message in catalog if message.id and not all(_forms(message.string)))
        print(f"{path.name}: {len(catalog)} messages, {missing} to translate")


def _forms(string: object) -> tuple[object, ...]:
    return tuple(string) if isinstance(string, tuple | list) else (string,)


if __name__ == "__main__":
    main()

import pytest

from app.rules import Malformed
from app.text.name_rules import clean_name


@pytest.mark.parametrize("name", ['<b>Ñu</b> "🙂"', "نور", "👨‍👩‍👧", "x" * 30])
def test_names_are_kept_as_typed(name):
    assert clean_name(f" {name} ") == name


@pytest.mark.parametrize("name", [None, "", "  ", "\u200b"])
def test_names_that_show_nothing_are_no_name(name):
    assert clean_name(name) is None


@pytest.mark.parametrize("name", ["a\nb", "a\x00", "\ud800", "a\u2028b", "\u202eabc", "x" * 31])
def test_unsafe_names_are_refused(name):
    with pytest.raises(Malformed):
        clean_name(name)

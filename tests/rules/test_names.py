import pytest

from app.rules import Malformed
from app.rules.names import clean_name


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


@pytest.mark.parametrize("blank", ["\u3164", "\uffa0", "\u115f\u1160", "\u2800 \u2800", "\ufe0f", "\u034f", "\u0301"])
def test_other_blank_characters_are_no_name_either(blank):
    assert clean_name(blank) is None


@pytest.mark.parametrize("one", ["👨‍👩‍👧‍👦", "🇪🇸", "e\u0301", "👩🏽‍❤️‍💋‍👨🏿", "नि", "한"])
def test_a_name_is_as_long_as_it_looks(one):
    assert clean_name(one * 30) == one * 30
    with pytest.raises(Malformed, match="this has 31"):
        clean_name(one * 31)


def test_what_cannot_be_seen_has_a_limit_too():
    with pytest.raises(Malformed, match="hidden characters"):
        clean_name("Ana" + "\u200b" * 400)

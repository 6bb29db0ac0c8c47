import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.transfer.typed import loosely, plain, quoted, whole_number


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("+7", 7),
        (" 7 ", 7),
        ("+ 7", 7),
        ("07", 7),
        ("7.0", 7),
        ("7.00", 7),
        ("−2", -2),
        ("–2", -2),
        ("2,000", 2000),
        ("2 000", 2000),
        ("2\u202f000", 2000),
        ("1,234,567", 1234567),
        ("＋１２", 12),
        ("\u202d12\u202c", 12),
    ],
)
def test_a_number_is_read_as_it_was_meant(text, number):
    assert whole_number(text) == number


@pytest.mark.parametrize(
    "text", ["", "seven", "7.5", "1,5", "0,500", "1.000", "1 2", "1²", "1/2", "1e3", "1_0", "--2", "7\x00"]
)
def test_what_is_not_surely_one_whole_number_is_not_guessed_at(text):
    assert whole_number(text) is None


def test_a_million_digits_are_not_a_number():
    assert whole_number("9" * 1_000_000) is None


@given(st.integers(-999_999_999, 999_999_999))
def test_a_number_as_the_pages_print_it_can_be_typed_back(number):
    assert whole_number(f"{number:+,}".replace("-", "−")) == number


def test_a_line_loses_its_invisible_characters_and_odd_spaces():
    assert plain("\ufeff Rene\u0301e\u00a0\t d’Ar\u00adc\u200b\u200e\r\n") == "Renée d’Arc"


def test_a_line_keeps_the_joiners_that_emoji_and_persian_need():
    assert plain("👩\u200d🔧 علی\u200cرضا") == "👩\u200d🔧 علی\u200cرضا"


def test_a_flood_of_accents_is_left_for_the_length_check_instead_of_being_sorted():
    flood = "a" + "\u0301\u0316" * 500_000
    assert plain(flood) == flood
    assert loosely(flood) == "a"


def test_spellings_of_a_name_match_whatever_their_case_accents_and_punctuation():
    assert loosely("RENÉE  d’Arc–Orn") == "renee d'arc-orn"


def test_a_long_value_is_cut_short_in_a_message():
    assert quoted("x" * 101) == "“" + "x" * 100 + "…”"

from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pasture._text import byte_size, decimal, grouped, integer, printable, rounded


@given(st.integers(), st.integers(0, 9000), st.integers(0, 999))
def test_numbers_of_any_length_are_written_and_read(high, zeros, low):
    number = high * 10**zeros + low
    assert decimal(number) == f"{Decimal(number):f}"
    assert grouped(number) == f"{Decimal(number):,f}"
    assert integer(decimal(number)) == number


@pytest.mark.parametrize(
    ("number", "text"), [(1234567, "1,234,567"), (123 * 10**5000, "1.23e5002")], ids="ab"
)
def test_a_huge_count_is_shortened(number, text):
    assert rounded(number) == text


def test_sizes_read_as_they_are_typed():
    assert [byte_size(size) for size in (900, 100 << 20, 3 << 29)] == ["900 bytes", "100M", "1.5G"]


def test_control_characters_are_spelled_out():
    assert printable("a\x1b[2J\x9b é") == r"a\x1b[2J\x9b é"

from itertools import product

import pytest

from pasture import LimitError, PastureError
from pasture.bulls import BULLS_AND_COWS, MASTERMIND, Game


@pytest.mark.parametrize(("repeats", "leading_zero"), [*product([True, False], repeat=2)])
def test_a_game_counts_lists_and_indexes_the_same_codes(repeats, leading_zero):
    game = Game(length=3, alphabet="b0a1", repeats=repeats, leading_zero=leading_zero)
    everything = ["".join(code) for code in product("b0a1", repeat=3)]
    legal = [
        code for code in everything if (repeats or len(set(code)) == 3) and (leading_zero or code[0] != "0")
    ]
    assert list(game) == legal == [game.code(index) for index in range(game.size)]
    assert [code for code in everything if code in game] == legal


def test_the_classic_games_have_their_known_sizes():
    assert (MASTERMIND.size, BULLS_AND_COWS.size, Game(leading_zero=False).size) == (1296, 5040, 4536)


def test_a_huge_game_is_never_listed():
    game = Game(length=15, repeats=True)
    assert (game.size, game.code(123456789012345)) == (10**15, "123456789012345")
    with pytest.raises(IndexError):
        game.code(10**15)


def test_a_word_list_is_tidied_and_keeps_its_commonest_length():
    words = ["Level", "", " hello ", "LEVEL", "cat", "crane", "cafe\u0301s"]
    assert list(Game.from_words(words)) == ["cafés", "crane", "hello", "level"]
    assert list(Game.from_words(words, repeats=False)) == ["cafés", "crane"]
    assert list(Game.from_words(words, length=3)) == ["cat"]
    assert "hello" in Game.from_words(words)
    assert "holle" not in Game.from_words(words)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"length": 0}, "at least 1"),
        ({"length": 11}, "11 different symbols cannot be taken from 10"),
        ({"alphabet": ""}, "empty"),
        ({"alphabet": "12341"}, '"1" more than once'),
        ({"alphabet": "12 34"}, "cannot be seen"),
        ({"length": 1, "alphabet": "0", "leading_zero": False}, "no codes"),
        ({"words": ("123",)}, "has length 3"),
    ],
)
def test_a_game_that_makes_no_sense_is_refused(fields, message):
    with pytest.raises(PastureError, match=message):
        Game(**fields)


def test_a_game_past_a_limit_is_told_its_size_and_the_limit():
    with pytest.raises(LimitError, match="length 16 is past the limit of 15"):
        Game(length=16, repeats=True)
    with pytest.raises(LimitError, match="300 symbols is past the limit of 256"):
        Game(alphabet="".join(map(chr, range(0x4E00, 0x4E00 + 300))))


def test_an_alphabet_that_is_not_a_string_is_refused_at_once():
    with pytest.raises(TypeError, match="one string of symbols"):
        Game(alphabet=list("123456"))

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pasture import ContradictionError, FormatError, PastureError, bulls
from pasture.bulls import BULLS_AND_COWS, MASTERMIND, Game, Hint, Turn, read_turn

ONE_BULL_TWO_COWS = """
1A2B|1a2b|2B1A|１Ａ２Ｂ|２ｂ１ａ|A1B2|1A 2B
1 bull 2 cows|2 Cows, 1 Bull|one bull and two cows|bulls: 1, cows: 2
1B2C|2c1b|+1 -2|-2 +1|+1−2|1,2|1 2|(1, 2)|1，2|12|1 black 2 white|2 WHITE 1 BLACK|1B2W|2W1B|BWW|wbw|W W B
black white white|1 red 2 white pegs|●○○
1S2B|2B1S|1 strike 2 balls
2볼 1스트라이크|1스트라이크 2볼|1H2B|2b1h
1 hit 2 blow|2 blows 1 hit|1 eat 2 bite|2BITE 1EAT|1-2|１－２|1ヒット2ブロー|1イート2バイト
"""


@pytest.mark.parametrize("spelling", ONE_BULL_TWO_COWS.strip().replace("\n", "|").split("|"))
@pytest.mark.parametrize("joint", ["=", " ", ": ", " -> ", "＝"])
def test_every_spelling_of_one_bull_and_two_cows(spelling, joint):
    assert read_turn(BULLS_AND_COWS, f"1234{joint}{spelling}") == ("1234", Hint(1, 2))


@pytest.mark.parametrize(
    ("spelling", "meant"),
    {
        "낫싱": "0A0B", "nothing": "0A0B", "0": "0A0B", "0B": "0A0B", "no bulls no cows": "0A0B",
        "2A": "2A0B", "2S": "2A0B", "2 bulls": "2A0B", "+2": "2A0B", "BB": "2A0B", "2 black": "2A0B",
        "2C": "0A2B", "2W": "0A2B", "2볼": "0A2B", "-2": "0A2B", "WW": "0A2B", "2 blow": "0A2B",
        "BBBB": "4A0B", "win": "4A0B",
        "BB--": "2A0B", "BW--": "1A1B", "W---": "0A1B", "●---": "1A0B", "++--": "2A2B",
    }.items(),
)  # fmt: skip
def test_a_hint_may_leave_out_what_is_zero(spelling, meant):
    assert str(read_turn(BULLS_AND_COWS, f"1234={spelling}").hint) == meant


def test_a_lone_b_names_both_readings():
    with pytest.raises(FormatError, match=r"2 bulls \(2A0B\) or 2 cows \(0A2B\)"):
        read_turn(BULLS_AND_COWS, "1234=2B")


@pytest.mark.parametrize("dashes", ["-", "--", "- - - -"])
def test_dashes_alone_name_both_readings(dashes):
    with pytest.raises(FormatError, match=rf"nothing right \(0A0B\) or {dashes.count('-')} cow"):
        read_turn(BULLS_AND_COWS, f"1234={dashes}")


def test_what_is_both_a_code_and_a_hint_names_both_readings():
    with pytest.raises(FormatError, match="the guess 1A2B or the hint 1A2B"):
        read_turn(Game(alphabet="0123456789AB"), "1A2B", guess="0123")


@pytest.mark.parametrize(
    "spelling", ["", "1", "1A1A", "1A1S", "1B2B", "1A2X", "1 2 3", "123", "1A2", "-1A", "²"]
)
def test_nonsense_is_not_read_as_a_hint(spelling):
    with pytest.raises(FormatError, match="is not a hint"):
        read_turn(BULLS_AND_COWS, f"1234={spelling}")


@pytest.mark.parametrize("hint", ["3A1B", "5A0B", "2A3B"])
def test_a_hint_that_can_never_occur_is_refused_as_such(hint):
    with pytest.raises(ContradictionError, match=f"{hint} can never occur"):
        read_turn(BULLS_AND_COWS, f"1234={hint}")


@pytest.mark.parametrize(
    ("game", "typed", "meant"),
    [
        (BULLS_AND_COWS, "0714", "0714"),
        (BULLS_AND_COWS, " 0 7 1 4 ", "0714"),
        (BULLS_AND_COWS, "0,7, 1,4", "0714"),
        (BULLS_AND_COWS, "０，７　１、４", "0714"),
        (MASTERMIND, "RRGB", "1123"),
        (MASTERMIND, "y o p r", "4561"),
        (MASTERMIND, "Red, red, GREEN, blue", "1123"),
        (Game(alphabet="RGBYWK"), "black blue white r", "KBWR"),
        (Game(alphabet="rgbywk"), "KBWR", "kbwr"),
        (Game(alphabet="0123456789AB"), "ａb01", "AB01"),
        (Game(length=2, alphabet="aAb"), "aA", "aA"),
        (Game(length=3, alphabet="1-=,"), "-=,", "-=,"),
        (Game.from_words(["café", "cave"]), "CAFE\N{COMBINING ACUTE ACCENT}", "café"),
    ],
)
def test_codes_are_read_as_people_type_them(game, typed, meant):
    assert read_turn(game, f"{typed}=0A0B").guess == meant


@pytest.mark.parametrize(
    ("game", "typed", "complaint"),
    [
        (BULLS_AND_COWS, "123=1A0B", "length 3"),
        (BULLS_AND_COWS, "123 1A0B", "length 3"),
        (BULLS_AND_COWS, "1123=1A0B", 'repeats "1"'),
        (BULLS_AND_COWS, "12O4=1A0B", 'has "O"'),
        (BULLS_AND_COWS, "1234", "needs its hint"),
        (MASTERMIND, "red red white blue=1A0B", "white .* not among this game's colours"),
        (Game.from_words("cat dog"), "cot=1A0B", "not in the word list"),
        (Game.from_words("cat dog"), "zap=1A0B", "not in the word list"),
    ],
)
def test_a_faulty_turn_is_explained(game, typed, complaint):
    with pytest.raises(PastureError, match=complaint):
        read_turn(game, typed)


@pytest.mark.parametrize("typed", ["1A2B", "1 bull 2 cows", "1 2", "=1A2B"])
def test_a_hint_alone_belongs_to_the_given_guess(typed):
    assert read_turn(BULLS_AND_COWS, typed, guess="5678") == ("5678", Hint(1, 2))


@pytest.mark.parametrize(
    "turns",
    [
        "1234=1A2B",
        ["1234=1A2B"],
        [("1234", "1A2B")],
        [["1234", (1, 2)]],
        [("1234", Hint(1, 2))],
        [("1234", 1, 2)],
        [("1234", (np.int64(1), np.uint8(2)))],
        {"1234": "BWW"},
    ],
)
def test_programs_may_give_turns_in_any_form(turns):
    assert bulls.read_turns(BULLS_AND_COWS, turns) == (Turn("1234", Hint(1, 2)),)


@pytest.mark.parametrize(
    "text",
    [
        "1234=1A2B 5678=0A1B",
        "1234 = 1A2B, 5678 = 0A1B",
        "1234=1 bull 2 cows\n5678=1 cow\n",
        "1234 -> 1 2 5678 -> 0 1",
    ],
)
def test_one_text_may_hold_several_turns(text):
    assert bulls.read_turns(BULLS_AND_COWS, text) == (("1234", Hint(1, 2)), ("5678", Hint(0, 1)))


@pytest.mark.parametrize("turn", [(1234, "1A2B"), ("1234", (-1, 2)), ("1234", 12), None])
def test_an_error_names_its_turn(turn):
    with pytest.raises(FormatError, match="turn 2: "):
        bulls.read_turns(BULLS_AND_COWS, ["5678=0A0B", turn])


@given(st.text("0123ABbwＡ²٣ =+-,:\n\x1b볼", max_size=12))
def test_any_text_is_a_turn_or_a_clean_error(text):
    try:
        outcome = str(read_turn(BULLS_AND_COWS, text, guess="0123"))
    except PastureError as error:
        outcome = str(error)
    assert outcome.isprintable()

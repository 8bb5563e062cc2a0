"""How people write codes, hints and turns. What could mean two things is refused, with both named."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, SupportsIndex

from pasture._errors import ContradictionError, FormatError, PastureError
from pasture._text import quoted
from pasture.bulls._game import Game
from pasture.bulls._hint import Hint


class Turn(NamedTuple):
    """A guess with the hint that it earned."""

    guess: str
    hint: Hint

    def __str__(self) -> str:
        return f"{self.guess}={self.hint}"


WrittenHint = Hint | str | tuple[int, int]
WrittenTurn = str | tuple[str, WrittenHint] | tuple[str, int, int]
WrittenTurns = Iterable[WrittenTurn] | Mapping[str, WrittenHint]

_COLOURS = {
    "R": "red", "G": "green", "B": "blue", "Y": "yellow", "O": "orange", "P": "purple", "W": "white",
    "K": "black", "I": "pink", "N": "brown", "C": "cyan", "M": "magenta", "V": "violet", "S": "silver",
}  # fmt: skip
_DIGITS = "1234567890"  # in the order of their colours
_SEPARATORS = " \t,;-./、"
_DASHES = str.maketrans("−–—", "---")

# A "b" belongs to neither: it names whichever of the two the rest of the hint leaves unnamed.
_BULL_WORDS = {"a", "s", "h", "e", "r", "+", "●", "bull", "black", "red", "strike", "hit", "eat"}
_BULL_WORDS |= {"스트라이크", "ヒット", "イート", "公牛"}
_COW_WORDS = {
    "c",
    "w",
    "-",
    "○",
    "cow",
    "white",
    "ball",
    "blow",
    "bite",
    "볼",
    "ブロー",
    "バイト",
    "母牛",
    "奶牛",
}
_LABELS = sorted({*_BULL_WORDS, *_COW_WORDS, "b"}, key=lambda label: (-len(label), label))
_PLAINER_WORDS = {f"{label}s": label for label in _LABELS if len(label) > 1}
_PLAINER_WORDS |= {"no": "0", "zero": "0", "one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
_PLAINER_WORDS |= {"and": "", "peg": "", "pegs": ""}
_NOTHING = {"0", "none", "nothing", "out", "낫싱", "아웃"}

_JOINT = r"(?:[=＝→]>?|->)"  # between a guess and its hint
_JOINED_TURN = re.compile(rf".*?{_JOINT}.*?(?=\s+\S+?\s*{_JOINT}|$)", re.DOTALL)


def read_turns(game: Game, turns: WrittenTurns) -> tuple[Turn, ...]:
    """The turns of a game in any of the forms that the public functions take."""
    read = []
    for number, turn in enumerate(_one_by_one(turns), start=1):
        try:
            read.append(read_turn(game, turn) if isinstance(turn, str) else _read_pair(game, turn))
        except PastureError as error:
            raise type(error)(f"turn {number}: {error}") from None
    return tuple(read)


def _one_by_one(turns: WrittenTurns) -> Iterator[WrittenTurn]:
    """One text may hold several turns, like the record that `play` leaves: "1234=1A2B 5678=0A1B"."""
    if isinstance(turns, str):
        turns = [turns] if turns.strip() else []
    for turn in turns.items() if isinstance(turns, Mapping) else turns:
        if isinstance(turn, str) and re.search(_JOINT, turn):
            yield from _JOINED_TURN.findall(turn)
        else:
            yield turn


def read_turn(game: Game, text: str, *, guess: str | None = None) -> Turn:
    """Read "1234=1A2B" or "1 2 3 4  1 bull 2 cows". Given a `guess`, a hint alone is the hint for that."""
    if separated := re.fullmatch(rf"(.*){_JOINT}(.*)", text, re.DOTALL):
        return _read_pair(game, (separated[1].strip() or guess or "", separated[2]))
    for gap in re.finditer(r"[\s:：]+", text):
        if _is_code(game, text[: gap.start()]) and text[gap.end() :]:
            return _read_pair(game, (text[: gap.start()], text[gap.end() :]))
    counts = _counts(text, game.length) if guess else None
    if _is_code(game, text):
        code = read_code(game, text)
        if counts and sum(counts) <= game.length:
            raise FormatError(
                f"{quoted(text)} could be the guess {code} or the hint {Hint(*counts)}. "
                f"Write {code}=HINT or {guess}={Hint(*counts)}."
            )
        raise FormatError(f"the guess {code} needs its hint, like {code}=1A0B.")
    if guess and counts:
        return _read_pair(game, (guess, counts))
    match text.split(maxsplit=1):
        case [code, hint] if _counts(hint, game.length):
            read_code(game, code)  # the hint is sound, so this says what is wrong with the guess
    raise FormatError(f"{quoted(text)} is not a guess with its hint, like {game.code(0)}=1A0B.")


def _read_pair(game: Game, pair: Sequence[object]) -> Turn:
    match pair:
        case [str(guess), hint]:
            return Turn(read_code(game, guess), _read_hint(hint, game.length))
        case [str(guess), bulls, cows]:
            return _read_pair(game, (guess, (bulls, cows)))
    raise FormatError(f'{quoted(repr(pair))} is not a guess with its hint, like ("{game.code(0)}", "1A0B").')


def colors(game: Game) -> dict[str, str]:
    """The colour of each symbol, if all are digits or all are letters of colours. Otherwise empty."""
    if game.words is None and set(game.alphabet) <= set(_DIGITS):
        named = dict(zip(_DIGITS, _COLOURS.values(), strict=False))
        return {digit: named[digit] for digit in game.alphabet}
    if game.words is None and len(_COLOURS.keys() & set(game.alphabet.upper())) == len(game.alphabet):
        return {letter: _COLOURS[letter.upper()] for letter in game.alphabet}
    return {}


def read_code(game: Game, text: str) -> str:
    """The code that is meant, whatever its case, width and separators, or given as colours."""
    if text in game:
        return text
    spellings = {_plain(symbol): symbol for symbol in game.alphabet} | {own: own for own in game.alphabet}
    typed = unicodedata.normalize("NFC", text.strip())
    symbols = [spellings.get(char) or spellings.get(_plain(char), _plain(char)) for char in typed]
    code = "".join(symbol for symbol in symbols if symbol in game.alphabet or symbol not in _SEPARATORS)
    if code not in game:
        code = _from_colours(game, text) or code
        game.check(code if set(code) <= set(game.alphabet) or len(code) != len(typed) else typed)
    return code


def _is_code(game: Game, text: str) -> bool:
    with suppress(PastureError):
        return bool(read_code(game, text))
    return False


def _from_colours(game: Game, text: str) -> str | None:
    """The code that "RRGB" or "red, red, green, blue" stands for. None if the text is not all colours."""
    symbol_of = {name: symbol for symbol, name in colors(game).items()}
    words = re.findall("|".join([*_COLOURS.values(), rf"[^{re.escape(_SEPARATORS)}]"]), _plain(text))
    names = [_COLOURS.get(word.upper(), word) for word in words]
    if not symbol_of or not set(names) <= set(_COLOURS.values()):
        return None
    letter_of = {name: letter for letter, name in _COLOURS.items()}
    for name in names:
        if name not in symbol_of:
            raise FormatError(
                f"{name} ({letter_of[name]}) is not among this game's colours: {', '.join(symbol_of)}. "
                "For other colours, make their letters the alphabet, like --alphabet RGBYWK."
            )
    return "".join(symbol_of[name] for name in names)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower().translate(_DASHES)


def _read_hint(written: object, length: int) -> Hint:
    hint: Hint | None
    match _counts(written, length) if isinstance(written, str) else written:
        case Hint() as given:
            hint = given
        case [SupportsIndex() as bulls, SupportsIndex() as cows]:  # NumPy's integers too
            hint = Hint(int(bulls), int(cows))
        case _:
            hint = None
    if hint is None or min(hint.bulls, hint.cows) < 0:
        raise FormatError(f"{quoted(str(written))} is not a hint. Write one bull and two cows as 1A2B.")
    if hint.bulls + hint.cows > length:
        raise ContradictionError(
            f"{hint} can never occur: it counts more than the {length} symbols of a code."
        )
    if hint == Hint(length - 1, 1):
        raise ContradictionError(
            f"{hint} can never occur: with {hint.bulls} of {length} symbols in place, "
            "the last has no wrong place to be in."
        )
    return hint


def _counts(text: str, length: int) -> tuple[int, int] | None:
    """The bulls and cows that a hint counts. None if the text is not a hint."""
    plain = _plain(text).strip().strip("()[].!")
    plain = re.sub(r"[a-z]+", lambda word: _PLAINER_WORDS.get(word[0], word[0]), plain).strip()
    if plain in _NOTHING:
        return 0, 0
    if plain == "win":
        return length, 0
    bare = re.fullmatch(r"(\d\d?)(?:\s*[-ー,/:;、]\s*|\s+)(\d\d?)", plain)
    if bare := bare or (re.fullmatch(r"(\d)(\d)", plain) if length < 10 else None):
        return int(bare[1]), int(bare[2])
    tokens = re.findall("|".join([r"\d\d?", *map(re.escape, _LABELS), r"[^\s,:;/&、]"]), plain)
    labels = [token for token in tokens if not token.isdecimal()]
    if not labels or not set(labels) <= set(_LABELS):
        return None
    if labels == tokens:
        return _pegs(text, labels)
    for numbers, names in (tokens[::2], tokens[1::2]), (tokens[1::2], tokens[::2]):
        if names == labels and len(numbers) == len(set(labels)) == len(labels):
            counts = dict(zip(labels, map(int, numbers), strict=True))
            if labels == ["b"] and (count := counts["b"]):
                raise FormatError(
                    f"{quoted(text.strip())} could mean {count} bull{'s' * (count > 1)} ({count}A0B) or "
                    f"{count} cow{'s' * (count > 1)} (0A{count}B). Write one of those."
                )
            return _total(counts)
    return None


def _pegs(text: str, pegs: list[str]) -> tuple[int, int] | None:
    """One label a peg, as in BWW, where a B among only its own kind is black.

    A dash is a cow beside a plus, and an empty hole beside any other peg.
    """
    counts = Counter(pegs)
    if set(counts) == {"-"}:
        cows = len(pegs)
        raise FormatError(
            f"{quoted(text.strip())} could mean nothing right (0A0B) or "
            f"{cows} cow{'s' * (cows > 1)} (0A{cows}B). Write one of those."
        )
    if "+" not in counts:
        del counts["-"]
    return _total(counts)


def _total(counts: dict[str, int]) -> tuple[int, int] | None:
    """Bulls and cows from the count of each label. None if two labels name the same."""
    bulls = [count for label, count in counts.items() if label in _BULL_WORDS]
    cows = [count for label, count in counts.items() if label in _COW_WORDS]
    if "b" in counts:
        (cows if bulls else bulls).append(counts["b"])
    return (sum(bulls), sum(cows)) if len(bulls) <= 1 and len(cows) <= 1 else None

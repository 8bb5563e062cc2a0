"""Strategies on disk: versioned JSON for programs, and an indented tree for people."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

from pasture._errors import FormatError, PastureError
from pasture._files import FilePath, decode, replacing
from pasture._text import quoted
from pasture.bulls._game import Game
from pasture.bulls._hint import Hint
from pasture.bulls._strategy import Node, Strategy

T = TypeVar("T")

_FORMAT, _VERSION = "pasture-strategy", 1
_KINDS = {int: "a whole number", str: "text", bool: "true or false", list: "a list", dict: "an object"}


def save(strategy: Strategy, path: FilePath) -> None:
    """Write JSON; or to a .txt file, a tree that a person can play from."""
    if Path(path).suffix.lower() == ".txt":
        text = "\n".join(_outline(strategy))
    else:
        fields = {"game": game_fields(strategy.game), "tree": _node_fields(strategy.tree)}
        text = json.dumps({"format": _FORMAT, "version": _VERSION, **fields}, ensure_ascii=False)
    with replacing(path) as file:
        file.write(text.encode() + b"\n")


def load(path: FilePath) -> Strategy:
    """Read a JSON strategy. Whether it wins is for `verify` to say."""
    text = decode(Path(path).read_bytes())
    try:
        return _strategy(json.loads(text))
    except json.JSONDecodeError as error:
        raise FormatError(
            f"{path}, line {error.lineno}, column {error.colno}: this is not whole JSON. "
            "A strategy can be read back from a .json file, not from a .txt tree."
        ) from None
    except RecursionError:
        raise FormatError(f"{path} is nested too deeply to be a strategy.") from None
    except PastureError as error:
        raise FormatError(f"{path}: {error}") from None
    except ValueError:
        raise FormatError(f"{path} has a number too long for a strategy.") from None


def game_fields(game: Game) -> dict[str, Any]:
    fields: dict[str, Any] = {"length": game.length, "alphabet": game.alphabet, "repeats": game.repeats}
    if not game.leading_zero:
        fields["leading_zero"] = False
    if game.words is not None:
        fields["words"] = list(game.words)
    return fields


def _node_fields(node: Node) -> dict[str, Any]:
    branches = {str(hint): _node_fields(branch) for hint, branch in node.next.items()}
    return {"guess": node.guess, "next": branches} if branches else {"guess": node.guess}


def _outline(strategy: Strategy) -> Iterator[str]:
    yield f"Game: {strategy.game}"
    yield f"Total {strategy.total:,}, average {strategy.average:.4f}, worst case {strategy.worst}"
    yield "After each guess, find its hint among the lines one step further in. 1A2B is 1 bull and 2 cows."
    yield ""
    yield from _lines(strategy.tree, "", 1)


def _lines(node: Node, lead: str, turn: int) -> Iterator[str]:
    yield f"{lead}guess {turn}: {node.guess}"
    for hint, branch in node.next.items():
        yield from _lines(branch, f"{'    ' * turn}{hint} -> ", turn + 1)


def _strategy(fields: object) -> Strategy:
    if not isinstance(fields, dict) or fields.get("format") != _FORMAT:
        raise FormatError(f'this is not a strategy: it lacks "format": "{_FORMAT}".')
    if (version := _field(fields, "version", int, "the file")) != _VERSION:
        raise FormatError(
            f"this pasture reads strategies of version {_VERSION}, not {version}. Try a newer one."
        )
    game = _game(_field(fields, "game", dict, "the file"))
    return Strategy(game, _node(_field(fields, "tree", dict, "the file"), "the tree"))


def _game(fields: dict[str, Any]) -> Game:
    words = tuple(_field(fields, "words", list, "the game")) if "words" in fields else None
    if not all(isinstance(word, str) for word in words or ()):
        raise FormatError("each of the game's words must be text.")
    return Game(
        length=_field(fields, "length", int, "the game"),
        alphabet=_field(fields, "alphabet", str, "the game"),
        repeats=_field(fields, "repeats", bool, "the game"),
        leading_zero=_field({"leading_zero": True, **fields}, "leading_zero", bool, "the game"),
        words=words,
    )


def _node(fields: dict[str, Any], place: str) -> Node:
    guess, branches = _field(fields, "guess", str, place), _field({"next": {}, **fields}, "next", dict, place)
    following = {}
    for key in branches:
        if not (match := re.fullmatch(r"(1?[0-9])A(1?[0-9])B", key)):
            raise FormatError(f"{place} has {quoted(key)} where a hint like 1A2B should be.")
        following[Hint(int(match[1]), int(match[2]))] = _node(
            _field(branches, key, dict, place), f"{place} > {key}"
        )
    return Node(guess, following)


def _field(fields: dict[str, Any], name: str, kind: type[T], place: str) -> T:
    value = fields.get(name)
    if type(value) is not kind:
        raise FormatError(f'{place} needs "{name}" to be {_KINDS[kind]}.')
    return value

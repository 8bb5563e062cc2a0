"""Codes as arrays, and scoring them from Python."""

from collections.abc import Iterable
from functools import cache
from itertools import accumulate, chain, permutations

import numpy as np
from numpy.typing import NDArray

from pasture._jit import I32, U8, Ptr, allocate, kernel, pointer
from pasture._jit.bits import lesser
from pasture._jit.pointers import scratch
from pasture.bulls._game import Game
from pasture.bulls._hint import Hint
from pasture.bulls._search.lanes import LANES, LOOKUP_BYTES
from pasture.bulls._search.tally import (
    Rules,
    Scorer,
    Term,
    lay_out,
    measure_parts,
    score_pair,
    take_guesses,
    take_secrets,
)

Codes = NDArray[np.uint8]  # a row for each code, of indices into the alphabet
Indices = NDArray[np.int64]  # of rows


def all_codes(game: Game) -> Codes:
    symbols, length = len(game.alphabet), game.length
    if game.words is not None:
        return encode(game, game.words)
    if game.repeats:
        codes = np.indices((symbols,) * length, np.uint8).reshape(length, -1).T
    else:
        flat = bytearray(chain.from_iterable(permutations(range(symbols), length)))
        codes = np.frombuffer(flat, np.uint8).reshape(-1, length)
    if not game.leading_zero:
        codes = codes[codes[:, 0] != game.alphabet.index("0")]
    return np.ascontiguousarray(codes)


def encode(game: Game, texts: Iterable[str]) -> Codes:
    ranks = {ord(symbol): rank for rank, symbol in enumerate(game.alphabet)}
    flat = bytearray("".join(texts).translate(ranks), "latin-1")
    return np.frombuffer(flat, np.uint8).reshape(-1, game.length)


def decode(game: Game, codes: Codes) -> list[str]:
    letters = np.array(list(game.alphabet))[codes.ravel()]
    texts: list[str] = letters.view(f"U{game.length}").tolist()
    return texts


def score_of(hint: Hint, length: int) -> int:
    return hint.bulls * (length + 1) + hint.cows


@cache
def hint_of(score: int, length: int) -> Hint:
    return Hint(*divmod(score, length + 1))


@cache
def possible_scores(length: int) -> tuple[int, ...]:
    """In order, so the win is last."""
    hints = [Hint(bulls, cows) for bulls in range(length + 1) for cows in range(length + 1 - bulls)]
    return tuple(score_of(hint, length) for hint in hints if hint != Hint(length - 1, 1))


@cache
def _pairs(length: int) -> list[list[tuple[int, ...]]]:
    """For each group, its scores two by two."""
    misses = possible_scores(length)[:-1]
    groups = [
        tuple(score for score in misses if score // LOOKUP_BYTES == group)
        for group in range(misses[-1] // LOOKUP_BYTES + 1)
    ]
    return [[group[at : at + 2] for at in range(0, len(group), 2)] for group in groups]


@cache
def rules_for(length: int, symbols: int) -> Rules:
    groups = _pairs(length)
    pairs = list(chain.from_iterable(groups))
    counters = bytearray(len(pairs) * LOOKUP_BYTES)
    marks = bytearray(2 * len(groups) * LOOKUP_BYTES)
    for index, pair in enumerate(pairs):
        for half, score in enumerate(pair):
            group, key = divmod(score, LOOKUP_BYTES)
            counters[index * LOOKUP_BYTES + key] = 1 << 4 * half
            marks[(2 * group + key // 8) * LOOKUP_BYTES + key] = 1 << key % 8
    return Rules(
        length=length,
        symbols=symbols,
        win=possible_scores(length)[-1],
        branching=len(possible_scores(length)) - 1,
        groups=len(groups),
        slots=2 * len(pairs),
        pairs_end=pointer(int, np.array([*accumulate(map(len, groups))], np.int64)),
        pairs=pointer(U8, counters),
        marks=pointer(U8, marks),
    )


def new_scorer(rules: Rules, secrets: int) -> Scorer:
    terms = rules.symbols * rules.length**2
    return Scorer(
        rules=rules,
        recipes=allocate(I32, secrets * rules.length),
        terms=allocate(Term, terms),
        term_numbers=allocate(I32, terms),
        symbols=allocate(int, rules.symbols + 1),
        copies=allocate(U8, rules.symbols * LANES),
        values=allocate(U8, terms * LANES),
    )


def scores(guess: Codes, secrets: Codes) -> NDArray[np.uint8]:
    """The score of one guess against each secret."""
    found = np.empty(len(secrets), np.uint8)
    _score_all(rules_for(len(guess), 1), _bytes(guess), _bytes(secrets), len(secrets), pointer(U8, found))
    return found


def partition_sizes(guesses: Codes, secrets: Codes) -> NDArray[np.int32]:
    """For each guess, how many secrets give each of the `possible_scores`."""
    length = guesses.shape[1]
    rules = rules_for(length, int(secrets.max(initial=0)) + 1)
    by_slot = np.empty((-(-len(guesses) // LANES), rules.slots, LANES), np.int32)
    every = np.arange(max(len(guesses), len(secrets)), dtype=np.int64)
    scorer = new_scorer(rules, len(secrets))
    scorer.count = len(secrets)
    _measure_all(
        scorer, _bytes(secrets), _bytes(guesses), pointer(int, every), len(guesses), pointer(I32, by_slot)
    )
    pairs = chain.from_iterable(_pairs(length))
    slots = [2 * index + half for index, pair in enumerate(pairs) for half in range(len(pair))]
    sizes = np.empty((len(guesses), len(slots) + 1), np.int32)
    sizes[:, :-1] = by_slot.transpose(0, 2, 1).reshape(-1, rules.slots)[: len(guesses), slots]
    sizes[:, -1] = len(secrets) - sizes[:, :-1].sum(axis=1)
    return sizes


def _bytes(codes: Codes) -> Ptr[U8]:
    return pointer(U8, np.ascontiguousarray(codes, np.uint8))


@kernel
def _score_all(rules: Rules, guess: Ptr[U8], secrets: Ptr[U8], count: int, found: Ptr[U8]) -> None:
    for index in range(count):
        found[index] = score_pair(rules, guess, secrets + index * rules.length)


@kernel
def _measure_all(
    scorer: Scorer, secrets: Ptr[U8], guesses: Ptr[U8], every: Ptr[int], count: int, sizes: Ptr[I32]
) -> None:
    rules = scorer.rules
    columns, some = scratch(U8, rules.length * LANES), scratch(U8, rules.slots * LANES)
    take_secrets(scorer, secrets, every, scorer.count)
    for start in range(0, count, LANES):
        lay_out(rules.length, guesses, every + start, lesser(LANES, count - start), columns)
        take_guesses(scorer, columns)
        measure_parts(scorer, some, sizes + start * rules.slots)

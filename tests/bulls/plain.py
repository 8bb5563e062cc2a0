"""Strategies the slow way, too short to be wrong."""

import math
from collections import defaultdict
from functools import cache

from pasture.bulls import Game, Node, hint

cached_hint = cache(hint)


def numbered(length, symbols, repeats=True, **others):
    alphabet = "123456789"[:symbols] if symbols < 10 else "0123456789"
    return Game(length=length, alphabet=alphabet, repeats=repeats, **others)


def partition(candidates, guess):
    parts = defaultdict(list)
    for secret in candidates:
        parts[cached_hint(secret, guess)].append(secret)
    return parts


RATINGS = {
    "minimax": max,
    "expected-size": lambda sizes: sum(size * size for size in sizes),
    "entropy": lambda sizes: math.prod(size**size for size in sizes),
    "parts": lambda sizes: -len(sizes),
}


def heuristic_tree(codes, candidates, method, consistent=False):
    def rating(guess):
        return RATINGS[method]([*map(len, partition(candidates, guess).values())]), guess not in candidates

    guess = min(candidates if consistent else codes, key=rating)
    parts = {earned: part for earned, part in partition(candidates, guess).items() if part != [guess]}
    return Node(
        guess, {earned: heuristic_tree(codes, part, method, consistent) for earned, part in parts.items()}
    )


def least_total(codes, candidates, *, consistent=False, max_guesses=None, opening=None):
    """Every guess at every set, with no pruning: only a guess that changes nothing is left out."""

    def total_after(guess, secrets, left):
        parts = [tuple(part) for part in partition(secrets, guess).values() if part != [guess]]
        return len(secrets) + sum(best(part, left - 1) for part in parts)

    @cache
    def best(secrets, left):
        if left == 0:
            return math.inf
        useful = [
            guess
            for guess in (secrets if consistent else codes)
            if guess in secrets or len(partition(secrets, guess)) > 1
        ]
        return min(total_after(guess, secrets, left) for guess in useful)

    left = max_guesses or math.inf
    return total_after(opening, candidates, left) if opening else best(tuple(candidates), left)

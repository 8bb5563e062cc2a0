from collections import Counter

import pytest

from pasture import PastureError, bulls
from pasture.bulls import BULLS_AND_COWS, MASTERMIND, Game, Match


@pytest.mark.parametrize(
    ("game", "seed", "secret"),
    [
        (BULLS_AND_COWS, 0, "9321"),
        (BULLS_AND_COWS, 1, "4872"),
        (BULLS_AND_COWS, -7, "4683"),
        (MASTERMIND, 1, "6315"),
        (MASTERMIND, 2026, "3114"),
    ],
)
def test_a_seed_gives_the_same_secret_in_every_release(game, seed, secret):
    assert Match(game, seed=seed).secret == secret


def test_without_a_seed_secrets_differ():
    assert len({Match(Game(length=15, repeats=True)).secret for _ in range(5)}) == 5


def test_a_mistyped_guess_costs_no_turn():
    match = Match(BULLS_AND_COWS, seed=1, max_guesses=1)
    with pytest.raises(PastureError, match="repeats"):
        match.guess("1123")
    match.guess(match.secret)
    assert match.won


def test_a_game_can_be_lost_and_then_takes_no_guess():
    match = Match(BULLS_AND_COWS, seed=1, max_guesses=1)
    match.guess("0123")
    assert (match.over, match.won) == (True, False)
    with pytest.raises(PastureError, match="over"):
        match.guess(match.secret)


@pytest.mark.parametrize("game", [MASTERMIND, BULLS_AND_COWS, Game.from_words("cat cot dog")], ids=str)
def test_the_adversary_is_truthful_and_leaves_the_most_candidates(game):
    match, codes = Match(game, adversary=True), list(game)
    while not match.over:
        guess, hint = match.guess(codes[len(codes) // 2])
        sizes = Counter(bulls.hint(code, guess) for code in codes)
        assert sizes[hint] == max(sizes.values())
        assert match.won == (len(codes) == 1)
        codes = [code for code in codes if bulls.hint(code, guess) == hint]
        assert match.secret in codes

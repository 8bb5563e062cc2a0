import random

import pytest

from tests.life.formats.fuzz import SEEDS, check

SCRAPS = [
    *(bytes([byte]) for byte in b'\n\r\t\0\x1b\xff #!$,;=-0129bo.*[]()"xy'),
    b"99999999999",
    "²٣\u2028".encode(),
]


def mutated(data, chance):
    for _ in range(chance.randint(1, 4)):
        at, other = chance.randint(0, len(data)), chance.choice(SEEDS)
        start = chance.randrange(len(other))
        scrap = chance.choice([b"", chance.choice(SCRAPS), other[start : start + chance.randint(1, 20)]])
        data = data[:at] + scrap + data[at + chance.choice([0, 1, 1, 5, 500]) :]
    return data


@pytest.mark.parametrize("index", range(len(SEEDS)))
def test_any_input_gives_a_pattern_or_a_pasture_error(index):
    chance = random.Random(index)
    for _ in range(150):
        check(mutated(SEEDS[index], chance))

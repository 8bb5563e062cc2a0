"""The soup kernels against `identify`, which shares none of their stepping or their proof of settling."""

import hashlib
from collections import Counter
from itertools import product

import pytest

from pasture import life
from pasture._jit import U16, allocate
from pasture.life._census.batch import Batch, Tally, _count_shapes, _finds_in, run_batch
from pasture.life._census.search import PASSED_ON, new_search, run_soups
from pasture.life._rules.binary import CONWAY_TABLE
from pasture.life._rules.circuit import CONWAY
from tests.life.reference import after

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}


def test_a_soup_is_the_sha_256_of_its_seed_and_index():
    bits = f"{int(hashlib.sha256('seéd12'.encode()).hexdigest(), 16):0256b}"
    assert life.soup("seéd", 12).cells() == [(at % 16, at // 16) for at in range(256) if bits[at] == "1"]


def test_a_soup_is_centred_on_a_bounded_grid():
    assert life.soup("a", 0, rule="B3/S23:T16,16").box == (-8, -8, 16, 16)


def by_kernel(pattern):
    """The objects and the bound on the lifespan, for any pattern that fits where a soup does."""
    rows = allocate(U16, 16)
    for x, y in pattern.shift(-pattern.box.x, -pattern.box.y).cells():
        rows[y] |= 1 << x
    search, outcome, tally = new_search(CONWAY), allocate(int, 1), Tally()
    run_soups(search, rows, 1, outcome)
    _count_shapes(search.shapes, CONWAY_TABLE, 0, tally)
    return tally.counts, outcome[0]


@pytest.mark.parametrize(
    ("rule", "soups"), [("B3/S23", 150), ("B36/S125", 40), ("B3678/S34678", 30), ("B2-a/S12", 60)]
)
def test_soups_leave_what_identify_finds(rule, soups):
    harvest = run_batch(Batch("both", rule, range(soups)))
    fates = [life.identify(life.soup("both", index, rule=rule)) for index in range(soups)]
    assert harvest.tally.counts == sum((Counter(_finds_in(fate)) for fate in fates), Counter())
    assert all(bound >= (fate.lifespan or 0) for bound, fate in zip(harvest.settled_by, fates, strict=True))


@pytest.mark.parametrize(
    "source",
    [
        "o3b3o$3o2bo$bo!",  # rabbits: forty gliders get away, and more do not
        "xp15_4r4z4r4",
        "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
        "xq4_27deee6",
        "xs6_39c",
        "2o$2o2$2o$2o2$4o$o2bo!",
    ],
)
def test_awkward_cases_need_not_be_passed_on(source):
    pattern = life.loads(source)
    assert by_kernel(pattern)[0] == _finds_in(life.identify(pattern))


def test_ships_in_every_close_formation():
    others = [life.Pattern.from_cells(GLIDER), life.loads("xq4_6frc").rotate(-90)]
    for other, phase, dx, dy in product(others, range(2), range(5, 12, 2), range(-9, 10, 3)):
        pattern = life.Pattern.from_cells(after(phase, GLIDER)) | other.shift(
            dx - other.box.x, dy - other.box.y
        )
        assert by_kernel(pattern)[0] == _finds_in(life.identify(pattern))


def test_a_switch_engine_is_passed_on_with_nothing_counted():
    assert by_kernel(life.loads("6bo$4bob2o$4bobo$4bo$2bo$obo!")) == ({}, PASSED_ON)

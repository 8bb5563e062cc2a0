"""The census and identify: soups a second against lifelib, on one worker and two."""

import json
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from benchmarks.harness import PASTURE, agree, run, table, timed, verdict
from pasture import life

SEED = "bench"
SOUPS, LIFELIB_SOUPS, LIFELIB_GENERATIONS = 100_000, 1000, 4096
APGSEARCH = 9500  # soups a second, on one core of a Zen 5 with AVX-512
RABBITS = "o3b3o$3o2bo$bo!"


def lifelib_rate() -> float:
    """Soups a second, merely carried to a generation. Its soups are mirror images of ours."""
    import lifelib

    tree = lifelib.load_rules("b3s23").lifetree(memory=1000, n_layers=1)

    def populations() -> list[int]:
        soups = (tree.hashsoup("b3s23", "C1", f"{SEED}{index}") for index in range(LIFELIB_SOUPS))
        return [soup[LIFELIB_GENERATIONS].population for soup in soups]

    seconds, theirs = timed(populations, rounds=1)
    ours = [life.advance(life.soup(SEED, index), LIFELIB_GENERATIONS).population for index in range(100)]
    agree("the soups' populations", theirs[:100], ours)
    return LIFELIB_SOUPS / seconds


def command_rate(threads: int) -> tuple[float, dict[str, int]]:
    command = [*PASTURE, "life", "census", "--seed", SEED, "--soups", SOUPS, "--threads", threads, "--json"]
    result = run(command)
    return SOUPS / result.seconds, json.loads(result.output)["objects"]


def library_rate(workers: int) -> tuple[float, dict[str, int]]:
    """On worker processes that are already running, as those of a cluster are."""
    with ProcessPoolExecutor(workers, get_context("spawn")) as pool:
        life.census("warm", 2000, executor=pool)
        seconds, census = timed(lambda: life.census(SEED, SOUPS, executor=pool), rounds=1)
    return SOUPS / seconds, dict(census.objects)


def main() -> None:
    run([*PASTURE, "life", "census", "--soups", 2000])  # compiles
    baseline = lifelib_rate()
    rates, answers = zip(command_rate(1), command_rate(2), library_rate(1), library_rate(2), strict=True)
    agree("the census", *answers)
    rows = [(f"lifelib, to generation {LIFELIB_GENERATIONS}, no census", f"{baseline:,.0f}", "")]
    for what, (one, two) in {
        "whole command, threads": rates[:2],
        "library, worker processes": rates[2:],
    }.items():
        rows += [
            (
                f"{what}: 1",
                f"{one:,.0f} ({one / baseline:.1f}× lifelib)",
                f"{APGSEARCH:,}: {verdict(one > APGSEARCH)}",
            ),
            (f"{what}: 2", f"{two:,.0f} ({two / one:.2f}× one)", f"1.8×: {verdict(two >= 1.8 * one)}"),
        ]
    table([f"{SOUPS:,} soups", "Soups a second", "Target"], rows)

    rabbits = life.loads(RABBITS)
    agree("the lifespan of rabbits", life.identify(rabbits).lifespan, 17_331)
    times = {
        "library": timed(lambda: life.identify(rabbits))[0],
        "whole command": min(run([*PASTURE, "life", "identify", RABBITS]).seconds for _ in range(3)),
    }
    rows = [(what, f"{seconds:.2f}", f"under 1: {verdict(seconds < 1)}") for what, seconds in times.items()]
    table(["Identify rabbits", "Seconds", "Target"], rows)

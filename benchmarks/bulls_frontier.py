"""The results in docs/bulls-frontier.md: whole commands, on every core. Each tree is replayed."""

import json
from collections.abc import Iterator

from benchmarks.harness import PASTURE, WORK, agree, run, table, verdict

ON_REQUEST = True

PROOFS = [  # name, options, the total found before, target seconds
    ("4×8", "--symbols 8 --repeats", 20471, 60),
    ("5×5", "--length 5 --symbols 5 --repeats", 13496, 60),
    ("4×9", "--symbols 9 --repeats", 34666, 86),
    ("4 of 10, no leading zero", "--no-leading-zero", 23283, 1200),
    ("4 of 11", "--symbols 11", 43537, 1200),
    ("4×10", "--repeats", 55632, 1200),
    ("5×6", "--length 5 --symbols 6 --repeats", 36721, 1200),
]
BEST_KNOWN_5X8 = 179274  # the supermastermind project's


def main() -> None:
    table(
        ["Game", "Options", "Total", "Lower bound", "Worst", "Opening", "Time", "MB", "Target", ""], results()
    )


def results() -> Iterator[list[object]]:
    for name, options, total, target in PROOFS:
        found, seconds, row = search(name, f"{options} --time-limit {target}")
        if found["proven"]:
            agree(name, found["total"], total)
        yield [*row, f"proven in {target} s", verdict(bool(found["proven"]) and seconds <= target)]
    found, _, row = search("5×8", "--length 5 --symbols 8 --repeats --opening 11223 --time-limit 30")
    yield [*row, f"below {BEST_KNOWN_5X8}", verdict(found["total"] < BEST_KNOWN_5X8)]


def search(name: str, options: str) -> tuple[dict[str, int], float, list[object]]:
    tree = WORK / "frontier.json"
    command = [*PASTURE, "bulls", "strategy", "--method", "optimal", *options.split(), "-o", tree, "--json"]
    done = run(command, limit=1300)
    found = json.loads(done.output.splitlines()[-1])
    agree(
        name, found["total"], json.loads(run([*PASTURE, "bulls", "verify", tree, "--json"]).output)["total"]
    )
    figures = [found[field] for field in ("total", "lower_bound", "worst", "opening")]
    return found, done.seconds, [name, f"`{options}`", *figures, done, f"{done.megabytes:.0f}"]

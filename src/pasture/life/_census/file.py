"""The census file: JSON with a format and a version, and then the fields of `Census`."""

import json
import os
import re
from dataclasses import asdict
from pathlib import Path
from typing import Any

from pasture._errors import FormatError, LimitError
from pasture._files import FilePath, decode, replacing
from pasture._text import byte_size, printable
from pasture.life._census.result import Census

FORMAT, VERSION = "pasture-census", 1
_MAX_BYTES = 1 << 28
_MAX_COUNT = 10**30  # no census gets there


def save_census(census: Census, path: FilePath) -> None:
    with replacing(path) as file:
        fields = {"format": FORMAT, "version": VERSION, **asdict(census)}
        lines = [f"{json.dumps(name)}: {json.dumps(value)}" for name, value in fields.items()]
        file.write(("{" + ",\n ".join(lines) + "}\n").encode())


def load_census(path: FilePath) -> Census | None:
    """None if there is nothing there yet."""
    file, place = Path(path), printable(os.fspath(path))
    if not file.is_file() or not file.stat().st_size:
        return None
    if file.stat().st_size > _MAX_BYTES:
        raise LimitError(f"{place} is past the limit of {byte_size(_MAX_BYTES)} for a census file.")
    try:
        fields = json.loads(decode(file.read_bytes()))
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise FormatError(f"{place} is not a census file, and was left alone. Choose another name.")
    if fields.get("version") != VERSION:
        version = printable(str(fields.get("version"))[:20])
        raise FormatError(f"{place} is a census file of version {version}, and this pasture reads {VERSION}.")
    if damaged := _damaged_field(fields):
        raise FormatError(f'{place} is damaged: its "{damaged}" is missing or wrong. It was left alone.')
    return Census(
        **{name: fields[name] for name in ("seed", "rule", "soups", "objects", "growing", "unsettled")},
        samples={code: tuple(soups) for code, soups in fields["samples"].items()},
        lifespans={int(index): lifespan for index, lifespan in fields["lifespans"].items()},
        growing_samples=tuple(fields["growing_samples"]),
        unsettled_samples=tuple(fields["unsettled_samples"]),
    )


def _damaged_field(fields: dict[str, Any]) -> str | None:
    def is_count(value: Any) -> bool:
        return type(value) is int and 0 <= value < _MAX_COUNT

    def are_soups(value: Any) -> bool:
        return isinstance(value, list) and all(is_count(index) and index < fields["soups"] for index in value)

    def are_counts(value: Any, keys: str) -> bool:
        return isinstance(value, dict) and all(
            re.fullmatch(keys, key) and is_count(count) and count for key, count in value.items()
        )

    checks = {  # in order: each may rely on those before it
        "seed": lambda value: isinstance(value, str),
        "rule": lambda value: isinstance(value, str),
        "soups": is_count,
        "objects": lambda value: are_counts(value, "x[spq][0-9]+_[0-9a-z]+"),
        "samples": lambda value: (
            isinstance(value, dict)
            and value.keys() == fields["objects"].keys()
            and all(map(are_soups, value.values()))
        ),
        "lifespans": lambda value: are_counts(value, "[0-9]{1,30}") and are_soups(list(map(int, value))),
        "growing": is_count,
        "growing_samples": are_soups,
        "unsettled": is_count,
        "unsettled_samples": are_soups,
    }
    return next((name for name, is_sound in checks.items() if not is_sound(fields.get(name))), None)

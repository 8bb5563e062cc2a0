"""Programs keep working: every name, argument, field and flag in public_surface.txt is kept for good.

Add to that file with `python -m tests.test_public_surface`. Never remove or change one of its lines.
"""

import inspect
import json
from pathlib import Path

import click
import pytest

import pasture
from pasture._cli import main

RECORD = Path(__file__).with_name("public_surface.txt")
OPERATORS = {"__and__", "__or__", "__sub__", "__xor__"}


def parameters(name, function):
    """A line for each, so that an optional one can be added without changing the others."""
    listed = [item for item in inspect.signature(function).parameters.values() if item.name != "self"]
    required = [item.name for item in listed if item.default is item.empty and item.name[0] != "_"]
    yield f"{name}({', '.join(required)})"
    for place, item in enumerate(listed):
        if item.default is not item.empty:
            where = "keyword" if item.kind is item.KEYWORD_ONLY else f"argument {place}"
            yield f"{name}: {where} {item.name}={item.default!r}"


def members(name, kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("pasture")]
    for member in sorted(
        {member for base in ours for member in (*vars(base), *inspect.get_annotations(base))}
    ):
        if member[0] != "_" or member in OPERATORS:
            value = getattr(kind, member, None)
            is_method = inspect.isfunction(value) or inspect.ismethod(value)
            yield from parameters(f"{name}.{member}", value) if is_method else [f"{name}.{member}"]


def library():
    built_by_users = {"Game", "Hint", "Turn", "Match", "BoardText", "Strategy"}
    for module in (pasture, pasture.life, pasture.bulls):
        for short in module.__all__:
            name, value = f"{module.__name__}.{short}", getattr(module, short)
            if inspect.isfunction(value) or short in built_by_users:
                yield from parameters(name, value)
            elif inspect.isclass(value) and issubclass(value, Exception):
                yield f"{name} is a {value.__base__.__name__}"
            else:
                yield name
            if inspect.isclass(value):
                yield from members(name, value)


def commands(name="pasture", command=main):
    context = click.Context(command)
    for item in command.params:
        for spelling in (*item.opts, *item.secondary_opts):
            yield f"$ {name} {spelling if isinstance(item, click.Option) else spelling.upper()}"
            yield from (f"$ {name} {spelling} {choice}" for choice in getattr(item.type, "choices", ()))
    for child in command.list_commands(context) if isinstance(command, click.Group) else ():
        yield from commands(f"{name} {child}", command.get_command(context, child))


def surface():
    return [*library(), *commands()]


def test_nothing_recorded_has_gone_or_changed():
    assert set(RECORD.read_text().splitlines()) - set(surface()) == set()


def test_all_that_is_public_is_recorded():
    assert set(surface()) - set(RECORD.read_text().splitlines()) == set()


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("life run glider", "input rule generation population box"),
        (
            "life identify glider",
            "input kind period displacement apgcode name lifespan final_population objects "
            "rule speed growth generations note",
        ),
        (
            "life census --soups 3",
            "soups objects samples seed rule names lifespans "
            "growing growing_samples unsettled unsettled_samples",
        ),
        ("bulls assist --length 2 12=0A1B", "candidates guess proven can_win expected worst estimated"),
        ("bulls review --length 2 12=2A0B", "guess hint before after best loss luck estimated"),
        ("bulls strategy --length 2", "secrets total worst histogram proven lower_bound"),
    ],
)
def test_json_fields_stay(pasture, command, fields):
    assert set(json.loads(pasture(*command.split(), "--json").stdout)) >= set(fields.split())


if __name__ == "__main__":
    recorded = RECORD.read_text().splitlines() if RECORD.exists() else []
    RECORD.write_text("".join(f"{line}\n" for line in dict.fromkeys([*recorded, *surface()])))

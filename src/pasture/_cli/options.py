"""Options and kinds of argument that several commands share."""

import re

import click

from pasture._text import integer, quoted

MAX_DIGITS = 15_000


class Count(click.ParamType[int]):
    """A whole number as people write a large one."""

    name = "N"

    def __init__(self, least: int = 0) -> None:
        self._least = least

    def convert(self, value: str | int, param: click.Parameter | None, ctx: click.Context | None) -> int:
        try:
            count = value if isinstance(value, int) else parse_count(value)
        except ValueError as error:
            self.fail(str(error), param, ctx)
        if count < self._least:
            self.fail(f"it must be at least {self._least}.", param, ctx)
        return count


def parse_count(text: str) -> int:
    """Read 1000000, 1,000,000, 1e6, 2.5e6, 10^6 or 2**40, exactly."""
    plain = text.strip().lower().replace("**", "^")
    if re.fullmatch(r"\d{1,3}([,_ ]\d{3})+", plain):
        plain = re.sub(r"\D", "", plain)
    if len(plain) > MAX_DIGITS:
        raise _too_long(text)
    if plain.isdecimal():
        return integer(plain)
    if match := re.fullmatch(r"(\d+) ?\^ ?(\d+)", plain):
        return _power(integer(match[1]), integer(match[2]), text)
    if match := re.fullmatch(r"(\d+)(?:\.(\d*?)0*)?e\+?(\d+)", plain):
        whole, fraction, exponent = match.groups("")
        if integer(exponent) >= len(fraction):
            return integer(whole + fraction) * _power(10, integer(exponent) - len(fraction), text)
    raise ValueError(f"{quoted(text)} is not a whole number like 1000, 1,000,000, 1e6, 10^6 or 2^40.")


def _power(base: int, exponent: int, text: str) -> int:
    # The first test is rough, and keeps the second from working out a monster.
    if (base.bit_length() - 1) * exponent > 4 * MAX_DIGITS or base**exponent >= 10**MAX_DIGITS:
        raise _too_long(text)
    power: int = base**exponent
    return power


def _too_long(text: str) -> ValueError:
    return ValueError(f"{quoted(text)} is past the limit of {MAX_DIGITS:,} digits.")


class Size(click.ParamType[int]):
    """A number of bytes, like 500M or 2G."""

    name = "SIZE"

    def convert(self, value: str | int, param: click.Parameter | None, ctx: click.Context | None) -> int:
        if isinstance(value, int):
            return value
        match = re.fullmatch(r"(\d{1,18}(?:\.\d+)?) ?([KMGT]?)(?:I?B)?", value.strip().upper())
        if not match or not float(match[1]):
            self.fail(f"{quoted(value)} is not a size like 500M or 2G.", param, ctx)
        return int(float(match[1]) * (1 << 10 * " KMGT".index(match[2] or " ")))


class Duration(click.ParamType[float]):
    """Seconds, or a number with s, m or h."""

    name = "TIME"

    def convert(self, value: str | float, param: click.Parameter | None, ctx: click.Context | None) -> float:
        if not isinstance(value, str):
            return value
        match = re.fullmatch(r"(\d{1,18}(?:\.\d*)?|\.\d+) ?(s|m|min|h|)", value.strip().lower())
        if not match:
            self.fail(f"{quoted(value)} is not a time like 90s, 10m or 2h.", param, ctx)
        return float(match[1]) * {"m": 60, "min": 60, "h": 3600}.get(match[2], 1)


def named_file(context: click.Context, param: click.Parameter, value: object) -> object:
    """The callback for a file that is written: - would silently make a file of that name."""
    if str(value) == "-":
        raise click.BadParameter("give the name of a file, not -.")
    return value


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, one object a line.")
threads_option = click.option(
    "--threads", type=click.IntRange(1, 1024), metavar="N", help="Threads to use.  [default: one a core]"
)
memory_option = click.option(
    "--memory", type=Size(), help="Memory to keep within, like 500M or 2G.  [default: half of the machine's]"
)

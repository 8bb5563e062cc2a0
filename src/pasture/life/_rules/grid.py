"""Bounded universes: their size, their place, and how their edges are joined."""

from dataclasses import dataclass
from enum import IntEnum


class Topology(IntEnum):
    PLANE = 0
    TORUS = 1
    KLEIN_BOTTLE = 2
    CROSS_SURFACE = 3
    SPHERE = 4


@dataclass(frozen=True)
class Grid:
    """A size of 0 is endless. Golly's "horizontal edges" are the top and bottom, joined along x."""

    topology: Topology
    width: int
    height: int
    twist_x: bool = False  # crossing the top or bottom edge mirrors x; a cross-surface has both twists
    twist_y: bool = False
    shift_x: int = 0  # crossing the bottom edge adds this to x, as in T30+5,20
    shift_y: int = 0

    @property
    def left(self) -> int:
        return -(self.width // 2)

    @property
    def top(self) -> int:
        return -(self.height // 2)

    def holds(self, x: int, y: int, width: int, height: int) -> bool:
        across = not self.width or self.left <= x <= self.left + self.width - width
        down = not self.height or self.top <= y <= self.top + self.height - height
        return across and down

    def __str__(self) -> str:
        letter = "PTKCS"[self.topology]
        if self.topology is Topology.SPHERE:
            return f"{letter}{self.width}"
        star = "*" if self.topology is Topology.KLEIN_BOTTLE else ""
        sides = (self.width, self.twist_x, self.shift_x), (self.height, self.twist_y, self.shift_y)
        return letter + ",".join(
            f"{size}{star * twist}{f'{shift:+}' * bool(shift)}" for size, twist, shift in sides
        )

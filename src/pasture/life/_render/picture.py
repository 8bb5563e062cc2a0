"""`render`: a pattern as a still or a film, in a file or a notebook."""

import base64
import operator
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field
from itertools import islice
from math import isqrt
from pathlib import Path

from pasture._errors import LimitError, PastureError
from pasture._files import FilePath, replacing
from pasture._text import grouped, printable
from pasture.life._evolve import advance, evolve
from pasture.life._pattern import Pattern
from pasture.life._quadtree import Box
from pasture.life._render import films, stills
from pasture.life._render.framing import USUAL_SIDE, Size, region_for, view_of
from pasture.life._render.pixels import check_size
from pasture.life._render.themes import theme_named

MAX_FRAMES = 100_000
MAX_FPS = 50  # browsers slow a faster GIF to a crawl
_USUAL_FRAMES = 120
_KEPT_BYTES = 1 << 28

_STILLS = {"png": stills.png, "svg": stills.svg}
_FILMS = {"gif": films.gif, "mp4": films.mp4}


@dataclass(frozen=True)
class Picture:
    """A still or a film. A notebook shows it."""

    format: str  # "png", "svg", "gif" or "mp4"
    data: bytes = field(repr=False)
    size: Size  # width and height, in pixels
    region: Box  # the cells shown
    frames: int

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        if self.format == "svg":
            return {"image/svg+xml": self.data.decode()}
        encoded = base64.b64encode(self.data).decode()
        if self.format == "png":
            return {"image/png": encoded}
        if self.format == "gif":  # not every front end takes image/gif
            return {"text/html": f'<img src="data:image/gif;base64,{encoded}" alt="An evolving pattern">'}
        return {"text/html": f'<video src="data:video/mp4;base64,{encoded}" controls loop></video>'}


def render(
    pattern: Pattern,
    path: FilePath | None = None,
    *,
    generations: int = 0,
    frames: int | None = None,
    step: int = 1,
    fps: int = 20,
    size: tuple[int, int] | None = None,
    region: tuple[int, int, int, int] | None = None,
    theme: str = "dark",
    progress: Callable[[float], object] | None = None,
) -> Picture:
    """Draw the pattern, and write it to `path` if that is given: a .png, .svg, .gif or .mp4.

    `generations` pass before the first frame. A film has `frames` frames (by default 120), `step` generations
    apart. With no path the picture is a PNG, or a GIF if there are several frames. `size` is (width, height)
    in pixels, `region` is (x, y, width, height) in cells, and `theme` is "dark", "light" or "mono".
    `progress` is told the fraction of the frames that is done, and can stop the work by raising.
    """
    kind = _format(path, frames)
    count = frames if frames is not None else _USUAL_FRAMES if kind in _FILMS else 1
    _check_film(count, step, fps)
    colors = theme_named(theme)
    size = None if size is None else _checked_size(*size)
    chosen = None if region is None else _checked_region(*region)
    if kind == "gif" and size:
        films.check_gif(count, *size)
    side = min(USUAL_SIDE, isqrt(films.MAX_GIF_PIXELS // count)) if kind == "gif" else USUAL_SIDE
    if kind == "mp4":
        films.find_ffmpeg()
    with replacing(path) if path is not None else nullcontext() as file:  # a bad path fails before the work
        first = advance(pattern, generations, progress=lambda _: progress and progress(0))
        reel = _Reel(first, count, step, 1 if chosen else 2, progress)
        view = view_of(chosen or region_for(reel, count), size, side)
        if kind in _STILLS:
            data = _STILLS[kind](first, view, colors)
        else:
            data = _FILMS[kind]((stills.image_of(frame, view, colors) for frame in reel), count, view, fps)
        if file:
            file.write(data)
    return Picture(kind, data, (view.width, view.height), view.region, count)


class _Reel:
    """A film's frames, to go through once for the view and again to draw. Small ones are evolved once."""

    def __init__(
        self, first: Pattern, count: int, step: int, passes: int, progress: Callable[[float], object] | None
    ) -> None:
        self._kept, self._count, self._step = [first], count, step
        self._room = _KEPT_BYTES if passes > 1 else 0
        self._progress, self._done, self._total = progress, 0, passes * count

    def __iter__(self) -> Iterator[Pattern]:
        for frame in self._frames():
            self._done += 1
            self._report()
            yield frame

    def _frames(self) -> Iterator[Pattern]:
        yield from self._kept
        if missing := self._count - len(self._kept):
            later = evolve(self._kept[-1], self._step, progress=lambda _: self._report())
            for frame in islice(later, 1, missing + 1):
                self._room -= len(frame._tree.leaves) + sum(map(len, frame._tree.layers))
                if self._room > 0:
                    self._kept.append(frame)
                yield frame

    def _report(self) -> None:
        if self._progress:
            self._progress(self._done / self._total)


def _format(path: FilePath | None, frames: int | None) -> str:
    several = frames is not None and frames > 1
    if path is None:
        return "gif" if several else "png"
    kind, name = Path(path).suffix.lower().removeprefix("."), printable(str(path))
    if kind not in _STILLS | _FILMS:
        raise PastureError(f"{name}: a picture's name must end in .png, .svg, .gif or .mp4.")
    if several and kind in _STILLS:
        raise PastureError(f"{name}: a .{kind} holds one frame. Write a .gif or an .mp4 for a film.")
    return kind


def _check_film(count: int, step: int, fps: int) -> None:
    if min(operator.index(count), operator.index(step)) < 1:
        raise PastureError("the frames and the step must each be at least 1.")
    if count > MAX_FRAMES:
        raise LimitError(f"{grouped(count)} frames are past the limit of {MAX_FRAMES:,} for a film.")
    if not 1 <= fps <= MAX_FPS:
        raise PastureError(f"a film runs at 1 to {MAX_FPS} frames a second, not {fps}.")


def _checked_size(*sides: int) -> Size:
    width, height = map(operator.index, sides)
    if min(width, height) < 1:
        raise PastureError(f"a picture cannot be {grouped(width)}×{grouped(height)} pixels.")
    check_size(width, height)
    return width, height


def _checked_region(*sides: int) -> Box:
    region = Box(*map(operator.index, sides))
    if min(region.width, region.height) < 1:
        raise PastureError(f"a region cannot be {grouped(region.width)}×{grouped(region.height)} cells.")
    return region

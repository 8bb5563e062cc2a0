"""Many frames, as a GIF or an MP4."""

import io
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from PIL import Image

from pasture._errors import LimitError, PastureError
from pasture.life._render.framing import View

MAX_GIF_PIXELS = 1 << 30  # Pillow holds every frame until the last


def check_gif(count: int, width: int, height: int) -> None:
    if count * width * height > MAX_GIF_PIXELS:
        raise LimitError(
            f"{count:,} frames of {width}×{height} are past the limit of {MAX_GIF_PIXELS:,} pixels "
            "for a GIF. Ask for fewer or smaller frames, or for an MP4."
        )


def gif(images: Iterator[Image.Image], count: int, view: View, fps: int) -> bytes:
    frames, file = map(_with_palette, images), io.BytesIO()
    milliseconds = 10 * round(100 / fps)  # GIF counts in hundredths of a second
    next(frames).save(file, "GIF", save_all=True, append_images=frames, duration=milliseconds, loop=0)
    return file.getvalue()


def _with_palette(image: Image.Image) -> Image.Image:
    """Exact for up to 256 colours."""
    colors = image.getcolors(256)
    return image.quantize(len(colors) if colors else 256, Image.Quantize.MAXCOVERAGE)


def find_ffmpeg() -> str:
    program = shutil.which("ffmpeg")
    if not program:
        raise PastureError(
            "an MP4 needs ffmpeg, which is not installed. Get it with `apt install ffmpeg`, "
            "`brew install ffmpeg` or `winget install ffmpeg`; or write a .gif, which needs nothing."
        )
    return program


def mp4(images: Iterator[Image.Image], count: int, view: View, fps: int) -> bytes:
    """H.264 as every player takes it, which needs even sides: an odd one gains a black line."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as complaints:
        film = Path(folder, "film.mp4")
        command = [
            find_ffmpeg(), "-loglevel", "error",
            "-f", "rawvideo", "-pix_fmt", "rgb24", "-s", f"{view.width}x{view.height}", "-r", str(fps),
            "-i", "-", "-frames:v", str(count),
            "-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709", "-colorspace", "bt709",
            "-pix_fmt", "yuv420p", "-crf", "18", "-preset", "veryfast", "-movflags", "+faststart", str(film),
        ]  # fmt: skip
        # If ffmpeg gives up and closes the pipe, its own complaint says more than that error would.
        with (
            suppress(BrokenPipeError),
            subprocess.Popen(command, stdin=subprocess.PIPE, stderr=complaints) as ffmpeg,
        ):
            assert ffmpeg.stdin
            for image in images:
                ffmpeg.stdin.write(image.tobytes())
        if ffmpeg.returncode:
            complaints.seek(0)
            reason = complaints.read().decode(errors="replace").strip().partition("\n")[0]
            raise PastureError(f"ffmpeg failed: {reason or f'exit status {ffmpeg.returncode}'}")
        return film.read_bytes()

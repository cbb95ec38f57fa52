"""Make the README's animation: Tessellife's own GIFs of five patterns, side by side."""

import tempfile
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from PIL import Image, ImageSequence

from tessellife.app import figure

ROOT = Path(__file__).parents[2]
ENTRIES = (
    "hexagonal/h-p12-24-5",
    "pythagorean/period-6-oscillator",
    "penrose-kite-dart/dancer",
    "hyperbolic-7-3/glider",
    "cubic/bays-glider-in-4555",
)
HEIGHT = 180
GENERATIONS = 60
"""Every period divides this, so the whole loops without a jump."""
MILLISECONDS = 200
"""Of one generation."""


def pictures(entry: str) -> Iterator[Image.Image]:
    """One picture for each generation of a library entry's animation, without end."""
    pattern = ROOT / "patterns" / "library" / f"{entry}.tlife"
    period, elapsed = list[Image.Image](), 0
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "loop.gif")
        figure(pattern, height=HEIGHT, fps=1000 / MILLISECONDS).save(path)
        with Image.open(path) as loop:
            for frame in ImageSequence.Iterator(loop):
                elapsed += frame.info["duration"]
                while len(period) * MILLISECONDS < elapsed:
                    period.append(frame.convert("RGB"))
    return cycle(period)


def side_by_side(row: tuple[Image.Image, ...]) -> Image.Image:
    whole = Image.new("RGB", (sum(picture.width for picture in row), HEIGHT))
    left = 0
    for picture in row:
        whole.paste(picture, (left, 0))
        left += picture.width
    return whole


if __name__ == "__main__":
    rows = zip(*map(pictures, ENTRIES), strict=True)
    first, *rest = map(side_by_side, islice(rows, GENERATIONS))
    colours = first.quantize(64)
    first, *rest = (
        each.quantize(palette=colours, dither=Image.Dither.NONE) for each in (first, *rest)
    )
    output = ROOT / "docs" / "tilings.gif"
    first.save(output, save_all=True, append_images=rest, duration=MILLISECONDS, loop=0)

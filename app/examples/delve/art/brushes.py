"""What the other scripts share, beyond Unwind's palette and tools."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from paint import ramp
from PIL import Image, ImageDraw

Color = tuple[int, int, int, int]
Box = tuple[float, float, float, float]

ASSETS = Path(__file__).resolve().parents[2] / "assets" / "delve"

# Each ramp runs from dark to light. Red is kept for what hurts.
FIRE: list[Color] = ramp("c2402a f2802e ffc44d fff4c8")
SKIN: list[Color] = ramp("c98468 f7c59f")
WOOD: list[Color] = ramp("3d2429 63392f 8f5a38 b98450")
SLATE: list[Color] = ramp("2f2b40 4a465c 5d586e 6c667c 7f788c 9a92a2")
BRICK: list[Color] = ramp("2a2238 54445a 75606c 957c80 b9a096 dcc8b0")
PLUM: list[Color] = ramp("34204e 57307a 8448a8 b878d0")


def shaded(image: Image.Image, colors: Sequence[Color], shape: Box | list[tuple[int, int]], radius: int = 99) -> None:
    """Paints a rounded box or a polygon in three colours, lit from the top left."""
    mask = Image.new("1", image.size)
    if isinstance(shape, list):
        ImageDraw.Draw(mask).polygon(shape, 1)
    elif radius == 99:
        ImageDraw.Draw(mask).ellipse(shape, 1)
    else:
        ImageDraw.Draw(mask).rounded_rectangle(shape, radius, 1)
    solid = np.array(mask)
    shadow = ~np.roll(solid, (-2, -1), (0, 1))
    light = ~np.roll(solid, (1, 0), (0, 1)) | ~np.roll(solid, (1, 1), (0, 1))
    for part, color in ((solid, colors[1]), (solid & light, colors[2]), (solid & shadow, colors[0])):
        image.paste(color, (0, 0), Image.fromarray(part))


def flame(image: Image.Image, x: int, y: int, size: float, frame: int) -> None:
    """A flame that stands on a point and is about twice `size` high. It loops in six frames."""
    rows, columns = np.mgrid[: image.height, : image.width]
    turn = frame * np.pi / 3
    for color, share in zip(FIRE, (1.0, 0.8, 0.58, 0.3), strict=True):
        rise = (y + 0.5 - rows) / (size * share * (2.1 + 0.25 * np.sin(2 * turn)))
        up = rise.clip(0, 1)
        width = size * share * 1.55 * np.sqrt(up) * (1 - up) + 0.2
        sway = np.sin(up * 5 - turn) * up * size * 0.25
        image.paste(color, (0, 0), Image.fromarray((rise > 0) & (rise < 1) & (abs(columns - x - sway) < width)))

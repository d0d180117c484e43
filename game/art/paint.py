"""The palette, and the few drawing tools that the other scripts share. Nothing is anti-aliased."""

import math
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

ASSETS = Path(__file__).resolve().parent.parent / "assets"


def ramp(text):
    return [(*bytes.fromhex(color), 255) for color in text.split()]


# Each ramp runs from dark to light. Red is kept for what hurts, and teal for what ignores time.
INK, SHADE, HAZE = ramp("1a1428 714a78 d47b86")
STONE = ramp("241d38 352f4f 4b4668 6b6488 9189a8 c0b8cc")
DUSK = ramp("2a2040 3f2d56 5c3f6e 865581 b96b8a e88a80 f9b98a ffdfa8 fff4dc")
NIGHT = ramp("141a38 1b2449 25325f 33457a 465f99 6683b8 93acd6 c9d8f0 fff4dc")
DAWN = ramp("38396b 4d5188 6669a3 8783b8 b09bc6 dcb0c4 f7c9bd ffe3c4 fff4dc")
LEAF = ramp("1f3f46 2b6650 4f9a52 a0d05e")
BRASS = ramp("55302c 8f5430 cc8838 f5c04a ffe98f")
RED = ramp("8c2340 e8384f ff8a7a")
TEAL = ramp("1a7f8c 34d1c4 c4fff2")
CREAM = DUSK[-1]
CLEAR = (0, 0, 0, 0)


def blank(width, height):
    image = Image.new("RGBA", (width, height))
    return image, ImageDraw.Draw(image)


def from_rows(rows, colors):
    """A picture from words of letters, one word a row. A dot is clear."""
    pixels = [[colors.get(letter, CLEAR) for letter in row] for row in rows.split()]
    return Image.fromarray(np.array(pixels, np.uint8))


def outlined(image, color=INK):
    pixels = np.array(image)
    solid = np.pad(pixels[..., 3] == 255, 1)
    beside = solid[:-2, 1:-1] | solid[2:, 1:-1] | solid[1:-1, :-2] | solid[1:-1, 2:]
    pixels[beside & ~solid[1:-1, 1:-1]] = color
    return Image.fromarray(pixels)


def disc(draw, x, y, radius, color):
    draw.ellipse((x - radius, y - radius, x + radius - 1, y + radius - 1), color)


def polar(size):
    """The distance and the angle of each pixel from the middle of a square."""
    y, x = np.mgrid[:size, :size] - (size - 1) / 2
    return np.hypot(x, y), np.arctan2(y, x)


def stamp(image, mask, color, at=(0, 0)):
    image.paste(color, at, Image.fromarray(mask))


def gear(radius, teeth, turn=0.0):
    """The mask of a spoked gear."""
    distance, angle = polar(2 * radius)
    rim = distance < np.where(np.cos((angle + turn) * teeth) > 0, radius, radius * 0.84)
    spoke = np.abs(np.sin((angle + turn) * 3)) * distance < radius * 0.26
    return rim & ((distance > radius * 0.6) | (distance < radius * 0.28) | spoke) & (distance > radius * 0.1)


def clock_face(draw, x, y, radius, rim, face, hands):
    disc(draw, x, y, radius, rim)
    disc(draw, x, y, radius - max(1, radius // 7), face)
    for hour in range(0, 12, 1 if radius > 8 else 3):
        angle = hour * math.tau / 12
        draw.point((x + math.sin(angle) * radius * 0.68, y + math.cos(angle) * radius * 0.68), hands)
    draw.line([(x - radius // 4, y - radius // 2), (x, y), (x + radius // 3, y - radius // 5)], hands)


def save(image, name):
    """Writes an indexed PNG with exactly the picture's colours."""
    colors, indices = np.unique(np.array(image).reshape(-1, 4), axis=0, return_inverse=True)
    indexed = Image.fromarray(indices.reshape(image.height, image.width).astype(np.uint8))
    indexed.putpalette(colors.tobytes(), "RGBA")
    (ASSETS / name).parent.mkdir(exist_ok=True)
    indexed.save(ASSETS / name, optimize=True)

"""Paints the 16-pixel tiles, and writes them as a Tiled tileset with a terrain set for each material."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from brushes import ASSETS, BRICK, PLUM, SLATE, shaded
from numpy.typing import NDArray
from paint import BRASS, INK, LEAF, STONE, TEAL, blank, from_rows, outlined, save, stamp
from PIL import Image, ImageDraw
from terrain import AROUND, blob

COLUMNS = 16
# How many pixels of a wall's front show.
FRONT = 11
# The left, top, width and height of each flagstone in a tile.
PAVINGS = [
    [(0, 0, 16, 16)],
    [(0, 0, 16, 8), (0, 8, 8, 8), (8, 8, 8, 8)],
    [(0, 0, 10, 9), (10, 0, 6, 9), (0, 9, 16, 7)],
    [(0, 0, 7, 16), (7, 0, 9, 7), (7, 7, 9, 9)],
]
LITTER = {
    "crack": "n....... .nn..... ...n..n. ...nnn.. ..n...n. .......n",
    "bones": "w......... ww....www. .vw..wwwww ..vw.wnwnw ...ww.wvw. ...v..v.v.",
    "pebbles": ".sS...... .SSn..s.. ..n...Sn. ...sS.... ....n....",
    "mushrooms": ".tT..... tTTj.... .w...tT. .v..TTjj nvn..w.. ....nvn.",
    "grate": "SSSSSSSS SnSnSnnS SnSnSnnS SnSnSnnS SnSnSnnS ssssssss",
}
COLORS = {"n": SLATE[0], "w": BRICK[5], "v": BRICK[4], "s": SLATE[5], "S": SLATE[4]}
COLORS |= {"t": TEAL[2], "T": TEAL[1], "j": TEAL[0]}
ALL_CORNERS = (0, 1) * 4


class Tile(NamedTuple):
    terrain: str
    marks: Sequence[int]
    picture: Image.Image
    probability: float = 1


def canvas() -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image, draw = blank(16, 16)
    return image, draw


def floor(seed: int, litter: str = "") -> Image.Image:
    (image, draw), dice = canvas(), random.Random(seed)
    draw.rectangle((0, 0, 15, 15), SLATE[1])
    for x, y, width, height in PAVINGS[seed % len(PAVINGS)]:
        shade, right, bottom = dice.choice((2, 2, 3)), x + width - 2, y + height - 2
        draw.rounded_rectangle((x, y, right, bottom), 1, SLATE[shade])
        draw.line((x + 1, y, right - dice.randint(1, 4), y), SLATE[shade + 1])
        for _ in range(width * height // 60):
            left, top = dice.randint(x + 1, right - 2), dice.randint(y + 2, bottom - 1)
            draw.line((left, top, left + dice.randint(0, 1), top), SLATE[shade + dice.choice((-1, 1))])
    if litter:
        image.alpha_composite(from_rows(LITTER[litter], COLORS), (3, 5))
    return image


def rock(marks: Sequence[int], seed: int) -> Image.Image:
    """The middle tile of a 48-pixel mask: a dark top with a rim of cut stone, over a front of bricks."""
    (image, draw), dice = canvas(), random.Random(seed)
    cells = np.ones((3, 3), bool)
    for (dx, dy), mark in zip(AROUND, marks, strict=True):
        cells[dy + 1, dx + 1] = mark
    solid = np.kron(cells, np.ones((16, 16), bool))
    top = solid & np.vstack([solid[FRONT:], solid[-FRONT:]])
    below = np.argwhere(~top)
    shades = [[dice.choice((2, 2, 3)) if seed else 2 for _ in range(3)] for _ in range(3)]
    for y, x in np.ndindex(16, 16):
        depth = abs(below - (y + 16, x + 16)).max(axis=1).min() if len(below) else 99
        if depth == 0:
            row, down = divmod(y - 16 + FRONT, 4)
            brick, across = divmod(x + row % 2 * 4, 8)
            is_end = not solid[y + 16, x + 15] or not solid[y + 16, x + 17]
            shade = 0 if y == 15 or is_end else 1 if down == 0 or across == 7 else shades[row][brick] + (down == 1)
            color = BRICK[shade - (row == 2 and shade > 2)]
        elif depth <= 4:
            is_joint = x % 8 == 3 if (~top[y + 12 : y + 21, x + 16]).any() else y % 8 == 3
            color = BRICK[1 if depth == 4 else 2 if is_joint else 4 if depth == 1 else 3]
        else:
            color = STONE[0] if depth < 8 or depth < 11 and (x + y) % 2 else INK
        draw.point((x, y), color)
    if seed == 3:
        for x in (2, 5, 6, 11):
            draw.line((x, 3, x, dice.randint(6, 12)), LEAF[1 + x % 2])
    return image


def spread(marks: Sequence[int]) -> NDArray[np.float64]:
    """From 0 to 1, how near each pixel is to the marked corners."""
    y, x = (np.mgrid[:16, :16] + 0.5) / 16
    return np.asarray(marks[7] * (1 - x) * (1 - y) + marks[1] * x * (1 - y) + marks[5] * (1 - x) * y + marks[3] * x * y)


def moss(marks: Sequence[int], seed: int) -> Image.Image:
    image, _ = canvas()
    noise = np.random.default_rng(seed).random((16, 16))
    clumps = (noise + np.roll(noise, 1, 1) + np.roll(noise, 1, 0) + np.roll(noise, (1, 1), (0, 1))) / 4
    height = spread(marks) * 0.62 + clumps
    for level, color in ((0.95, LEAF[0]), (1.0, LEAF[1]), (1.3, LEAF[2])):
        stamp(image, height > level, color)
    return image


def rug(marks: Sequence[int]) -> Image.Image:
    image, _ = canvas()
    y, x = np.mgrid[:16, :16]
    corners = [(marks[7], x, y), (marks[1], 15 - x, y), (marks[5], x, 15 - y), (marks[3], 15 - x, 15 - y)]
    far = np.min([np.where(mark, np.maximum(across, down), 99) for mark, across, down in corners], axis=0)
    depth = np.full((16, 16), 99) if sum(marks) == 4 else 12 - far
    diamond = abs(x - 7.5) + abs(y - 7.5)
    for part, color in (
        (depth > 0, PLUM[0]),
        (depth > 1, PLUM[1]),
        (depth == 3, BRASS[2]),
        ((depth > 4) & ((diamond == 7) | (diamond == 1)), PLUM[0]),
    ):
        stamp(image, part, color)
    return image


def pillar() -> Image.Image:
    image, draw = canvas()
    shaded(image, BRICK[1:4], (1, 11, 14, 14), 0)
    shaded(image, BRICK[1:4], (3, 4, 12, 12), 0)
    for x in (5, 8):
        draw.line((x, 7, x, 11), BRICK[3])
    shaded(image, BRICK[3:], (1, 1, 14, 6), 1)
    return Image.Image.copy(outlined(image))


def tiles() -> Iterator[Tile]:
    yield Tile("", (), pillar())
    yield from (Tile("floor", ALL_CORNERS, floor(seed)) for seed in range(12))
    yield from (Tile("floor", ALL_CORNERS, floor(0, litter), 0.16) for litter in LITTER)
    for marks in sorted({blob([bits >> place & 1 for place in range(8)]) for bits in range(1, 256)} - {(0,) * 8}):
        for seed in range(4 if marks == (1, 1, 1, 0, 0, 0, 1, 1) else 1):
            yield Tile("rock", marks, rock(marks, seed), 0.4 if seed == 3 else 1)
    for bits in range(1, 16):
        corners = [place % 2 * (bits >> place // 2 & 1) for place in range(8)]
        yield from (Tile("moss", corners, moss(corners, seed)) for seed in range(3 if bits == 15 else 1))
        yield Tile("rug", corners, rug(corners))


def main() -> None:
    made = list(tiles())
    rows = -(-len(made) // COLUMNS)
    sheet, _ = blank(COLUMNS * 16, rows * 16)
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<tileset version="1.10" name="dungeon" tilewidth="16" tileheight="16" tilecount="{rows * COLUMNS}"'
        f' columns="{COLUMNS}">',
        f' <image source="dungeon.png" width="{sheet.width}" height="{sheet.height}"/>',
        ' <tile id="0" type="pillar"/>',
    ]
    for index, tile in enumerate(made):
        sheet.paste(tile.picture, (index % COLUMNS * 16, index // COLUMNS * 16))
        if tile.probability != 1:
            lines.append(f' <tile id="{index}" probability="{tile.probability}"/>')
    lines.append(" <wangsets>")
    for name in ("floor", "rock", "moss", "rug"):
        lines.append(f'  <wangset name="{name}" type="{"mixed" if name == "rock" else "corner"}" tile="-1">')
        lines.append(f'   <wangcolor name="{name}" color="#4f9a52" tile="-1" probability="1"/>')
        marks = [(index, ",".join(map(str, tile.marks))) for index, tile in enumerate(made) if tile.terrain == name]
        lines += [f'   <wangtile tileid="{index}" wangid="{wangid}"/>' for index, wangid in marks]
        lines.append("  </wangset>")
    save(sheet, ASSETS / "dungeon.png")
    (ASSETS / "dungeon.tsx").write_text("\n".join([*lines, " </wangsets>", "</tileset>", ""]))


if __name__ == "__main__":
    main()

"""Paints the 16-pixel tiles, and writes them as a Tiled tileset with collision shapes and terrain brushes."""

import random

from paint import *

COLUMNS = 16
# Clockwise from the top, as Tiled's terrain sets count them.
AROUND = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
BOX = '<object id="1" x="0" y="{}" width="16" height="{}"/>'
# The left, top, width and height of each stone in a tile. They wrap round at the sides.
STONES = {
    "garden": [(0, 0, 9, 6), (9, 0, 7, 6), (-3, 6, 7, 5), (4, 6, 9, 5), (13, 6, 7, 5), (0, 11, 6, 5), (6, 11, 10, 5)],
    "tower": [(x - row % 2 * 4, row * 4, 8, 4) for row in range(4) for x in (0, 8, 16)],
}
ROCK = {"garden": STONE, "tower": [STONE[0], DUSK[1], DUSK[2], DUSK[3], DUSK[4]]}


def blob(neighbours):
    """A corner matters only between two solid sides, which leaves 47 cases."""
    return tuple(
        int(solid and (i % 2 == 0 or (neighbours[i - 1] and neighbours[(i + 1) % 8])))
        for i, solid in enumerate(neighbours)
    )


def ground(material, solid, seed=0):
    """The middle tile of a 48-pixel mask. Stones darken with their distance from the air."""
    image, draw = blank(16, 16)
    dice, rock, air = random.Random(seed), ROCK[material], np.argwhere(~solid)

    def depth(x, y):
        return np.hypot(*(air - (y + 16, x + 16)).T).min() if len(air) else 99

    draw.rectangle((0, 0, 15, 15), rock[0])
    for x, y, width, height in STONES[material]:
        deep = depth(x + width / 2 - 1, y + height / 2 - 1)
        shade = 3 if deep < 5.5 else 2 if deep < 10.5 else 1 if deep < 16 else 0
        if seed and x >= 0 and x + width <= 16 and dice.random() < 0.3:
            shade += 1 if shade < 2 else -1
        if shade:
            right, bottom = x + width - 2, y + height - 2
            draw.rounded_rectangle((x, y, right, bottom), int(material == "garden"), rock[shade])
            if shade > 1:
                draw.line((x + 1, y, right - 1, y), rock[shade + 1])
    for y, x in np.ndindex(16, 16):
        below_sky = next((up for up in range(9) if not solid[y + 15 - up, x + 16]), 99)
        fringe = (4, 5, 5, 4, 3, 4, 6, 5, 4, 3, 3, 4, 5, 6, 4, 3)[(x + seed * 5) % 16]
        grass = [LEAF[3], LEAF[3 if fringe > 4 else 2], *[LEAF[2]] * (fringe - 3), LEAF[1], LEAF[0]]
        brass = [BRASS[3], BRASS[2], BRASS[4] if x % 8 == 3 else BRASS[2], BRASS[1], INK]
        cap = grass if material == "garden" else brass
        if not solid[y + 16, x + 16]:
            draw.point((x, y), CLEAR)
        elif below_sky < len(cap):
            draw.point((x, y), cap[below_sky])
        elif depth(x, y) <= 1:
            draw.point((x, y), INK)
    return image


def plank(left, right):
    image, draw = blank(16, 16)
    for end, x, way in ((left, 3, 1), (right, 12, -1)):
        if end:
            draw.polygon([(x, 4), (x + 4 * way, 4), (x, 8)], BRASS[0])
    draw.rectangle((left, 0, 15 - right, 3), BRASS[1])
    draw.line((left, 0, 15 - right, 0), BRASS[3])
    draw.line((left, 1, 15 - right, 1), BRASS[2])
    draw.point([(7, 1), (7, 2), (7, 3), (4, 2), (11, 2)], BRASS[0])
    return outlined(image)


def spikes():
    colors = {"W": CREAM, "r": RED[2], "R": RED[1], "d": RED[0], "s": STONE[2]}
    spike = from_rows("...W.... ...W.... ...Wr... ..WrR... ..rrRd.. ..rRRd.. .rrRRdd. .rRRRdd. ssssssss", colors)
    image, _ = blank(16, 16)
    image.paste(spike, (0, 7))
    image.paste(spike, (8, 7))
    return outlined(image)


def tuft(seed, wind, petals=None):
    image, draw = blank(16, 16)
    dice = random.Random(seed)
    for x in dice.sample(range(2, 14), 6):
        height = dice.randint(2, 5)
        draw.line((x, 15, x + dice.choice((-1, 0)) + wind * (height > 3), 16 - height), LEAF[dice.choice((2, 2, 3))])
    for x, y in ((4 + seed % 3, 8), (11, 10)) if petals else ():
        draw.line((x, 15, x + wind, y), LEAF[1])
        draw.point([(x + wind + dx, y + dy) for dx, dy in AROUND[::2]], petals)
        draw.point((x + wind, y), BRASS[3])
    return image


def vine(seed):
    image, draw = blank(16, 16)
    dice = random.Random(seed)
    for x in (3, 8, 12):
        length = dice.randint(8, 15)
        draw.line((x, 3, x, length), LEAF[1])
        for y in range(3, length, 2):
            side = x + (1 if y % 4 == 1 else -2)
            draw.line((side, y, side + 1, y), LEAF[dice.choice((1, 1, 2))])
    return image


def wall(window):
    image, draw = blank(16, 16)
    draw.rectangle((0, 0, 15, 15), DUSK[0])
    for x, y, width, height in STONES["tower"]:
        draw.rectangle((x, y, x + width - 2, y + height - 2), STONE[1] if (x + y) % 12 else DUSK[1])
    if window:
        draw.rounded_rectangle((4, 1, 12, 14), 3, BRASS[2], INK, corners=(True, True, False, False))
        draw.rectangle((5, 8, 11, 13), BRASS[3])
        draw.line([(8, 2), (8, 13), (8, 7), (5, 7), (11, 7)], BRASS[0])
    return image


def post():
    image, draw = blank(16, 16)
    draw.rectangle((6, 0, 9, 15), BRASS[0])
    draw.line((9, 0, 9, 15), DUSK[0])
    draw.line((6, 7, 9, 7), BRASS[1])
    return image


def tiles():
    """Yields each tile's key, picture, class and collision shape."""
    y, x = np.mgrid[:48, :48]
    for material in STONES:
        for case in sorted({blob([bits >> i & 1 for i in range(8)]) for bits in range(256)}):
            cells = np.ones((3, 3), bool)
            for (dx, dy), solid in zip(AROUND, case):
                cells[dy + 1, dx + 1] = solid
            for variant in range(4 if sum(case) in (5, 8) else 1):
                yield (
                    (material, case, variant),
                    ground(material, cells[y // 16, x // 16], variant),
                    "",
                    BOX.format(0, 16),
                )
        # A slope climbs one tile in two, and has a tile of its own under each half.
        for way in (1, -1):
            for half in (0, 1):
                low, high = 16 - 8 * half, 8 - 8 * half
                surface = 16 + low - ((x if way > 0 else 47 - x) - 15.5) / 2
                left, right = (low, high)[::way]
                corners = dict.fromkeys([f"0,{left}", f"16,{right}", "16,16", "0,16"])
                shape = f'<object id="1" x="0" y="0"><polygon points="{" ".join(corners)}"/></object>'
                yield (material, "slope", way, half), ground(material, y + 0.5 > surface), "", shape
                yield (material, "under", way, half), ground(material, y + 16.5 > surface), "", BOX.format(0, 16)
    for left, right in ((1, 0), (0, 0), (0, 1)):
        yield ("plank", left, right), plank(left, right), "one_way", BOX.format(0, 4)
    yield "spikes", spikes(), "", '<object id="1" x="1" y="10" width="14" height="6"/>'
    for kind, petals in enumerate((None, None, None, CREAM, DUSK[5], NIGHT[6])):
        for wind in (0, 1):
            yield ("tuft", kind, wind), tuft(kind, wind, petals), "", ""
    for kind in range(3):
        yield ("vine", kind), vine(kind), "", ""
    for key, image in (("wall", wall(False)), ("window", wall(True)), ("post", post())):
        yield key, image, "", ""


TILES = list(tiles())
IDS = {key: index for index, (key, *_) in enumerate(TILES)}


def brush(material):
    cases = [(key[1], index) for key, index in IDS.items() if key[0] == material and len(key) == 3]
    rows = [
        f'   <wangtile tileid="{index}" wangid="{",".join(map(str, case))}"/>\n' for case, index in cases if any(case)
    ]
    color = f'   <wangcolor name="{material}" color="#4f9a52" tile="-1" probability="1"/>\n'
    return f'  <wangset name="{material}" type="mixed" tile="-1">\n{color}{"".join(rows)}  </wangset>\n'


if __name__ == "__main__":
    rows = -(-len(TILES) // COLUMNS)
    sheet, _ = blank(COLUMNS * 16, rows * 16)
    xml = f"""<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="terrain" tilewidth="16" tileheight="16" tilecount="{rows * COLUMNS}" columns="{COLUMNS}">
 <image source="terrain.png" width="{sheet.width}" height="{sheet.height}"/>
"""
    for index, (key, image, kind, shape) in enumerate(TILES):
        sheet.paste(image, (index % COLUMNS * 16, index // COLUMNS * 16))
        if shape:
            kind = kind and f' type="{kind}"'
            xml += f' <tile id="{index}"{kind}><objectgroup draworder="index">{shape}</objectgroup></tile>\n'
        elif key[0] == "tuft" and key[2] == 0:
            frames = "".join(f'<frame tileid="{index + wind}" duration="{500 + 70 * key[1]}"/>' for wind in (0, 1))
            xml += f' <tile id="{index}"><animation>{frames}</animation></tile>\n'
    xml += f" <wangsets>\n{''.join(map(brush, STONES))} </wangsets>\n</tileset>\n"
    save(sheet, "levels/terrain.png")
    (ASSETS / "levels/terrain.tsx").write_text(xml)

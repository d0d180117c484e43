"""Poses the wind-up robot, and writes hero.aseprite and the window icon."""

import struct
import zlib

from paint import *

SIZE = 32
COLORS = {"W": CREAM, "w": DAWN[6], "s": DUSK[4], "n": DUSK[0], "y": BRASS[4], "b": BRASS[3], "B": BRASS[2]}
COLORS |= {"d": BRASS[1], "c": NIGHT[5], "C": NIGHT[4], "l": NIGHT[6]}
HEAD = "..WWWWWWW.. .WWWWWWWWW. WWWWnnnnnnW WWWnnnnnnnn wbWnnnnnnnn wBWnnnnnnnn wwwWnnnnnnw .swwwwwwws."
EYES = {
    "open": "y..y y..y y..y",
    "shut": ".... .... y..y",
    "glad": ".y...y. y.y.y.y",
    "out": "s.s.s.s .s...s. s.s.s.s",
}
BODY = ".dBBBB. Ccclllc Ccclblc CCccccC"
KEY = ["bb... b.b.. .bBBB B.B.. BB...", "..... bbb.. .bBBB BBB.. .....", "..... ..... ybBBB ..... ....."]


def pose(bob=0, feet=((-3, 0), (1, 0)), hand=(0, 0), key=0, eyes="open", lean=0, sway=0):
    """One frame. Its feet stand on the canvas's bottom edge, and only their outline is cut off."""
    image, draw = blank(SIZE, SIZE)

    def put(rows, x, y):
        image.alpha_composite(from_rows(rows, COLORS), (x, y + bob))

    for (x, y), color in zip(feet, (STONE[4], STONE[5])):
        draw.line((15 + (x > -1) * 2 - 1, 28 + bob, 16 + x, 30 + y), STONE[3], 2)
        draw.rectangle((16 + x - 1, 30 + y, 16 + x + 1, 31 + y), color)
    put(KEY[(0, 1, 2, 1)[key % 4]], 7, 23)
    put(BODY, 12, 24)
    put(HEAD, 10 + lean, 16)
    put(EYES[eyes], (15 if eyes in ("open", "shut") else 14) + lean, 19)
    put("B", 15 + lean, 15)
    put("yb bB", 14 + lean + sway, 13)
    put("WW ww", 13 + hand[0], 26 + hand[1])
    return outlined(image)


STRIDE = [((-5, -1), (3, 0)), ((-3, -2), (1, 0)), ((0, -2), (-2, 0)), ((3, 0), (-5, -1)), ((1, 0), (-3, -2))]
STRIDE += [((-2, 0), (0, -2))]
BOUNCE, SWING = (0, 0, -1, 0, 0, -1), (-2, -1, 1, 3, 1, -1)
# Each tag: milliseconds a frame, and the frames.
TAGS = {
    "idle": (150, [pose(bob=i // 2 % 2, key=i, eyes="shut" if i == 10 else "open") for i in range(12)]),
    "run": (70, [pose(BOUNCE[i], STRIDE[i], (SWING[i], 0), i, lean=1, sway=-1) for i in range(6)]),
    "push": (110, [pose(1, STRIDE[i], (6, -1), i, "shut", lean=1) for i in range(6)]),
    "jump": (60, [pose(-1, ((-4, 0), (2, -2)), (-2, 1), i, sway=-1) for i in range(4)]),
    "fall": (60, [pose(-1, ((-4, -2), (3, -1)), (-3, -3 + i % 2), i, sway=1) for i in range(4)]),
    "broken": (100, [pose(2, ((-5, 0), (4, 0)), (-2, 1), 2, "out", lean=-1, sway=-1)]),
    "cheer": (130, [pose(-(i % 2), hand=(7, -3 - i % 2), key=i, eyes="glad") for i in range(4)]),
}


def chunk(kind, body):
    return struct.pack("<IH", len(body) + 6, kind) + body


def text(name):
    return struct.pack("<H", len(name)) + name.encode()


def aseprite(animations, size, layer_name):
    """A square sprite in Aseprite's own format: one layer, and a compressed cel in each frame."""
    frames, tags = [], b""
    for name, (milliseconds, images) in animations.items():
        tags += struct.pack("<HHBH10x", len(frames), len(frames) + len(images) - 1, 0, 0) + text(name)
        frames += [(milliseconds, image) for image in images]
    layer = chunk(0x2004, struct.pack("<6HB3x", 3, 0, 0, 0, 0, 0, 255) + text(layer_name))
    opening = [layer, chunk(0x2018, struct.pack("<H8x", len(animations)) + tags)]
    body = b""
    for milliseconds, image in frames:
        cel = struct.pack("<HhhBHh5xHH", 0, 0, 0, 255, 2, 0, size, size) + zlib.compress(image.tobytes(), 9)
        chunks, opening = [*opening, chunk(0x2005, cel)], []
        data = b"".join(chunks)
        body += struct.pack("<IHHH2xI", len(data) + 16, 0xF1FA, len(chunks), milliseconds, len(chunks)) + data
    header = struct.pack("<IHHHHHIH12xHBB", len(body) + 128, 0xA5E0, len(frames), size, size, 32, 1, 100, 0, 1, 1)
    return header.ljust(128, b"\0") + body


if __name__ == "__main__":
    (ASSETS / "hero.aseprite").write_bytes(aseprite(TAGS, SIZE, "robot"))
    save(pose().crop((5, 11, 26, 32)).resize((63, 63), Image.NEAREST).crop((0, 0, 64, 64)), "icon.png")

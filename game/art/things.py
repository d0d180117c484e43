"""Paints all that is placed as an object, and writes it as a Tiled collection whose tiles have classes."""

import random
from xml.sax.saxutils import quoteattr

import hero
from paint import *


def glow(size, color, strength=1.0):
    """A halo in three bands."""
    image, _ = blank(size, size)
    for reach, alpha in ((0.5, 22), (0.39, 44), (0.28, 70)):
        stamp(image, polar(size)[0] < size * reach, (*color[:3], int(alpha * strength)))
    return image


def coin(frame):
    image, draw = blank(12, 12)
    half = (5, 5, 4, 2, 4, 5)[frame]
    draw.ellipse((6 - half, 1, 5 + half, 10), BRASS[3], BRASS[2])
    draw.arc((6 - half, 1, 5 + half, 10), 150, 310, BRASS[4])
    draw.line((6, 4, 6, 7), BRASS[2])
    draw.line((5, 4, 5, 7), CREAM)
    return outlined(image, BRASS[0])


def key(frame):
    rows = ".WWt...WWt. Wt.tt.Wt.tt W...tWt...d tt.ttWtt.td .ttdtWtddd. ....tWd.... ....tWd.... ....tWd.... ....tWdtt.. ....tWd.... ....tWdtt.. ....ddd...."
    shape, _ = blank(28, 28)
    shape.paste(from_rows(rows, {"W": TEAL[2], "t": TEAL[1], "d": TEAL[0]}), (9, 8 + (0, -1, -1, 0, 1, 1)[frame]))
    image = Image.alpha_composite(glow(28, TEAL[1], 1.2 + 0.2 * abs(frame - 3)), outlined(shape))
    for spark in range(3):
        angle = (frame / 6 + spark) * math.tau / 3
        image.putpixel((int(14 + 12 * math.cos(angle)), int(14 + 12 * math.sin(angle))), TEAL[2])
    return image


def crate():
    image, draw = blank(16, 16)
    draw.rectangle((0, 0, 15, 15), BRASS[2], INK)
    draw.rectangle((3, 3, 12, 12), BRASS[1], BRASS[0])
    draw.line((4, 11, 11, 4), BRASS[2], 2)
    draw.line([(1, 14), (1, 1), (14, 1)], BRASS[3])
    draw.point([(2, 2), (13, 2), (2, 13), (13, 13)], CREAM)
    return image


def beam(width, colors):
    image, draw = blank(width, 8)
    draw.rectangle((0, 0, width - 1, 7), colors[1], INK)
    draw.line((1, 1, width - 2, 1), colors[3])
    draw.line((1, 2, width - 2, 2), colors[2])
    draw.line((1, 6, width - 2, 6), colors[0])
    for x in range(6, width, 16):
        draw.rectangle((x, 1, x + 3, 6), STONE[3])
        draw.line((x, 1, x + 3, 1), STONE[5])
        draw.point((x + 1, 3), CREAM)
    return image


def lift(frame):
    image, draw = blank(48, 24)
    for x in (12, 35):
        draw.rectangle((x - 1, 16, x + 1, 19), BRASS[1])
        reach = (7, 4, 1, 4)[frame]
        draw.line((x - reach, 20, x + reach, 20), CREAM)
    image = outlined(image)
    image.paste(beam(48, BRASS[1:]), (0, 8))
    return image


def blade(size, teeth, turn):
    image, _ = blank(size, size)
    distance, angle = polar(size)
    tooth, radius = ((angle - turn) * teeth / math.tau) % 1, size / 2 - 1
    stamp(image, distance < radius - 3.5 + 3.9 * tooth, CREAM)
    for reach, color in ((radius - 2.6, RED[1]), (radius - 6, RED[0]), (2.9, BRASS[3]), (1, INK)):
        stamp(image, distance < reach, color)
    stamp(image, (abs(distance - radius + 4.2) < 0.7) & (abs(angle + 2.2) < 0.8), RED[2])
    return outlined(image)


def crumbling():
    image, draw = blank(16, 10)
    draw.polygon([(1, 1), (14, 1), (14, 6), (12, 8), (5, 8), (4, 7), (1, 7)], STONE[4])
    draw.line((1, 1, 14, 1), CREAM)
    draw.line((1, 2, 14, 2), STONE[5])
    draw.line([(1, 7), (4, 7), (5, 8), (12, 8), (14, 6)], STONE[3])
    draw.line([(5, 1), (7, 3), (5, 5), (7, 7)], STONE[1])
    draw.line([(7, 3), (10, 4), (11, 6)], STONE[2])
    return outlined(image)


def spring(squash):
    image, draw = blank(16, 12)
    draw.line([(4 + 7 * (i % 2), 11 - i * (7 - squash) / 4) for i in range(5)], STONE[5])
    draw.rectangle((1, 1 + squash, 14, 3 + squash), LEAF[2])
    draw.line((1, 1 + squash, 14, 1 + squash), LEAF[3])
    draw.line((2, 11, 13, 11), BRASS[2])
    return outlined(image)


def plate():
    image, draw = blank(24, 6)
    draw.rectangle((1, 2, 22, 5), LEAF[2])
    draw.line((1, 2, 22, 2), LEAF[3])
    draw.point([(x, 4) for x in range(3, 22, 3)], LEAF[1])
    return outlined(image)


def door(frame=None):
    image, draw = blank(40, 56)
    top = (True, True, False, False)
    draw.rounded_rectangle((4, 16, 35, 56), 14, STONE[3], corners=top)
    draw.arc((4, 16, 35, 46), 180, 300, STONE[5])
    for y in range(29, 56, 5):
        draw.line((4, y, 35, y), STONE[1])
        draw.line((4, y + 1, 35, y + 1), STONE[4])
    draw.rounded_rectangle((9, 23, 30, 57), 9, BRASS[1] if frame is None else TEAL[0], INK, corners=top)
    if frame is None:
        for x in (14, 19, 25):
            draw.line((x, 26, x, 55), BRASS[0])
        disc(draw, 20, 41, 6, INK)
        disc(draw, 20, 41, 5, TEAL[1])
        disc(draw, 20, 40, 2, INK)
        draw.rectangle((19, 41, 20, 44), INK)
    else:
        draw.rounded_rectangle((12, 26, 27, 57), 6, TEAL[1], corners=top)
        draw.rounded_rectangle((15 + frame // 2, 31, 24 - frame // 2, 57), 2, TEAL[2], corners=top)
        draw.point([(11 + i * 7 % 18, 54 - (i * 11 + frame * 6) % 24) for i in range(9)], CREAM)
    disc(draw, 20, 11, 10, BRASS[1])
    clock_face(draw, 20, 11, 9, BRASS[3], CREAM, INK)
    return outlined(image)


def sign():
    image, draw = blank(16, 18)
    draw.rectangle((7, 10, 8, 17), BRASS[1])
    draw.rectangle((1, 2, 14, 11), DUSK[1], BRASS[2])
    for y, end in ((5, 11), (8, 9)):
        draw.line((4, y, end, y), DUSK[7])
    return outlined(image)


def foliage(image, dice, clumps, colors):
    """Round clumps of leaves, lit from the upper right."""
    draw = ImageDraw.Draw(image)
    for x, y, radius in clumps:
        for shade, color in enumerate(colors):
            reach, cx, cy = radius * (1 - shade * 0.17), x + shade * radius * 0.08, y - shade * radius * 0.16
            if shade < 3:
                draw.ellipse((cx - reach + 1, cy - reach * 0.8, cx + reach - 1, cy + reach * 0.7), color)
            for _ in range(radius * (2 if shade < 3 else 1)):
                angle, out = dice.uniform(0, math.tau), reach * (1 if shade < 3 else dice.random())
                px, py = round(cx + math.cos(angle) * (out - 1)), round(cy + math.sin(angle) * out * 0.8)
                draw.point(
                    [(px - 1, py), (px, py), (px + 1, py), (px, py + 1), (px - 1, py + 1), (px + 1, py - 1)], color
                )
    return image


def tree(seed, colors):
    image, draw = blank(80, 88)
    draw.polygon([(32, 87), (37, 80), (38, 60), (35, 40), (43, 40), (44, 62), (44, 80), (50, 87)], BRASS[0])
    draw.line([(39, 64), (28, 54), (22, 42)], BRASS[0], 3)
    draw.line([(42, 60), (54, 52), (58, 42)], BRASS[0], 3)
    draw.line([(43, 62), (43, 80), (48, 87)], BRASS[1])
    clumps = [
        (40, 18, 16),
        (24, 26, 14),
        (56, 27, 14),
        (14, 40, 11),
        (66, 41, 11),
        (40, 35, 14),
        (27, 44, 10),
        (53, 45, 9),
    ]
    return foliage(image, random.Random(seed), clumps, colors)


def bush():
    return foliage(blank(40, 18)[0], random.Random(3), [(20, 11, 10), (9, 15, 7), (31, 15, 7)], LEAF[:3])


def lamp(frame):
    image, draw = blank(40, 56)
    draw.rectangle((19, 24, 20, 55), STONE[1])
    draw.rectangle((17, 51, 22, 55), STONE[1])
    draw.line((20, 26, 20, 50), STONE[3])
    image.alpha_composite(glow(40, BRASS[3], 1 + 0.15 * frame))
    draw.polygon([(15, 16), (24, 16), (22, 24), (17, 24)], BRASS[3], INK)
    draw.rectangle((19, 18 + frame, 20, 22), CREAM)
    draw.polygon([(14, 15), (19, 11), (20, 11), (25, 15)], STONE[1])
    return image


def cog(radius, teeth, frame):
    image, _ = blank(2 * radius + 2, 2 * radius + 2)
    mask = gear(radius, teeth, frame / 8 * math.tau / 6)
    stamp(image, mask, BRASS[1], (1, 0))
    stamp(image, mask, BRASS[0], (1, 1))
    return image


def banner(frame):
    image, draw = blank(24, 44)
    for x in range(18):
        y = 4 + round(math.sin(x / 3 - frame * math.tau / 4) * x / 10)
        draw.line(
            (4 + x, y + x // 5, 4 + x, y + 9 - x // 5), DUSK[5 if math.cos(x / 3 - frame * math.tau / 4) > -0.4 else 4]
        )
    draw.line((3, 2, 3, 43), STONE[4])
    disc(draw, 4, 2, 2, BRASS[3])
    return image


def trestle():
    image, draw = blank(24, 26)
    draw.polygon([(11, 1), (12, 1), (22, 25), (1, 25)], STONE[2], STONE[4])
    draw.polygon([(11, 12), (12, 12), (16, 22), (7, 22)], STONE[0])
    return outlined(image)


# Each class: milliseconds a frame, and the frames. Those from "tree" on are scenery, with no class.
THINGS = {
    "start": (0, [hero.pose().crop((6, 12, 26, 32))]),
    "door": (0, [door()]),
    "open_door": (130, [door(i) for i in range(4)]),
    "key": (130, [key(i) for i in range(6)]),
    "coin": (100, [coin(i) for i in range(6)]),
    "sign": (0, [sign()]),
    "crate": (0, [crate()]),
    "lift": (40, [lift(i) for i in range(4)]),
    "saw": (35, [blade(24, 8, i * math.tau / 32) for i in range(4)]),
    "pendulum": (0, [blade(28, 10, 0)]),
    "crumbling": (0, [crumbling()]),
    "spring": (220, [spring(i) for i in (0, 1, 2, 1)]),
    "plate": (0, [plate()]),
    "drawbridge": (0, [beam(96, LEAF)]),
    "seesaw": (0, [beam(112, BRASS)]),
    "tree": (0, [tree(1, LEAF)]),
    "blossom": (0, [tree(2, [DUSK[2], DUSK[4], DAWN[5], DAWN[7]])]),
    "bush": (0, [bush()]),
    "lamp": (260, [lamp(i) for i in range(2)]),
    "cog": (110, [cog(20, 12, i) for i in range(8)]),
    "banner": (150, [banner(i) for i in range(4)]),
    "trestle": (0, [trestle()]),
}
IDS = {name: sum(len(frames) for _, frames in list(THINGS.values())[:i]) for i, name in enumerate(THINGS)}
PATH = {"to": 0, "seconds": 4.0, "phase": 0.0}
# What Tiled offers to fill in for a new object of each class.
DEFAULTS = {"lift": PATH, "saw": PATH, "pendulum": PATH, "plate": {"to": 0}, "sign": {"en": "", "ja": ""}}


def properties(values):
    types = {str: "string", float: "float", int: "object"}
    rows = [
        f'<property name="{name}" type="{types[type(value)]}" value={quoteattr(str(value))}/>'
        for name, value in values.items()
    ]
    return f"<properties>{''.join(rows)}</properties>" if rows else ""


if __name__ == "__main__":
    xml = ""
    for name, (milliseconds, frames) in THINGS.items():
        for index, image in enumerate(frames, IDS[name]):
            file = f"things/{name}_{index - IDS[name]}.png" if milliseconds else f"things/{name}.png"
            save(image, file)
            kind = f' type="{name}"' if index == IDS[name] < IDS["tree"] else ""
            xml += f' <tile id="{index}"{kind}>\n'
            if kind and name in DEFAULTS:
                xml += f"  {properties(DEFAULTS[name])}\n"
            xml += f'  <image source="../{file}" width="{image.width}" height="{image.height}"/>\n'
            if index == IDS[name] and milliseconds:
                steps = "".join(f'<frame tileid="{index + i}" duration="{milliseconds}"/>' for i in range(len(frames)))
                xml += f"  <animation>{steps}</animation>\n"
            xml += " </tile>\n"
    (ASSETS / "levels/things.tsx").write_text(f"""<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="things" tilewidth="112" tileheight="88" tilecount="{index + 1}" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
{xml}</tileset>
""")

"""Paints all that moves or stands in the dungeon, the icons, the portraits and the panels."""

import math

import numpy as np
from brushes import ASSETS, BRICK, FIRE, PLUM, SKIN, SLATE, WOOD, Color, flame, shaded
from hero import aseprite
from paint import BRASS, CREAM, INK, LEAF, NIGHT, RED, STONE, TEAL, blank, from_rows, outlined, polar, save, stamp
from PIL import Image, ImageDraw

# Things stand on (32, 40) of the canvas.
SIZE = 64
COLORS: dict[str, Color] = {"n": INK, "W": CREAM, "w": BRICK[5], "v": BRICK[4], "f": SKIN[1], "F": SKIN[0]}
COLORS |= {"y": BRASS[4], "b": BRASS[3], "B": BRASS[2], "d": BRASS[1], "r": RED[2], "R": RED[1], "q": RED[0]}
COLORS |= {"s": STONE[5], "S": STONE[4], "z": STONE[3], "Z": STONE[2], "o": WOOD[3], "O": WOOD[2], "u": WOOD[1]}
COLORS |= {"t": TEAL[2], "T": TEAL[1], "j": TEAL[0]}
CLOAKS: list[list[Color]] = [[NIGHT[3], NIGHT[5], NIGHT[6]], LEAF[1:]]
HOOD = "...cllc.... .ccllllcc.. cclllccccc. CclccCCCCcc CcccCFFFFFC CccCffnffnf CccCffnffnf .CccCfffffC ..CCCCFFCC."
TUNIC = ".Bbbybb. CcccbBlc CcclBccc CuuubuuC CCcccccC"
STRIDE = [(-3, 0, 2, -1), (-2, 0, 1, -2), (0, 0, -1, -1), (2, -1, -3, 0), (1, -2, -2, 0), (-1, -1, 0, 0)]
ICONS = {
    "potion": "...ooo... ...OOu... ..sssss.. ...s.s... ..s...s.. .sRRRRRs. sRWrRRRqs sRrRRRRqs "
    "sRRRRRqqs .sqqqqqs. ..sssss..",
    "bomb": "......oby. .....o..b. ....SS.... ..zzzzZZ.. .zSszzzZZ. zzsSzzzZZZ zzzzzzZZZZ "
    "ZzzzzZZZZZ .ZZZZZZZZ. ..ZZZZZZ..",
    "blade": ".........Wt ........WtT .......WtT. ......WtT.. .....WtT... .b..WtT.... .BbWtT..... "
    "..BbT...... ..OBb...... .Ou.Bb..... bB.........",
    "charm": "..bbbbb.. .b.....B. .b.....B. ..b...B.. ...bBB... ..btTTB.. .btWTTjB. .bTTTjjB. ..BTjjd.. ...Bdd...",
    "heart": ".RR.RR. RWrRRRq RrRRRRq .RRRRq. ..RRq.. ...q...",
    "lost": ".ZZ.ZZ. ZzZZZZZ ZZZZZZZ .ZZZZZ. ..ZZZ.. ...Z...",
    "coin": "..bbb.. .byybB. bybbBbB bybbBbB bbbbBbB .bbBBB. ..BBB..",
}


def canvas(size: int = SIZE) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image, draw = blank(size, size)
    return image, draw


def put(image: Image.Image, rows: str, x: int, y: int, colors: dict[str, Color] = COLORS) -> None:
    image.alpha_composite(from_rows(rows, colors), (x, y))


def finished(image: Image.Image, shadow: int = 0) -> Image.Image:
    """Outlined, over a shadow that reaches this far to each side."""
    ground, draw = blank(*image.size)
    if shadow:
        draw.ellipse((32 - shadow, 39 - shadow // 3, 31 + shadow, 40 + shadow // 3), (*INK[:3], 110))
    return Image.alpha_composite(ground, outlined(image))


def delver(cloak: list[Color], frame: int, runs: bool) -> Image.Image:
    image, draw = canvas()
    colors = COLORS | dict(zip("Ccl", cloak, strict=True))
    left, left_up, right, right_up = STRIDE[frame] if runs else (-2, 0, 2, 0)
    bob = -(frame % 3 == 1) if runs else frame // 3
    for x, up, color in ((left, left_up, WOOD[1]), (right, right_up, WOOD[2])):
        draw.rectangle((31 + x, 37 + up, 32 + x, 39 + up), color)
    put(image, TUNIC, 28, 32 + bob, colors)
    put(image, ("bb... .BBbb", ".bbbb BB...")[frame % 2] if runs else "...bb ...B.", 24, 32 + bob)
    put(image, HOOD, 26 + runs, 23 + bob, colors)
    put(image, "..d ..o ffO .u.", 37, 31 + bob)
    image = finished(image, 6)
    flame(image, 40, 31 + bob, 3.2, frame)
    return image


def fallen(cloak: list[Color]) -> Image.Image:
    image, _ = canvas()
    colors = COLORS | dict(zip("Ccl", cloak, strict=True))
    put(image, TUNIC, 24, 35, colors)
    put(image, HOOD.replace("fnffn", "fffff", 1).replace("fnffn", "nnfnn"), 29, 32, colors)
    return finished(image, 9)


def hermit(frame: int) -> Image.Image:
    image, draw = canvas()
    bob = frame // 3
    shaded(image, WOOD[1:], [(29, 27 + bob), (35, 27 + bob), (38, 39), (25, 39)])
    put(image, "...ffff... .wffffffw. wwWWffWWww wfnnffnnfw .fffFFfff. .WWWFFWWW. .WWWwwWWW. .wWWWWWWw.", 27, 22 + bob)
    put(image, "wWWWWw .wWWw. .wWw.. ..w...", 29, 30 + bob)
    draw.line([(40, 39), (40, 20), (41, 19), (44, 19), (44, 20)], WOOD[3])
    put(image, "ff", 39, 31)
    put(image, ".B. BBB " + ("TtT tWt TtT", "jTj TtT jTj")[frame % 2] + " BBB", 43, 21)
    return finished(image, 7)


def slime(frame: int) -> Image.Image:
    image, draw = canvas()
    half, height, up = ((7, 10, 0), (8, 8, 0), (6, 12, 1), (6, 11, 4), (6, 11, 2), (8, 8, 0))[frame]
    top = 40 - up - height
    shaded(image, LEAF[1:], (32 - half, top, 31 + half, 39 - up), 4)
    draw.line((34 - half, top + 2, 35 - half, top + 2), CREAM)
    put(image, "Wn..Wn nn..nn ...... ..nn..", 31, top + height // 2 - 2)
    return finished(image, 7)


def bat(frame: int) -> Image.Image:
    image, _ = canvas()
    tip, y = (-7, -2, 4, -1)[frame], 28 + (1, 0, -1, 0)[frame]
    for middle, way in ((31, -1), (32, 1)):
        wing = [(2, -1), (6, tip // 2 - 3), (11, tip), (8, tip // 2 + 2), (6, tip // 3 + 1), (3, 3)]
        shaded(image, PLUM[1:], [(middle + way * dx, y + dy) for dx, dy in wing])
    colors = COLORS | {"p": PLUM[3], "P": PLUM[2], "k": PLUM[1]}
    put(image, "p....p pp..pP pppppP PrPPrP PRPPRk kPPPPk .WkkW. ..kk..", 29, y - 4, colors)
    return finished(image, 4)


def mage(frame: int) -> Image.Image:
    image, draw = canvas()
    bob, hem = frame // 3, frame % 3 - 1
    shaded(image, [RED[0], RED[0], RED[1]], [(29, 29), (35, 29), (37 + hem, 39), (25 + hem, 39)])
    draw.line((32, 32, 32 + hem, 39), BRASS[2])
    shaded(image, [RED[0], RED[0], RED[1]], [(28, 17 + bob), (35, 21 + bob), (38, 29 + bob), (26, 30 + bob)])
    put(image, ".WWWWW. WWWWWWw WnnWnnw WnrWnrw wWWnWWv .WvWvW.", 30, 24 + bob)
    draw.line((40, 39, 40, 26), WOOD[2])
    put(image, ".r. rWR .R." if frame % 2 else ".R. RrR .q.", 39, 22)
    put(image, "Ww", 38, 32)
    return finished(image, 6)


def warden(frame: int, awake: bool) -> Image.Image:
    """A walking furnace of stone."""
    image, _ = canvas()
    lift = (0, 2, 1, 0, -2, -1)[frame] * awake
    y, armor = (-(frame % 3 == 1) if awake else 3), STONE[2:5]

    def block(box: tuple[int, int, int, int], radius: int, colors: list[Color] = armor) -> None:
        part, _ = canvas()
        shaded(part, colors, box, radius)
        image.alpha_composite(outlined(part))

    for x, up in ((24, max(lift, 0)), (34, max(-lift, 0))):
        block((x, 32 - up, x + 6, 40 - up), 1)
    block((22, 14 + y, 42, 33 + y), 5)
    for x, swing in ((14, -lift), (43, lift)):
        block((x + 1, 19 + y, x + 6, 28 + y + swing), 1)
        block((x - 1, 26 + y + swing, x + 7, 34 + y + swing), 3, STONE[3:])
        block((x - 1, 12 + y, x + 8, 20 + y), 3, BRASS[1:4])
    put(image, "w..............w Ww............wv .Ww..........wv. ..Wwv......wwv..", 25, 3 + y)
    block((27, 6 + y, 38, 16 + y), 3, STONE[3:])
    put(image, "nnnnnnnn " + ("nrWnnrWn" if awake else "nnnnnnnn") + " ...nn... ...nn...", 29, 10 + y)
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((27, 20 + y, 37, 30 + y), 3, RED[0] if awake else INK, BRASS[2])
    if awake:
        flame(image, 32, 29 + y, 4.5, frame)
    for x in (30, 34):
        draw.line((x, 21 + y, x, 29 + y), BRASS[0])
    return finished(image, 16)


def brazier(frame: int | None) -> Image.Image:
    image, draw = canvas()
    shaded(image, BRICK[2:5], (25, 36, 39, 41), 1)
    shaded(image, BRASS[:3], (30, 31, 34, 37), 0)
    shaded(image, BRASS[1:4], [(23, 27), (41, 27), (37, 33), (27, 33)])
    draw.ellipse((23, 24, 41, 29), INK if frame is None else FIRE[0], BRASS[3])
    draw.point([(28, 27), (31, 26), (34, 27), (36, 26)], SLATE[3] if frame is None else FIRE[2])
    image = finished(image, 9)
    if frame is not None:
        for x, size, lag in ((28, 4.5, 2), (36, 5, 4), (32, 8.5, 0)):
            flame(image, x, 28, size, frame + lag)
    return image


def torch(frame: int) -> Image.Image:
    """It hangs on the wall behind its place."""
    image, _ = canvas()
    put(image, "BbbBd .BBd. ..O.. .zOz. ..u..", 30, 30)
    image = finished(image)
    flame(image, 32, 29, 4, frame)
    return image


def pot() -> Image.Image:
    image, draw = canvas()
    shaded(image, WOOD[1:], (26, 30, 37, 40))
    draw.line((27, 35, 36, 35), BRICK[5])
    draw.point([(28, 36), (31, 36), (34, 36)], BRICK[4])
    draw.ellipse((28, 28, 35, 31), WOOD[0], WOOD[3])
    return finished(image, 6)


def chest(is_open: bool) -> Image.Image:
    image, draw = canvas()
    shaded(image, WOOD[:3], (24, 33, 39, 40), 0)
    shaded(image, WOOD[1:], (24, 25, 39, 30) if is_open else (24, 28, 39, 34), 2)
    for x in (26, 37):
        draw.line((x, 25 if is_open else 28, x, 40), BRASS[3])
    draw.rectangle((24, 31 if is_open else 34, 39, 34), INK, BRASS[2])
    put(image, "yb Bd" if is_open else "ybbB bnnB bBBd", 31 if is_open else 30, 35 if is_open else 33)
    return finished(image, 9)


def hovering(icon: str, up: int, squeeze: int = 0, flash: bool = False) -> Image.Image:
    image, _ = canvas()
    picture = from_rows(ICONS[icon], COLORS | ({"z": RED[1], "Z": RED[0], "y": CREAM} if flash else {}))
    picture = picture.resize((picture.width - 2 * squeeze, picture.height), Image.Resampling.NEAREST)
    image.alpha_composite(picture, (32 - picture.width // 2, 39 - up - picture.height))
    return finished(image, 3)


def orb(frame: int) -> Image.Image:
    image, _ = canvas()
    for radius, color in ((4.4 - frame * 0.6, RED[1]), (3, RED[2]), (1.7, CREAM)):
        stamp(image, polar(12)[0] < radius, color, (26, 29))
    return image


def slash(frame: int) -> Image.Image:
    """A sweep to the right, about the point where things stand."""
    image, _ = canvas()
    distance, angle = polar(SIZE)
    tail, head = ((-1.5, 0.1), (-1.3, 1.3), (-0.2, 1.5), (0.8, 1.6))[frame]
    along = ((angle - tail) / (head - tail)).clip(0, 1)
    depth = np.sin(along**1.6 * math.pi) * (9, 12, 7, 3)[frame]
    for share, color in ((1, TEAL[1]), (0.7, TEAL[2]), (0.4, CREAM)):
        stamp(image, (distance < 23) & (distance > 23 - depth * share), color, (0, 8))
    return image


def blast(frame: int) -> Image.Image:
    image, _ = canvas()
    distance, angle = polar(48)
    bumpy = distance / (1 + 0.07 * np.sin(angle * 7 + frame)) / (12, 19, 21, 22, 22)[frame]
    hollow = (0, 0, 0.4, 0.7, 0.9)[frame]
    for reach, color in zip((1, 0.88, 0.7, 0.5), FIRE, strict=True):
        stamp(image, (bumpy < reach) & (bumpy >= hollow), color if frame else CREAM, (8, 14))
    return image


def icon(rows: str, size: int) -> Image.Image:
    image, _ = canvas(size)
    picture = from_rows(rows, COLORS)
    image.alpha_composite(picture, ((size - picture.width) // 2, (size - picture.height) // 2))
    return finished(image)


def portrait() -> Image.Image:
    image, draw = canvas(32)
    draw.rectangle((0, 0, 31, 31), NIGHT[1])
    stamp(image, polar(30)[0] < 14, NIGHT[2], (1, 1))
    face, draw = canvas(32)
    shaded(face, WOOD[1:], (2, 22, 29, 44))
    shaded(face, [BRICK[4], BRICK[5], CREAM], (5, 8, 26, 20))
    shaded(face, [SKIN[0], SKIN[1], CREAM], (8, 3, 23, 21))
    shaded(face, [BRICK[5], CREAM, CREAM], [(7, 16), (15, 17), (24, 16), (22, 25), (16, 31), (10, 26)])
    put(face, ".WWWW....WWWW. WWwww....wwwWW ..nn......nn.. ..nn......nn.. ..FF......FF..", 9, 9)
    shaded(face, [SKIN[0], RED[2], SKIN[1]], (14, 13, 18, 17))
    draw.line([(11, 21), (14, 19), (18, 19), (21, 21)], BRICK[4])
    draw.line((15, 21, 17, 21), BRICK[1])
    draw.line((13, 6, 18, 6), SKIN[0])
    return Image.alpha_composite(image, outlined(face))


def logo() -> Image.Image:
    letters = {
        "D": "#####.. .##.##. .##..## .##..## .##..## .##..## .##..## .##.##. #####..",
        "E": "####### .##...# .##.... .##.#.. .####.. .##.#.. .##.... .##...# #######",
        "L": "####... .##.... .##.... .##.... .##.... .##.... .##...# .##..## #######",
        "V": "###.### ##...## ##...## ##...## .##.##. .##.##. ..###.. ..###.. ...#...",
    }
    image, _ = blank(126, 33)
    for index, letter in enumerate("DELVE"):
        mask = np.kron([[dot == "#" for dot in row] for row in letters[letter].split()], np.ones((3, 3))) > 0
        rows, columns = np.mgrid[:27, :21]
        stamp(image, mask, BRASS[0], (4 + 24 * index, 4))
        for band, color in enumerate(reversed(FIRE)):
            stamp(image, mask & (rows + (rows + columns) % 2 * 2 >= band * 7 - 1), color, (4 + 24 * index, 2))
    return finished(image)


def frame_of(fill: Color, rim: Color, stud: Color) -> Image.Image:
    """A nine-patch, whose middle is the 4 by 4 pixels from (4, 4)."""
    image, draw = canvas(12)
    draw.rounded_rectangle((0, 0, 11, 11), 1, fill, INK)
    draw.rectangle((1, 1, 10, 10), None, rim)
    draw.point([(x, y) for x in (1, 2, 9, 10) for y in (1, 2, 9, 10) if x in (1, 10) or y in (1, 10)], stud)
    return image


def main() -> None:
    six = range(6)
    cast: dict[str, tuple[int, list[Image.Image]]] = {}
    for number, cloak in enumerate(CLOAKS):
        cast[f"stand{number}"] = 130, [delver(cloak, frame, False) for frame in six]
        cast[f"run{number}"] = 80, [delver(cloak, frame, True) for frame in six]
        cast[f"down{number}"] = 100, [fallen(cloak)]
    cast |= {
        "hermit": (220, [hermit(frame) for frame in six]),
        "slime": (110, [slime(frame) for frame in six]),
        "bat": (70, [bat(frame) for frame in range(4)]),
        "mage": (130, [mage(frame) for frame in six]),
        "warden": (120, [warden(frame, True) for frame in six]),
        "statue": (100, [warden(0, False)]),
        "brazier": (100, [brazier(None)]),
        "fire": (90, [brazier(frame) for frame in six]),
        "torch": (100, [torch(frame) for frame in six]),
        "pot": (100, [pot()]),
        "chest": (100, [chest(False)]),
        "emptied": (100, [chest(True)]),
        "coin": (100, [hovering("coin", 1, squeeze) for squeeze in (0, 0, 1, 2, 1)]),
        "fuse": (90, [hovering("bomb", 0, flash=flash) for flash in (False, True)]),
        "orb": (80, [orb(frame) for frame in range(2)]),
        "slash": (50, [slash(frame) for frame in range(4)]),
        "blast": (70, [blast(frame) for frame in range(5)]),
    }
    (ASSETS / "cast.aseprite").write_bytes(aseprite(cast, SIZE, "cast"))
    for name, size, wanted in (("items", 16, list(ICONS)[:4]), ("marks", 10, list(ICONS)[4:])):
        icons = {key: (100, [icon(ICONS[key], size)]) for key in wanted}
        (ASSETS / f"{name}.aseprite").write_bytes(aseprite(icons, size, name))
    save(portrait(), ASSETS / "hermit.png")
    save(logo(), ASSETS / "logo.png")
    save(frame_of(STONE[0], BRASS[1], BRASS[3]), ASSETS / "panel.png")
    save(frame_of(STONE[1], STONE[2], STONE[3]), ASSETS / "slot.png")


if __name__ == "__main__":
    main()

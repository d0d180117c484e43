"""Paints the parallax layers of each level: a sky, then three layers that repeat sideways."""

import random

from paint import *

WIDTH, HEIGHT = 480, 232
Y, X = np.mgrid[:HEIGHT, :WIDTH]
BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]])[Y % 4, X % 4] / 16


def bands(colors, level):
    """Flat bands of colour, dithered where they meet. `level` indexes the colours."""
    index = np.floor(level + 0.5 + (BAYER - 0.5) * 0.45).astype(int)
    return Image.fromarray(np.array(colors, np.uint8)[index.clip(0, len(colors) - 1)])


def wave(dice, *parts):
    """A height for each column that repeats with the picture, from pairs of waves across and amplitude."""
    return sum(size * np.sin(X * count * math.tau / WIDTH + dice.uniform(0, 7)) for count, size in parts)


def sky(colors, top, bottom, sun, stars, dice):
    x, y, radius = sun
    halo = 1.7 * np.exp(-np.hypot(X - x, Y - y) / (radius * 2.2))
    image = bands(colors[:-1], top + (bottom - top) * Y / 175 + halo)
    draw = ImageDraw.Draw(image)
    for _ in range(stars):
        sx, sy = dice.randrange(WIDTH), int(dice.triangular(0, stars, 0))
        if dice.random() < 0.12:
            draw.point([(sx - 1, sy), (sx + 1, sy), (sx, sy - 1), (sx, sy + 1)], colors[4])
        draw.point((sx, sy), colors[dice.choice((5, 6, 8))])
    disc(draw, x, y, radius + 2, colors[7])
    disc(draw, x, y, radius, colors[8])
    for dx, dy, size in ((-6, -5, 4), (7, 4, 3), (-2, 9, 2), (5, -9, 2)) if colors is NIGHT else ():
        disc(draw, x + dx, y + dy, size, colors[7])
    return image


def clouds(image, dice, count, heights, body, lit):
    for _ in range(count):
        x, y, length = dice.randrange(WIDTH), dice.randint(*heights), dice.randint(40, 100)
        mask = np.zeros((HEIGHT, WIDTH), bool)
        for along in range(0, length, 7):
            radius = 2 + math.sin(along / length * math.pi) * dice.uniform(2, 9)
            mask |= np.hypot(((X - x - along + 240) % WIDTH - 240) / 1.9, Y - y) < radius
        mask &= Y <= y
        stamp(image, mask, lit)
        stamp(image, mask & np.roll(mask, (-2, -2), (0, 1)), body)


def ridge(image, top, body, lit):
    mask = Y > top
    stamp(image, mask, lit)
    stamp(image, mask & np.roll(mask, (1, -2), (0, 1)), body)


def puffs(dice, height, sizes):
    """The top of a row of round shapes: treetops, or a bank of cloud."""
    top, x = np.full(X.shape, float(HEIGHT)), 0
    while x < WIDTH:
        radius, away = dice.randint(*sizes), (X - x + 240) % WIDTH - 240
        dome = height[0, x] + dice.randint(-3, 3) - np.sqrt(np.maximum(radius**2 - away**2, 0)) * 0.8
        top = np.where(abs(away) < radius, np.minimum(top, dome), top)
        x += radius
    return np.minimum(top, height + 3)


def tower(image, dice, x, top, half, body, lit, light, clock=False):
    draw = ImageDraw.Draw(image)
    draw.rectangle((x - half, top, x + half, HEIGHT), body)
    draw.line((x + half, top, x + half, HEIGHT), lit)
    draw.polygon([(x - half - 2, top), (x, top - half * 2.4), (x + half + 2, top)], body)
    draw.line([(x, top - half * 2.4 - 5), (x, top - half * 2.4), (x + half + 2, top)], lit)
    if clock:
        draw.rectangle((x - half - 2, top + 2 * half + 3, x + half + 2, top + 2 * half + 5), body)
        clock_face(draw, x, top + half + 1, half - 2, lit, light, body)
    for y in range(top + (2 * half + 12 if clock else 6), HEIGHT, 11):
        for wx in range(x - half + 3, x + half - 3, 6):
            if dice.random() < 0.3:
                draw.rectangle((wx, y, wx + 1, y + 3), light if dice.random() < 0.5 else lit)


def wheel(image, x, y, radius, body, lit):
    mask = gear(radius, 12 if radius < 40 else 18, x)
    stamp(image, mask, lit, (x - radius + 1, y - radius - 1))
    stamp(image, mask, body, (x - radius, y - radius))


def aqueduct(image, left, right, top, body, lit):
    arch = (abs(X % 30 - 15) < 10) & (Y > top + 18) | (np.hypot(X % 30 - 15, Y - top - 18) < 10)
    span = (X > left + (Y // 5 * 7) % 5) & (X < right - (Y // 4 * 3) % 7)
    mask = span & (Y > top - 3 * (X % 10 < 5)) & ~arch
    stamp(image, mask, lit)
    stamp(image, mask & np.roll(mask, (1, -1), (0, 1)), body)


def garden(dice, far, middle, near):
    c = DUSK
    clouds(far, dice, 4, (28, 62), c[3], c[4])
    clouds(far, dice, 4, (70, 104), c[5], c[7])
    ridge(far, 136 + wave(dice, (2, 9), (5, 7), (11, 3), (23, 1)), HAZE, c[6])
    tower(far, dice, 352, 66, 13, SHADE, c[4], c[7], clock=True)
    tower(far, dice, 331, 106, 5, SHADE, c[4], c[7])
    tower(far, dice, 374, 114, 6, SHADE, c[4], c[7])
    ridge(far, 154 + wave(dice, (3, 7), (7, 4), (17, 1.5)), c[4], c[5])
    aqueduct(middle, 28, 186, 136, c[3], c[4])
    wheel(middle, 300, 170, 34, c[3], c[4])
    wheel(middle, 346, 180, 20, c[3], c[4])
    ridge(middle, puffs(dice, 178 + wave(dice, (2, 5), (5, 3)), (5, 10)), c[3], c[4])
    ridge(near, puffs(dice, 194 + wave(dice, (3, 9), (7, 4)), (7, 15)), c[2], c[3])
    ridge(near, puffs(dice, 220 + wave(dice, (4, 5)), (7, 13)), c[1], c[2])
    return sky(c, 1.4, 6.6, (196, 108, 24), 40, dice)


def ramparts(dice, far, middle, near):
    c = NIGHT
    clouds(far, dice, 7, (35, 110), c[3], c[5])
    tower(far, dice, 330, 66, 15, c[3], c[5], BRASS[4], clock=True)
    for x in range(14, WIDTH - 10, 19):
        tower(far, dice, x, dice.randint(140, 175), dice.randint(5, 9), c[3], c[4], c[6])
    wheel(middle, 120, 178, 44, c[2], c[4])
    aqueduct(middle, -9, WIDTH + 9, 176, c[2], c[3])
    for x in (30, 205, 240, 375, 440):
        tower(middle, dice, x, dice.randint(128, 165), dice.randint(9, 13), c[2], c[4], BRASS[2])
    ridge(near, puffs(dice, 214 + wave(dice, (3, 7), (7, 4)), (7, 14)), c[1], c[2])
    return sky(c, 0, 4.8, (62, 82, 18), 130, dice)


def clock_tower(dice, far, middle, near):
    c = DAWN
    clouds(far, dice, 7, (30, 105), c[4], c[6])
    ridge(far, puffs(dice, 150 + wave(dice, (2, 7), (5, 4)), (8, 18)), c[6], c[8])
    for x, top in ((60, 128), (84, 146), (250, 136), (420, 120)):
        tower(far, dice, x, top, 6, c[4], c[6], c[8])
    ridge(far, puffs(dice, 178 + wave(dice, (3, 6)), (9, 20)), c[5], c[7])
    wheel(middle, 146, 160, 46, c[3], c[5])
    wheel(middle, 256, 138, 28, c[3], c[5])
    tower(middle, dice, 210, 78, 30, c[3], c[5], c[6], clock=True)
    ridge(middle, puffs(dice, 190 + wave(dice, (2, 8)), (10, 22)), c[4], c[6])
    ridge(near, puffs(dice, 208 + wave(dice, (3, 7)), (10, 22)), c[3], c[5])
    return sky(c, 0.2, 6.4, (318, 132, 22), 60, dice)


if __name__ == "__main__":
    for scene in (garden, ramparts, clock_tower):
        layers = {name: blank(WIDTH, HEIGHT)[0] for name in ("far", "middle", "near")}
        layers["sky"] = scene(random.Random(7), *layers.values())
        for name, image in layers.items():
            # Even clear pixels cost time to draw.
            image = image.crop((0, image.getbbox()[1], WIDTH, HEIGHT))
            save(image, f"backdrops/{scene.__name__}_{name}.png")

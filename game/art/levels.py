"""Laid out the first version of the three maps. They are edited in Tiled now: running this overwrites them.

Places are in tiles, y down. A thing is placed by the middle of its bottom edge.
"""

import random

import terrain
import things
from paint import ASSETS
from PIL import Image
from things import properties

FIRST_THING = 1001
PARALLAX = {"sky": (0, 0), "far": (0.08, 0.04), "middle": (0.2, 0.1), "near": (0.4, 0.2)}


class Level:
    def __init__(self, name, width, height, material, **title):
        self.name, self.width, self.height, self.material, self.title = name, width, height, material, title
        self.solid, self.ids = {}, 0
        self.tiles = {layer: {} for layer in ("walls", "ground", "hazards", "plants")}
        self.objects = {"scenery": [], "things": []}

    def block(self, left, right, top, bottom=None):
        """Solid from `left` up to `right`, and from `top` down to `bottom` or the edge of the map."""
        self.solid |= {(x, y): None for x in range(left, right) for y in range(top, bottom or self.height)}

    def slope(self, left, row, way):
        """Two tiles in `row` that climb to the right (1) or to the left (-1)."""
        self.block(left, left + 2, row)
        for half, x in enumerate((left, left + 1)[::way]):
            self.solid |= {(x, row): ("slope", way, half), (x, row + 1): ("under", way, half)}

    def planks(self, left, right, row):
        for x in range(left, right):
            self.tiles["ground"][x, row] = ("plank", int(x == left), int(x == right - 1))
        for x in (left, right - 1) if right - left > 3 else ((left + right) // 2,):
            self.tiles["walls"] |= {
                (x, y): "post" for y in range(row, self.height) if (x, y) not in self.tiles["walls"]
            }

    def spikes(self, left, right, floor):
        self.block(left, right, floor)
        self.tiles["hazards"] |= {(x, floor - 1): "spikes" for x in range(left, right)}

    def wall(self, left, right, top, windows=()):
        self.tiles["walls"] |= {(x, y): "wall" for x in range(left, right) for y in range(top, self.height)}
        self.tiles["walls"] |= dict.fromkeys(windows, "window")

    def add(self, layer, attributes, values):
        self.ids += 1
        self.objects[layer].append(
            f'  <object id="{self.ids}" {attributes}>{values}</object>\n'.replace("></object>", "/>", not values)
        )
        return self.ids

    def put(self, kind, x, y, to=None, flip=False, **values):
        """`to` is a point to move to, or the id of another thing."""
        if isinstance(to, tuple):
            to = self.add("things", f'x="{to[0] * 16:g}" y="{to[1] * 16:g}"', "<point/>")
        width, height = things.THINGS[kind][1][0].size
        place = f'x="{x * 16 - width / 2:g}" y="{y * 16:g}" width="{width}" height="{height}"'
        layer = "things" if things.IDS[kind] < things.IDS["tree"] else "scenery"
        return self.add(
            layer,
            f'gid="{FIRST_THING + things.IDS[kind] | flip << 31}" {place}',
            properties(values | ({"to": to} if to else {})),
        )

    def row(self, kind, *places):
        for x, y in places:
            self.put(kind, x, y)

    def arc(self, x, y, spread=1.25):
        self.row("coin", (x - spread, y + 0.5), (x, y), (x + spread, y + 0.5))

    def dress(self):
        """Picks the edge tile for each solid cell, and scatters plants."""
        dice = random.Random(1)
        for (x, y), special in sorted(self.solid.items()):
            around = [
                (min(max(x + dx, 0), self.width - 1), min(y + dy, self.height - 1)) in self.solid
                for dx, dy in terrain.AROUND
            ]
            case = terrain.blob(around)
            variant = dice.choice((0, 0, 0, 0, 1, 2, 3) if all(case) else range(4)) if sum(case) in (5, 8) else 0
            self.tiles["ground"][x, y] = (self.material, *(special or (case, variant)))
            if not special and not case[0] and (x, y - 1) not in self.tiles["hazards"]:
                if dice.random() < 0.75 and self.material == "garden":
                    self.tiles["plants"][x, y - 1] = ("tuft", dice.randrange(6), 0)
                if dice.random() < 0.25 and case[4]:
                    self.tiles["plants"][x, y] = ("vine", dice.randrange(3))

    def write(self):
        self.dress()
        layers, size = [], f'width="{self.width}" height="{self.height}"'
        for name, (x, y) in PARALLAX.items():
            file = f"backdrops/{self.name}_{name}.png"
            width, height = Image.open(ASSETS / file).size
            image = f'<image source="../{file}" width="{width}" height="{height}"/>'
            scroll = (
                f'offsetx="0" offsety="{self.height * 16 + 4 - height}" parallaxx="{x}" parallaxy="{y}" repeatx="1"'
            )
            layers.append(("imagelayer", name, f'locked="1" {scroll}', f"  {image}\n"))
        for name in ("walls", "scenery", "things", "ground", "hazards", "plants"):
            if name in self.objects:
                layers.append(("objectgroup", name, 'draworder="index"', "".join(self.objects[name])))
                continue
            ids = [
                [terrain.IDS.get(self.tiles[name].get((x, y)), -1) + 1 for x in range(self.width)]
                for y in range(self.height)
            ]
            csv = ",\n".join(",".join(map(str, row)) for row in ids)
            layers.append(("layer", name, size, f'  <data encoding="csv">\n{csv}\n</data>\n'))
        body = "".join(
            f' <{tag} id="{i}" name="{name}" {more}>\n{inside} </{tag}>\n'
            for i, (tag, name, more, inside) in enumerate(layers, 1)
        )
        (ASSETS / f"levels/{self.name}.tmx").write_text(f"""<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" {size} tilewidth="16" tileheight="16" infinite="0" parallaxoriginx="200" parallaxoriginy="{self.height * 16 - 112}" nextlayerid="{len(layers) + 1}" nextobjectid="{self.ids + 1}">
 {properties(self.title)}
 <tileset firstgid="1" source="terrain.tsx"/>
 <tileset firstgid="{FIRST_THING}" source="things.tsx"/>
{body}</map>
""")


def garden():
    m = Level("garden", 106, 20, "garden", en="The Evening Garden", ja="夕ぐれの庭")
    m.block(0, 10, 17)
    m.slope(10, 16, 1)
    m.block(12, 19, 16)
    m.block(19, 23, 14)
    m.slope(23, 14, -1)
    m.slope(25, 15, -1)
    m.block(27, 30, 16)
    m.spikes(30, 33, 18)
    m.block(33, 44, 16)
    m.put("start", 4.5, 17)
    m.put(
        "sign",
        6.5,
        17,
        en="The great clock has stopped, and the sun with it.\nRun with {left} and {right}, jump with {jump}.",
        ja="大時計が止まり、太陽も止まった。\n{left} と {right} で走る。{jump} でジャンプ。",
    )
    m.planks(13, 17, 12)
    m.arc(15, 11)
    m.row("coin", (9.5, 16.2), (11, 15.6), (12.5, 15), (21, 13))
    m.put(
        "sign",
        28,
        16,
        en="Mistakes need not last.\nHold {rewind} to turn time back.",
        ja="しっぱいしても大丈夫。\n{rewind} を長おしで時間がもどる。",
    )
    m.arc(31.5, 13.6)
    m.put("crate", 38.5, 16)
    m.put("sign", 35.5, 16, en="Too high? Push the crate.", ja="高すぎる？　木ばこをおそう。")
    m.block(44, 50, 13)
    m.arc(46.5, 11.8)
    m.spikes(50, 61, 18)
    m.block(61, 67, 13)
    m.put("lift", 51.6, 14, to=(59.4, 13.25), seconds=5.0)
    m.row("coin", (54, 12), (55.5, 12), (57, 12))
    m.put(
        "sign",
        65,
        13,
        en="A glowing key ignores time. Jump in, take it,\nthen hold {rewind}: it stays with you.",
        ja="光るカギは時間にさからう。\n飛びこんで取ったら {rewind} でもどろう。",
    )
    m.wall(67, 70, 14)
    m.block(67, 70, 18)
    m.put("key", 68.5, 18)
    m.block(70, 74, 13)
    m.slope(74, 13, -1)
    m.slope(76, 14, -1)
    m.block(78, 82, 15)
    m.spikes(82, 87, 17)
    m.block(87, 94, 15)
    m.planks(83, 86, 14)
    m.arc(84.5, 12.6)
    m.row("coin", (75, 12.4), (77, 13.4))
    m.planks(90, 94, 13)
    m.planks(90, 94, 11)
    m.block(94, 106, 9)
    m.row("coin", (92, 12.6), (92, 10.4))
    m.planks(84, 88, 9)
    m.arc(86, 7.8)
    m.put("door", 101, 9)
    m.row("blossom", (2, 17), (41, 16), (72, 13), (104, 9))
    m.row("tree", (28, 16), (62.5, 13), (88.5, 15))
    m.row("bush", (8.6, 17), (17.6, 16), (34.4, 16), (48.4, 13), (79.6, 15), (96, 9))
    m.row("lamp", (22.3, 14), (45, 13), (66.4, 13), (98.4, 9))
    return m


def ramparts():
    m = Level("ramparts", 112, 22, "tower", en="The Moonlit Ramparts", ja="月夜の城")
    m.block(0, 10, 18)
    m.spikes(10, 18, 21)
    m.block(18, 29, 18)
    m.put("start", 3.5, 18)
    m.put("sign", 8, 18, en="Old stones do not wait.", ja="古い石は待ってくれない。")
    m.row("crumbling", *[(x + 0.5, 18.625) for x in range(10, 18)])
    m.row("coin", (12, 17.4), (14, 17.4), (16, 17.4))
    m.put("saw", 23, 18.25, to=(26, 17.5), seconds=3.4)
    m.row("coin", (23.75, 15.8), (25.25, 15.8))
    m.put("spring", 28.2, 18)
    m.row("coin", (28.2, 15), (28.2, 13.4))
    m.block(29, 32, 14)
    m.block(32, 34, 15)
    m.block(34, 50, 14)
    m.block(50, 52, 15)
    m.block(52, 57, 14)
    m.block(17, 21, 14, 15)
    m.put("key", 19, 14)
    m.put("crate", 41, 14)
    m.spikes(57, 63, 18)
    m.put("plate", 33, 15, to=m.put("drawbridge", 24, 14.5, flip=True))
    m.put("plate", 51, 15, to=m.put("drawbridge", 60, 14.5))
    m.put(
        "sign",
        30.5,
        14,
        en="A bridge stays down only\nwhile something weighs on its plate.",
        ja="スイッチに重しがある間だけ\n橋は下りている。",
    )
    m.put(
        "sign",
        43.5,
        14,
        en="One crate, two jobs. Use it,\nhold {rewind}, and use it again.",
        ja="木ばこは一つ、仕事は二つ。\n使ったら {rewind} でもどして、また使おう。",
    )
    m.block(63, 70, 14)
    m.arc(60, 12.4)
    m.spikes(70, 74, 18)
    m.block(74, 82, 7)
    m.put("lift", 72, 15, to=(72, 7.25), seconds=5.0)
    m.row("coin", (72, 10.5), (72, 8.5), (72, 6))
    m.put("crate", 79.5, 7)
    m.put("sign", 76.5, 7, en="A seesaw needs a friend\nat the other end.", ja="シーソーには相手がいる。")
    m.block(82, 91, 13)
    m.put("trestle", 85.7, 13)
    m.put("seesaw", 85.7, 11.75)
    m.block(91, 97, 9)
    m.row("coin", (89.4, 8.4), (93, 8.2), (95, 8.2))
    m.slope(97, 9, -1)
    m.slope(99, 10, -1)
    m.block(101, 112, 11)
    m.put("door", 108, 11)
    m.put("saw", 103, 11.25, to=(103, 6.5), seconds=2.4)
    m.row("coin", (98, 8.4), (100, 9.4))
    m.wall(64, 69, 9, [(65, 10), (67, 10)])
    m.block(64, 69, 8, 9)
    m.wall(70, 74, 15)
    m.wall(57, 63, 16)
    m.wall(10, 18, 20)
    m.wall(18, 20, 15)
    m.row("lamp", (5.6, 18), (21.5, 18), (37.5, 14), (47, 14), (56, 14), (75, 7), (92, 9), (105.4, 11), (110.6, 11))
    m.row("banner", (1.4, 18), (17.8, 14), (54, 14), (66.5, 8), (96, 9))
    m.row("cog", (20.4, 15.6), (63.6, 15.2), (35.4, 15.4), (48.6, 15.4), (77.6, 8.3))
    return m


def clock_tower():
    m = Level("clock_tower", 108, 30, "tower", en="The Great Clock", ja="大時計")
    m.block(0, 22, 27)
    m.put("start", 3.5, 27)
    m.wall(8, 19, 21, [(9, 23), (13, 23), (17, 23)])
    m.block(7, 20, 19, 21)
    for x, phase in ((11, 0.0), (16, 0.5)):
        m.put("pendulum", x, 26.9, to=(x, 21), seconds=2.8, phase=phase)
    m.row("coin", (11, 26.5), (13.5, 26.5), (16, 26.5))
    m.put(
        "sign",
        20.6,
        27,
        en="Some things are worth dying for.\nBriefly.",
        ja="命がけで取るものもある。\nほんの少しの間だけ。",
    )
    m.spikes(22, 25, 29)
    m.put("key", 23.5, 28.9)
    m.block(25, 30, 27)
    for x, y in ((32, 26), (36, 25), (40, 24)):
        m.row("crumbling", (x - 0.5, y + 0.625), (x + 0.5, y + 0.625))
        m.put("coin", x, y - 0.8)
    m.block(43, 49, 23)
    m.put("spring", 48, 23)
    m.planks(44, 49, 18)
    m.block(49, 55, 17)
    m.put("coin", 48, 20)
    m.put("sign", 45.5, 18, en="There is always a way back.", ja="帰り道はいつでもある。")
    m.row("crumbling", (41.5, 17.625), (38, 16.625), (34.5, 16.625))
    m.put("coin", 41.5, 16.2)
    m.put("key", 31, 15.4)
    m.put("lift", 56.6, 18, to=(68.4, 17.25), seconds=8.0)
    m.block(70, 82, 17)
    m.put("saw", 60.5, 17.2, to=(60.5, 11.5), seconds=4.0)
    m.put("saw", 65, 12.3, to=(65, 16.5), seconds=4.0)
    m.row("coin", (58.5, 16), (62.75, 16), (67, 16))
    m.put("key", 62.75, 21.3)
    m.put("crate", 72.5, 17)
    m.block(82, 85, 16)
    m.spikes(85, 91, 20)
    m.block(91, 94, 16)
    m.wall(74, 80, 11, [(75, 13), (78, 13)])
    m.block(73, 81, 9, 11)
    m.put("pendulum", 77, 16.7, to=(77, 11), seconds=4.8)
    m.put("plate", 81.2, 17, to=m.put("drawbridge", 88, 16.5))
    m.arc(88, 14.4)
    m.slope(94, 15, 1)
    m.slope(96, 14, 1)
    m.slope(98, 13, 1)
    m.block(100, 108, 13)
    m.put("door", 104, 13)
    m.row("coin", (95, 14.6), (97, 13.6), (99, 12.6))
    m.wall(85, 91, 18)
    m.row("lamp", (5.6, 27), (26.5, 27), (44, 23), (53.6, 17), (70.8, 17), (101.4, 13), (106.6, 13))
    m.row("banner", (1.5, 27), (9, 19), (18, 19), (51, 17), (77, 9), (83.5, 16))
    m.row("cog", (13.5, 20.2), (28.4, 28.3), (46, 24.2), (91.6, 17), (79.4, 10.3))
    return m


if __name__ == "__main__":
    for level in (garden, ramparts, clock_tower):
        level().write()

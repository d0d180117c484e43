"""Builds font.ttf from the M+ bitmap fonts: Latin-1, the arrows, the kana, and whatever else the game's texts use.

It needs Debian's xfonts-mplus and pcf2bdf. Run it after adding a kanji to a text.
"""

import re
import subprocess

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from paint import ASSETS

# Font units a dot. The em is ten dots, so text of size 10 has one dot a pixel.
DOT = 100


def bitmaps(name, character):
    """The advance of each character, and its horizontal runs of dots as left, right and bottom."""
    source = f"/usr/share/fonts/X11/misc/{name}.pcf.gz"
    bdf = subprocess.run(["pcf2bdf", source], capture_output=True, check=True).stdout.decode("latin-1")
    found = {}
    for *numbers, rows in re.findall(
        r"ENCODING (\d+).*?DWIDTH (\d+).*?BBX \d+ (\d+) (\S+) (\S+).*?BITMAP(.*?)ENDCHAR", bdf, re.S
    ):
        code, advance, height, left, bottom = map(int, numbers)
        dots = [f"{int(row, 16):0{len(row) * 4}b}" for row in rows.split()]
        runs = [
            (left + run.start(), left + run.end(), bottom + height - 1 - y)
            for y, row in enumerate(dots)
            for run in re.finditer("1+", row)
        ]
        found[character(code)] = advance, runs
    return found


def outline(runs):
    pen = TTGlyphPen(None)
    for left, right, y in runs:
        pen.moveTo((left * DOT, y * DOT))
        for corner in ((left, y + 1), (right, y + 1), (right, y)):
            pen.lineTo((corner[0] * DOT, corner[1] * DOT))
        pen.closePath()
    return pen.glyph()


if __name__ == "__main__":
    dots = bitmaps("mplus_j10r", lambda code: (code | 0x8080).to_bytes(2, "big").decode("euc_jp", "ignore"))
    dots |= bitmaps("mplus_h10r", chr)
    texts = "".join(path.read_text() for path in [*ASSETS.glob("levels/*.tmx"), *ASSETS.parent.glob("src/*.rs")])
    blocks = [(0x20, 0x7F), (0xA1, 0x100), (0x2190, 0x2194), (0x3041, 0x3094), (0x30A1, 0x30F5)]
    always = (chr(code) for block in blocks for code in range(*block))
    wanted = sorted({*always, *texts} - {"\n"})
    names = {ord(character): f"uni{ord(character):04X}" for character in wanted}
    glyphs = {".notdef": dots["?"]} | {names[ord(character)]: dots[character] for character in wanted}

    font = FontBuilder(10 * DOT)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(names)
    font.setupGlyf({name: outline(runs) for name, (_, runs) in glyphs.items()})
    font.setupHorizontalMetrics(
        {name: (advance * DOT, min(runs, default=[0])[0] * DOT) for name, (advance, runs) in glyphs.items()}
    )
    font.setupHorizontalHeader(ascent=10 * DOT, descent=-2 * DOT)
    font.setupNameTable({"familyName": "Unwind Dots", "styleName": "Regular", "psName": "UnwindDots"})
    font.setupOS2(sTypoAscender=10 * DOT, sTypoDescender=-2 * DOT, usWinAscent=10 * DOT, usWinDescent=2 * DOT, fsType=0)
    font.setupPost(keepGlyphNames=False)
    font.save(ASSETS / "font.ttf")

"""Cuts Unwind's font down to Latin-1 and the arrows."""

import paint
from brushes import ASSETS
from fontTools.subset import Subsetter
from fontTools.ttLib import TTFont


def main() -> None:
    font, subsetter = TTFont(paint.ASSETS / "font.ttf"), Subsetter()
    subsetter.populate(unicodes=[*range(0x20, 0x100), *range(0x2190, 0x2194)])
    subsetter.subset(font)
    # French puts a space that does not break before some of its punctuation.
    for table in font["cmap"].tables:
        table.cmap[0xA0] = table.cmap[0x20]
    font.save(ASSETS / "font.ttf")


if __name__ == "__main__":
    main()

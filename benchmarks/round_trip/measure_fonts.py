"""Write untypeset/fonts/tex_metrics.txt from the installed TeX fonts: python -m round_trip.measure_fonts"""

import subprocess
import tempfile
from pathlib import Path

import pymupdf

from untypeset.fonts.bitmaps import METRICS
from untypeset.pdf.trace import Tracer

FONTS = {
    "OT1": "cmr5 cmr6 cmr7 cmr8 cmr9 cmr10 cmr12 cmr17 cmbx7 cmbx10 cmbx12 cmti8 cmti10 cmti12 cmbxti10 cmsl10 cmss10"
    " cmssbx10 cmcsc10",
    "OT1-typewriter": "cmtt10",
    "OML": "cmmi5 cmmi6 cmmi7 cmmi8 cmmi10 cmmi12 cmmib7 cmmib10",
    "OMS": "cmsy5 cmsy6 cmsy7 cmsy8 cmsy10 cmbsy10 eusm10",
    "OMX": "cmex7 cmex10",
    "MSA": "msam7 msam10",
    "MSB": "msbm7 msbm10",
    "ASCII": "eufm7 eufm10 rsfs10 bbm7 bbm10 bbm12 bbmss10 bbmbx10 bbold10 dsrom10",
    "T1": "ecrm0600 ecrm0800 ecrm1000 ecrm1200 ecrm1728 ecbx1000 ecbx1440 ecti0800 ecti1000 ecbi1000 ecsl1000 ecss1000"
    " ecsx1000 ectt1000 eccc1000",
    "TS1": "tcrm1000",
}
# Each glyph gets a page, on which the font is set so large that a point is a hundredth of its em.
SOURCE = r"""\nopagenumbers \hoffset=1in \voffset=2in \font\f=%s at 100bp \count1=0
\loop \iffontchar\f\count1 \shipout\hbox{\f\char\count1}\message{<code \the\count1>}\fi
\advance\count1 1 \ifnum\count1<256 \repeat \bye"""


def measure(font: str, folder: Path) -> list[str]:
    (folder / "font.tex").write_text(SOURCE % font)
    log = subprocess.run(["pdftex", "font.tex"], cwd=folder, capture_output=True, text=True, check=True).stdout
    codes = [int(part.partition(">")[0]) for part in log.replace("\n", "").split("<code")[1:]]
    tracer, entries = Tracer(), []
    for code, page in zip(codes, pymupdf.open(folder / "font.pdf"), strict=True):
        for glyph in tracer.trace(page).glyphs:
            lengths = (glyph.end - glyph.x, glyph.x0 - glyph.x, glyph.y - glyph.y1, glyph.x1 - glyph.x, glyph.y - glyph.y0)
            entries.append(f"{code}:" + ",".join(str(round(length)) for length in lengths))
    return entries


def main() -> None:
    lines = ["# font, encoding, then code:advance,left,bottom,right,top in hundredths of an em. See measure_fonts.py."]
    with tempfile.TemporaryDirectory() as folder:
        for encoding, fonts in FONTS.items():
            lines += [" ".join((font, encoding, *measure(font, Path(folder)))) for font in fonts.split()]
    METRICS.write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()

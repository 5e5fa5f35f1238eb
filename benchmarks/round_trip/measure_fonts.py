"""Write untypeset/fonts/tex_metrics.txt from the installed TeX fonts: python -m round_trip.measure_fonts"""

import subprocess
import tempfile
from pathlib import Path
from typing import Any

import pymupdf
from pymupdf import mupdf

from untypeset.fonts.bitmaps import METRICS
from untypeset.pdf.silhouettes import silhouette
from untypeset.pdf.text_spans import items_of

FONTS = {
    "OT1": "cmr5 cmr6 cmr7 cmr8 cmr9 cmr10 cmr12 cmr17 cmbx5 cmbx7 cmbx10 cmbx12 cmti8 cmti10"
    " cmti12 cmbxti10 cmsl10 cmss10 cmssbx10 cmcsc10",
    "OT1-typewriter": "cmtt10",
    "OML": "cmmi5 cmmi6 cmmi7 cmmi8 cmmi10 cmmi12 cmmib7 cmmib10",
    "OMS": "cmsy5 cmsy6 cmsy7 cmsy8 cmsy10 cmbsy10 eusm10",
    "OMX": "cmex7 cmex10",
    "MSA": "msam7 msam10",
    "MSB": "msbm5 msbm7 msbm10",
    "ASCII": "eufm5 eufm7 eufm10 rsfs10 bbm7 bbm10 bbm12 bbmss10 bbmbx10 bbold10 dsrom10",
    "T1": "ecrm0600 ecrm0800 ecrm1000 ecrm1200 ecrm1728 ecbx1000 ecbx1440 ecti0800 ecti1000 ecbi1000 ecsl1000 ecss1000"
    " ecsx1000 ectt1000 eccc1000",
    "TS1": "tcrm1000",
}
SOURCE = r"""\nopagenumbers \font\f=%s \count1=0 \noindent
\loop \iffontchar\f\count1 {\f\char\count1}\kern1pt\penalty0 \fi \advance\count1 1 \ifnum\count1<%d \repeat \bye"""


class Measurer(mupdf.FzDevice2):
    def __init__(self) -> None:
        super().__init__()
        self.use_virtual_fill_text()
        self.entries: list[str] = []

    def fill_text(self, _: Any, text: Any, *rest: Any) -> None:
        span = text.head
        while span:
            font = mupdf.FzFont(mupdf.ll_fz_keep_font(span.font))
            for *_, glyph_id, _, code in items_of(span):
                if glyph_id >= 0:
                    edges, cells = silhouette(font, glyph_id)
                    if edges[2] - edges[0] > 0.005:
                        self.entries.append(
                            f"{code}:{','.join(str(round(100 * edge)) for edge in edges)},{cells.decode()}"
                        )
            span = span.next


def measure(font: str, encoding: str, folder: Path) -> list[str]:
    """Only the text companion font has nothing that tells it below code 128."""
    (folder / "font.tex").write_text(SOURCE % (font, 192 if encoding == "TS1" else 128))
    subprocess.run(["pdftex", "font.tex"], cwd=folder, capture_output=True, check=True)
    measurer = Measurer()
    with pymupdf.open(folder / "font.pdf") as pdf:
        mupdf.fz_run_page(pdf[0].this, measurer, mupdf.FzMatrix(), mupdf.FzCookie())
    mupdf.fz_close_device(measurer)
    return measurer.entries


def main() -> None:
    lines = ["# font, encoding, then code:left,bottom,right,top (hundredths of an em),cells. See measure_fonts.py."]
    with tempfile.TemporaryDirectory() as folder:
        for encoding, fonts in FONTS.items():
            lines += [" ".join((font, encoding, *measure(font, encoding, Path(folder)))) for font in fonts.split()]
    METRICS.write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()

"""A short paper to try untypeset on. `pdflatex sample.tex`, run twice, makes the PDF."""

from pathlib import Path

SAMPLE_PDF = Path(__file__).with_name("sample.pdf")

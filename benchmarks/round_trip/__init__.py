"""Typeset random formulas with TeX Live, convert the PDF, and compare what comes back."""

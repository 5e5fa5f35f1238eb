"""Rebuild formulas from glyphs and rules, by running the rules of mathematical typesetting backwards."""

"""What each font is, and what each of its glyphs means."""

"""Recover glyphs and rules from a scan, so that it can be laid out as a born-digital page is."""

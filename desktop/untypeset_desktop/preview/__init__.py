"""Markdown, typeset."""

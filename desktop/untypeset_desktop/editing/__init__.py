"""The Markdown editor and its bars."""

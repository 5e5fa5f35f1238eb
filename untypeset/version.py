"""The version, at no cost: asking the installed metadata takes longer than reading a page."""

VERSION = "0.1.0"

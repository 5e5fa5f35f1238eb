"""Turn a PDF into editable Markdown with real LaTeX, offline.

>>> untypeset.convert("paper.pdf").to_markdown()
"""

from untypeset.document import Document
from untypeset.errors import InputError, PageRangeError, PasswordError, UntypesetError
from untypeset.library import convert
from untypeset_models.errors import DeviceUnavailable, ModelError, ModelMissing

__all__ = [
    "DeviceUnavailable",
    "Document",
    "InputError",
    "ModelError",
    "ModelMissing",
    "PageRangeError",
    "PasswordError",
    "UntypesetError",
    "convert",
]

import pytest

pytest.importorskip(
    "PySide6.QtWidgets", reason="Qt's system libraries are missing: see docs/window.md", exc_type=ImportError
)

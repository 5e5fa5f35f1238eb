"""Start Qt, and show the window."""

import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QApplication

from untypeset_desktop.window import Window


def run_application(files: Sequence[Path]) -> int:
    # Python cannot raise KeyboardInterrupt inside Qt's event loop. The workers end when this process does.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    application = QApplication(sys.argv[:1])
    application.setApplicationName("untypeset")
    application.setStyle("Fusion")
    window = Window()
    window.show()
    window.open_files(files)
    try:
        return application.exec()
    finally:
        window.shut_down()

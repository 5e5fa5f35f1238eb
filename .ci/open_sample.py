"""Open the shipped sample in the window of an installed untypeset, and fail unless its Markdown appears."""

import sys

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication

from untypeset_desktop.window import Window

if __name__ == "__main__":
    application = QApplication([])
    window = Window()
    window.welcome.sample_button.click()
    while window.converting:
        application.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    window.shut_down()
    sys.exit(0 if "Hot Rod" in window.desk.editor.markdown else f"No Markdown. {window.banner.message.text()}")

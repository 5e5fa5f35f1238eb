"""The file that the editor's text is saved to."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import QIODevice, QSaveFile

from untypeset.errors import OutputError
from untypeset.saving import Destination, encoded, figure_folder, stem_for, write_atomically


class MarkdownFile:
    """It leaves no receipt, so the command takes what the window saved for the user's work, and keeps off it."""

    def __init__(self, pdf: Path, path: Path) -> None:
        self.path = path
        self.saved_text: str | None = None
        # The text links to its figures by the PDF's name, whatever the Markdown is called.
        self._destination = Destination(pdf, path, figure_folder(stem_for(pdf)))

    def in_the_way(self, figures: Mapping[str, bytes]) -> list[Path]:
        """What a save would replace that is neither our last save nor the command's unedited result."""
        last_save = {self.path: encoded(self.saved_text or "")}
        return self._destination.in_the_way(last_save | self._destination.figure_paths(figures))

    def save(self, text: str, figures: Mapping[str, bytes]) -> None:
        for path, data in self._destination.figure_paths(figures).items():
            write_atomically(path, data)
        # Edits cannot be made again, so this also waits until the disk has them, and keeps the file's permissions.
        file = QSaveFile(str(self.path))
        if not (file.open(QIODevice.OpenModeFlag.WriteOnly) and file.write(encoded(text)) >= 0 and file.commit()):
            raise OutputError(f"{self.path} cannot be written: {file.errorString()}.")
        self.saved_text = text

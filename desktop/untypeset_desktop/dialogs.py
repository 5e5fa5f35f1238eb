"""Questions that must be answered before the window can go on. They show file names, so all text is plain."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QLineEdit, QMessageBox, QVBoxLayout, QWidget

from untypeset_desktop.look.widgets import label

Answer = QMessageBox.StandardButton

READABLE = "*.pdf *.PDF *.png *.jpg *.jpeg *.tif *.tiff"


def choose_files(parent: QWidget, folder: str) -> list[Path]:
    names, _ = QFileDialog.getOpenFileNames(parent, "Open", folder, f"PDFs and pictures ({READABLE});;All files (*)")
    return [Path(name) for name in names]


def choose_folder(parent: QWidget, folder: str) -> list[Path]:
    name = QFileDialog.getExistingDirectory(parent, "Open the PDFs in a folder", folder)
    return [Path(name)] if name else []


def choose_target(parent: QWidget, suggestion: Path, kind: str) -> Path | None:
    dialog = QFileDialog(parent, f"Save as {kind}", str(suggestion), f"{kind} (*{suggestion.suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suggestion.suffix)
    # Some platforms ask before the suffix is added, and so about the wrong file. Saving asks instead.
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    return Path(dialog.selectedFiles()[0]) if _run(dialog) else None


def ask_password(parent: QWidget, reason: str) -> str | None:
    dialog = QDialog(parent)
    dialog.setWindowTitle("Password")
    field = QLineEdit(echoMode=QLineEdit.EchoMode.Password, placeholderText="Password")
    field.setAccessibleName("Password")
    field.setMinimumSize(320, 30)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Open | QDialogButtonBox.StandardButton.Cancel)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    column = QVBoxLayout(dialog)
    column.setSpacing(12)
    column.setContentsMargins(20, 20, 20, 16)
    for widget in (label(reason), field, buttons):
        column.addWidget(widget)
    return field.text() if _run(dialog) else None


def ask_about_edits(parent: QWidget, name: str) -> Answer:
    question = f"Save your edits to the Markdown of {name}?"
    return _ask(parent, question, Answer.Save | Answer.Discard | Answer.Cancel, Answer.Save)


def may_replace(parent: QWidget, paths: list[Path]) -> bool:
    others = f" (and {len(paths) - 1} more)" * (len(paths) > 1)
    question = f"{paths[0]}{others} exists, and holds something else. Replace it?"
    return _ask(parent, question, Answer.Yes | Answer.Cancel, Answer.Cancel) == Answer.Yes


def may_remove_model(parent: QWidget) -> bool:
    question = "Remove the model? Scans and snips cannot be read until it is fetched again."
    return _ask(parent, question, Answer.Yes | Answer.Cancel, Answer.Cancel) == Answer.Yes


def _ask(parent: QWidget, question: str, answers: Answer, default: Answer) -> Answer:
    box = QMessageBox(QMessageBox.Icon.NoIcon, "untypeset", question, answers, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDefaultButton(default)
    box.defaultButton().setObjectName("primary")
    box.style().polish(box.defaultButton())
    return Answer(_run(box))


def _run(dialog: QDialog) -> int:
    answer = dialog.exec()
    dialog.deleteLater()
    return answer

"""What `convert` says when it ends."""

from collections.abc import Sequence
from pathlib import Path

from untypeset.cli.terminal import say
from untypeset.cli.writers import Written
from untypeset.wording import counted


class Summary:
    def __init__(self, file_count: int) -> None:
        self._file_count = file_count
        self._written = self._skipped = self._doubtful_blocks = self._as_source = 0
        self._last = Path()

    def add(self, path: Path, written: Written) -> None:
        self._last = path
        self._written += 1
        self._doubtful_blocks += written.doubtful_blocks
        self._as_source += len(written.rendered.as_source)

    def skip(self, path: Path) -> None:
        self._last = path
        self._skipped += 1

    def say(self, pages: str, failures: Sequence[str]) -> None:
        """Of many files the failures are listed once more, since the first may have scrolled away hours ago."""
        many = self._file_count > 1
        if self._written or (many and not self._skipped):
            what = f"{self._written} of {counted(self._file_count, 'file')}" if many else self._last
            say(f"Wrote {what}: {pages}; {counted(self._doubtful_blocks, 'doubtful block')}.")
        if self._as_source:
            say(f"Left as LaTeX source, since the format cannot show it: {counted(self._as_source, 'formula')}.")
        if self._skipped:
            what = f"{self._skipped} of {counted(self._file_count, 'file')}" if many else self._last
            say(f"Skipped {what}: already up to date. --force converts again.")
        if many and failures:
            say("\n  ".join([f"{counted(len(failures), 'failure')}:", *failures]))

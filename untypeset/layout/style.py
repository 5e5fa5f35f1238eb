"""What is usual in one document."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class DocumentStyle:
    size: float = 10.0

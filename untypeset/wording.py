"""Phrases that the command and the window share."""


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def name_pages(numbers: list[int]) -> str:
    """Sorted numbers in words: `page 3`, `pages 1-4, 7`."""
    present = set(numbers)
    firsts = [number for number in numbers if number - 1 not in present]
    lasts = [number for number in numbers if number + 1 not in present]
    runs = (str(first) if first == last else f"{first}-{last}" for first, last in zip(firsts, lasts, strict=True))
    return ("page " if len(numbers) == 1 else "pages ") + ", ".join(runs)

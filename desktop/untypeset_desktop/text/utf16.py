"""Qt counts UTF-16 units where Python counts characters; 𝔸 and 😀 are two of the first and one of the second."""


def to_units(text: str, offset: int) -> int:
    return len(text[:offset].encode("utf-16-le", "surrogatepass")) // 2


def from_units(text: str, units: int) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")[: 2 * units].decode("utf-16-le", "surrogatepass"))

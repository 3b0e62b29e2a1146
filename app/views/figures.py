"""Numbers as a page writes them."""

from unicodedata import east_asian_width

from app.rules.dice import Pool


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def span(limits: tuple[int, int]) -> str:
    low, high = limits
    return str(low) if low == high else f"{low}–{high}"


def average(pool: Pool) -> str:
    return f"{(pool.count + pool.maximum) / 2:g}"


def breadth(text: str) -> int:
    """In Latin letters, of which a Chinese character takes two."""
    return sum(2 if east_asian_width(sign) in "WF" else 1 for sign in text)


def percent(chance: float) -> str:
    """Only the impossible reads 0%, and only the certain 100%."""
    rounded = round(chance * 100)
    if rounded == 0 and chance > 0:
        return "<1%"
    if rounded == 100 and chance < 1 - 1e-12:
        return ">99%"
    return f"{rounded}%"


def percents(chances: tuple[float, float]) -> str:
    low, high = map(percent, chances)
    if low == high:
        return low
    return f"≥{low}" if high.startswith(">") else f"{low.removesuffix('%')}–{high}"

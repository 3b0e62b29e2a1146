"""Figures as docs/performance.md shows them."""

from collections.abc import Sequence


def print_table(heads: Sequence[str], *rows: Sequence[str]) -> None:
    lines = [f"| {' | '.join(row)} |" for row in (heads, *rows)]
    print(lines[0], "|" + "---|" * len(heads), *lines[1:], sep="\n", end="\n\n", flush=True)


def ms(time: float) -> str:
    return f"{time:.1f} ms" if time < 20 else f"{time:,.0f} ms"

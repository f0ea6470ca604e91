"""Lines that are printed at the top or the foot of page after page."""

import re
from collections import Counter

_AT_EACH_EDGE = 2  # lines
_FEWEST_PAGES = 3
_SHARE_OF_PAGES = 0.4  # since left and right pages often differ
_FIGURES = re.compile(r"\d+|^[ivxlc]+$")


def without_running_heads(pages: list[str]) -> tuple[list[str], int]:
    """And how many lines went."""
    lines = [page.strip().split("\n") for page in pages]
    tally = Counter(shape for page in lines for shape in {_shape(page[at]) for at in _edges(page)})
    least = max(_FEWEST_PAGES, _SHARE_OF_PAGES * len(pages))
    kept = []
    count = 0
    for page in lines:
        gone = {at for at in _edges(page) if tally[_shape(page[at])] >= least}
        kept.append("\n".join(line for at, line in enumerate(page) if at not in gone).strip())
        count += len(gone)
    return (kept, count) if any(kept) else (pages, 0)


def _edges(page: list[str]) -> set[int]:
    """A page with no more than those has no middle for them to be the edges of."""
    filled = [at for at, line in enumerate(page) if line.strip()]
    return {*filled[:_AT_EACH_EDGE], *filled[-_AT_EACH_EDGE:]} if len(filled) > _AT_EACH_EDGE else set()


def _shape(line: str) -> str:
    return _FIGURES.sub("0", " ".join(line.lower().split()))

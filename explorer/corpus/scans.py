"""What the readers of scanned pages share."""

import re
from collections.abc import Iterable

from explorer.corpus.reading import Reading
from explorer.corpus.running_heads import without_running_heads
from explorer.corpus.wrapping import closed_up

Block = list[str]  # its lines
_BROKEN_WORD = re.compile(r"(?<=[^\W\d_])(?:[¬⸗\u00ad]\n|-\n(?=[a-zß-ÿа-я]))")


def text_of_pages(pages: Iterable[list[Block]], reading: Reading) -> str:
    """Each block becomes a paragraph, with the words that were broken between its lines made whole."""
    texts = ["\n\n".join("\n".join(filter(None, map(str.strip, block))) for block in page) for page in pages]
    if reading.options.repairs:
        texts, count = without_running_heads(texts)
        reading.tally(count, "running head", "left out, counting page numbers")
    joined = closed_up(_BROKEN_WORD.sub("", "\n\n".join(texts)))
    return re.sub(r"(?<!\n)\n(?!\n)", " ", joined)

"""What the readers of HTML, Markdown and XML share: marks for their structure, and the text that those become."""

import re

BLOCK_EDGE = "\u2029"
WORD_JOINT = "\0"  # between the halves of a word that was broken across lines
_BROKEN_WORD = re.compile(f"-? ?{WORD_JOINT} ?")


def paragraphs(marked: str) -> str:
    """The running text, with a blank line between blocks."""
    blocks = []
    for block in marked.split(BLOCK_EDGE):
        single_spaced = " ".join(block.split())
        text = _BROKEN_WORD.sub("", single_spaced)
        if text:
            blocks.append(text)
    return "\n\n".join(blocks)

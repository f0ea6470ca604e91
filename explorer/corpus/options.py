"""The choices that a user can make about how a corpus is read."""

import codecs
from dataclasses import dataclass

from explorer.errors import InputError
from explorer.phrasing import quoted

NUMBERS = {"keep": "Keep as written", "merge": "Merge into <number>", "drop": "Leave out"}


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """`None` means: work it out from the file."""

    encoding: str | None = None
    text_column: str | None = None
    header: bool | None = None
    line_documents: bool = False
    keep_case: bool = False
    numbers: str = "keep"
    stop_words: tuple[str, ...] = ()
    drop_duplicates: bool = False
    join_phrases: bool = False
    sudachi: bool = False

    def __post_init__(self) -> None:
        if isinstance(self.stop_words, str):
            raise InputError("stop_words must be a list of words, not one string.")
        object.__setattr__(self, "stop_words", tuple(self.stop_words))
        if self.numbers not in NUMBERS:
            raise InputError(f"numbers must be one of {', '.join(NUMBERS)}, not {quoted(str(self.numbers))}.")
        if self.encoding is not None:
            try:
                b"a".decode(codecs.lookup(self.encoding).name, "ignore")
            except LookupError:
                raise InputError(f"{quoted(self.encoding)} is not a text encoding. Try utf-8.") from None

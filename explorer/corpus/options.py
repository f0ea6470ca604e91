"""The choices that a user can make about how a corpus is read."""

import codecs
from dataclasses import dataclass

from explorer.errors import InputError
from explorer.phrasing import quoted

NUMBERS = {"keep": "Keep as written", "merge": "Merge into <number>", "drop": "Leave out"}


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """`None` means: work it out from the file."""

    read_as: str | None = None  # a format's key
    encoding: str | None = None
    encoding_if_unsure: str | None = None  # only for the files whose encoding cannot be told
    text_column: str | None = None
    more_columns: tuple[str, ...] = ()  # whose text is read as well
    header: bool | None = None
    line_documents: bool = False
    keep_case: bool = False
    numbers: str = "keep"
    stop_words: tuple[str, ...] = ()
    drop_duplicates: bool = False
    join_phrases: bool = False
    sudachi: bool = False
    lemmas: bool = False  # where a file has them
    repairs: bool = True
    drop_repeated_lines: bool = False
    drop_markup: bool = False

    def __post_init__(self) -> None:
        for name in ("stop_words", "more_columns"):
            if isinstance(getattr(self, name), str):
                raise InputError(f"{name} must be a list, not one string.")
            object.__setattr__(self, name, tuple(getattr(self, name)))
        if self.numbers not in NUMBERS:
            raise InputError(f"numbers must be one of {', '.join(NUMBERS)}, not {quoted(str(self.numbers))}.")
        for encoding in {self.encoding, self.encoding_if_unsure} - {None}:
            try:
                b"a".decode(codecs.lookup(str(encoding)).name, "ignore")
            except LookupError:
                raise InputError(f"{quoted(str(encoding))} is not a text encoding. Try utf-8.") from None

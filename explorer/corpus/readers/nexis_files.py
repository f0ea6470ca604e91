"""Nexis: many articles in one file, in its classic layout or that of Nexis Uni."""

import re
from collections.abc import Iterator

from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.formats import Format, holds
from explorer.corpus.reading import Reading
from explorer.corpus.tables import record_documents

_CLASSIC = r"[ \t]*(?:\d+ of \d+ DOCUMENTS?|Dokument \d+ von \d+|Document \d+ (?:de|sur) \d+)[ \t]*$"
_END = r"[ \t]*End of Document[ \t]*$"
_FIELD = re.compile(
    r"(BYLINE|SECTION|LENGTH|DATELINE|HIGHLIGHT|LOAD-DATE|LANGUAGE|PUBLICATION-TYPE|JOURNAL-CODE|GRAPHIC|DOCUMENT-TYPE|URL"
    r"|AUTOR|RUBRIK|LÄNGE|UPDATE|SPRACHE|Byline|Section|Length|Dateline|Load-Date): ?(.*)",
    re.DOTALL,
).fullmatch
_BEFORE_THE_TEXT = {"byline", "section", "length", "dateline", "highlight", "autor", "rubrik", "länge"}
_AFTER_THE_BODY = re.compile(r"^[ \t]*(?:Classification|Graphic|Load-Date:.*)[ \t]*$", re.MULTILINE)
_BODY = re.compile(r"^[ \t]*Body[ \t]*$", re.MULTILINE)
_DATE = re.compile(r"(?:[^\W\d]+ \d\d?, \d{4}|\d\d?\.? [^\W\d]+ \d{4})")
_LONG_OPENING = 30_000  # letters; the first article may end beyond it
_IS_CLASSIC = holds(" ", _CLASSIC)
_HAS_AN_END = holds("End of Document", _END)


def read(file: File, reading: Reading) -> Iterator[Document]:
    return record_documents(file.name, articles(reading.text(file)), reading, "text")


def is_an_export(opening: str) -> bool:
    if "LENGTH: " in opening or "LÄNGE: " in opening:
        return _IS_CLASSIC(opening)
    if "Length:" not in opening or not _BODY.search(opening):
        return False
    return _HAS_AN_END(opening) or len(opening) > _LONG_OPENING


def articles(text: str) -> Iterator[dict[str, str]]:
    if _IS_CLASSIC(text):
        return map(_classic, re.split(f"(?m)^{_CLASSIC}", text)[1:])
    return (_uni(part) for part in re.split(f"(?m)^{_END}", text) if part.strip())


def _classic(article: str) -> dict[str, str]:
    """The source, the date and the headline; some fields; the text; more fields; and a notice."""
    paragraphs = [" ".join(each.split()) for each in re.split(r"\n\s*\n", article) if each.strip()]
    fields = {at: found for at, found in enumerate(map(_FIELD, paragraphs)) if found}
    opening = [at for at, found in fields.items() if found[1].lower() in _BEFORE_THE_TEXT]
    start = opening[0] if opening else 0
    top = paragraphs[:start]
    while start in fields:
        start += 1
    end = min((at for at in fields if at > start and at not in opening), default=len(paragraphs))
    body = [each for at, each in enumerate(paragraphs[start:end], start) if at not in fields]
    about = {"title": top[-1] if len(top) > 2 else "", "source": top[0] if top else ""}
    return about | _facts(top[1:], list(fields.values())) | {"text": "\n\n".join(body)}


def _uni(article: str) -> dict[str, str]:
    *heads, body = _BODY.split(article, 1)
    top = [line.strip() for head in heads for line in head.split("\n") if line.strip()]
    # The first article may follow a list of contents, so its headline is found from its notice.
    notice = max((at for at, line in enumerate(top) if line.startswith("Copyright")), default=len(top))
    dated = max((at for at, line in enumerate(top[:notice]) if _DATE.match(line)), default=min(2, len(top)))
    title, source = ["", "", *top[:dated]][-2:]
    fields = [found for found in map(_FIELD, top[dated:]) if found]
    return (
        {"title": title, "source": source}
        | _facts(top[dated:], fields)
        | {"text": _AFTER_THE_BODY.split(body, 1)[0]}
    )


def _facts(lines: list[str], fields: list[re.Match[str]]) -> dict[str, str]:
    values = {found[1].lower(): found[2].strip() for found in fields}
    date = next(filter(None, map(_DATE.search, lines)), None)
    return {
        "date": date[0] if date else "",
        "author": values.get("byline") or values.get("autor", ""),
        "section": (values.get("section") or values.get("rubrik", "")).partition(";")[0],
    }


FORMAT = Format("nexis", "Nexis export", read, is_an_export)

"""The works that methods cite, as a list and as BibTeX."""

import re
import tomllib
import unicodedata
from pathlib import Path

from explorer.phrasing import told_apart

_WORKS = tomllib.loads(Path(__file__).with_name("references.toml").read_text("utf-8"))["works"]
_PARTS = re.compile(r"(?P<authors>[^.(]+?)(?: \((?P<year>\d{4})\))?\. (?P<title>.+?)\.(?: (?P<note>.+)\.)?")


def references_in(text: str) -> list[str]:
    """The works that the text cites in a form that `references.toml` lists. Quoted names are the user's, not citations."""
    plain = re.sub(r"“[^”]*”|[()]", "", text)
    forms = sorted({form for work in _WORKS for form in work["cited_as"]}, key=len, reverse=True)
    cited = set(re.findall(rf"\b(?:{'|'.join(map(re.escape, forms))})\b", plain))
    return [work["reference"] for work in _WORKS if cited.intersection(work["cited_as"])]


def as_bibtex(references: list[str]) -> str:
    """For references from `references_in`."""
    works = [found for found in map(_PARTS.fullmatch, references) if found]
    keys = told_apart([_key(work) for work in works])
    return "\n".join(_entry(re.sub(r"\W", "", key), work) for key, work in zip(keys, works, strict=True))


def _key(work: re.Match[str]) -> str:
    first_author = re.split(r",| and ", work["authors"])[0]
    plain = unicodedata.normalize("NFKD", first_author).encode("ascii", "ignore").decode()
    return plain.lower() + (work["year"] or "")


def _entry(key: str, work: re.Match[str]) -> str:
    fields = {
        "author": work["authors"].replace(", ", " and "),
        "title": "{" + work["title"].replace("≠", r"$\neq$") + "}",
        "year": work["year"],
        "note": work["note"],
    }
    lines = [f"  {name} = {{{value}}},\n" for name, value in fields.items() if value]
    return f"@misc{{{key},\n{''.join(lines)}}}\n"

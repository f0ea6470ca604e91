"""Zip files that are one document, such as a Word file, and reading their parts."""

import posixpath
import zipfile
from urllib.parse import unquote

OTHER = "other"  # an office file of a kind that is not read
_MIME_TYPES = {
    b"application/epub+zip": "epub",
    b"application/vnd.oasis.opendocument.text": "odt",
    b"application/vnd.oasis.opendocument.spreadsheet": "ods",
}
_LONGEST_TYPE = 100
_SAYS_UTF8 = 0x800  # among a member's flags


def package_of(archive: zipfile.ZipFile) -> str:
    """Empty for an ordinary archive."""
    names = set(archive.namelist())
    if "xl/workbook.xml" in names:
        return "xlsx"
    if "word/document.xml" in names or (
        "_rels/.rels" in names and any(name.startswith("word/") for name in names)
    ):
        return "docx"
    if "META-INF/container.xml" in names:
        return "epub"
    if "mimetype" in names and "content.xml" in names:
        with archive.open("mimetype") as member:
            declared = member.read(_LONGEST_TYPE)
        return next((kind for start, kind in _MIME_TYPES.items() if declared.startswith(start)), OTHER)
    return OTHER if names & {"[Content_Types].xml", "META-INF/manifest.xml"} else ""


def beside(part: str, link: str) -> str:
    """The name of the part that a link in another leads to."""
    return posixpath.normpath(posixpath.join("/", posixpath.dirname(part), unquote(link))).lstrip("/")


def name_of(member: zipfile.ZipInfo) -> str:
    """Many programs write names in UTF-8 and do not say so."""
    try:
        return member.filename if member.flag_bits & _SAYS_UTF8 else member.filename.encode("cp437").decode()
    except UnicodeError:
        return member.filename

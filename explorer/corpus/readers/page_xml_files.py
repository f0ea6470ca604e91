"""PAGE, as Transkribus and eScriptorium export it. It gives the same text for regions, lines and words."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.formats import Format, begins
from explorer.corpus.reading import Reading, parsing
from explorer.corpus.scans import text_of_pages
from explorer.corpus.xml_trees import all_named, has_root, name_of, root_of

_FURNITURE = re.compile(r"\b(?:header|footer|page-number|signature-mark|catch-word)\b").search


def read(file: File, reading: Reading) -> Iterator[Document]:
    with parsing("PAGE"):
        root = root_of(reading.text(file))
        order = {
            each.get("regionRef"): int(each.get("index", 0)) for each in all_named(root, "RegionRefIndexed")
        }
        regions = [each for each in root.iter() if name_of(each) in ("TextRegion", "TableCell")]
        regions.sort(key=lambda region: order.get(region.get("id"), len(order)))
    blocks = [
        _lines(region) for region in regions if not _FURNITURE(f"{region.get('type')} {region.get('custom')}")
    ]
    yield Document(file.name, [text_of_pages([blocks], reading)])


def _lines(region: Element) -> list[str]:
    lines = [
        _own(line) or " ".join(map(_own, line.iterfind("{*}Word"))) for line in region.iterfind("{*}TextLine")
    ]
    has_inner_regions = region.find("{*}TextRegion") is not None
    return lines if any(lines) or has_inner_regions else _own(region).split("\n")


def _own(element: Element) -> str:
    return element.findtext("{*}TextEquiv/{*}Unicode") or ""


FORMAT = Format("page", "PAGE (OCR)", read, begins(has_root("PcGts"), re.DOTALL))

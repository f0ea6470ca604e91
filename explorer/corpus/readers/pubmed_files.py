"""PubMed's own format (nbib, MEDLINE) and its XML. A record's abstract is a document."""

import re
from collections.abc import Iterator

from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.formats import Format, begins
from explorer.corpus.line_records import tagged_records
from explorer.corpus.reading import Reading, parsing
from explorer.corpus.tables import record_documents
from explorer.corpus.xml_trees import all_named, each_named, has_root, text_at

_FIELD = re.compile(r"([A-Z]{2,4}) {0,2}- (.*)").fullmatch
_NAMES = {
    "AB": "abstract",
    "TI": "title",
    "AU": "authors",
    "DP": "year",
    "JT": "source",
    "MH": "keywords",
    "PMID": "pmid",
}
_IS_XML = begins(has_root("PubmedArticleSet"), re.DOTALL)
_IS_TAGGED = begins(r"PMID- \d+\n[A-Z]{2,4} {0,2}- ")


def read(file: File, reading: Reading) -> Iterator[Document]:
    is_xml = reading.opening(file).lstrip().startswith("<")
    records = _from_xml(file) if is_xml else tagged_records(reading.lines(file), _FIELD, "PMID", _NAMES)
    return record_documents(file.name, records, reading, "abstract")


def _from_xml(file: File) -> Iterator[dict[str, str]]:
    with parsing("PubMed's XML"):
        for article in each_named(file.stream, "PubmedArticle"):
            sections = article.iterfind(".//Abstract/AbstractText")
            yield {
                "pmid": text_at(article, "PMID"),
                "title": text_at(article, "ArticleTitle"),
                "authors": "; ".join(text_at(author, "LastName") for author in all_named(article, "Author")),
                "year": (text_at(article, "PubDate/Year") or text_at(article, "MedlineDate"))[:4],
                "source": text_at(article, "Journal/Title"),
                "abstract": "\n\n".join("".join(section.itertext()) for section in sections),
            }


FORMAT = Format("pubmed", "PubMed export", read, lambda opening: _IS_TAGGED(opening) or _IS_XML(opening))

"""Each kind of export in other layouts than those of tests/exports: whole, damaged and past the limits."""

import io
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import explorer
from explorer.corpus import files, reading
from explorer.corpus.options import ReadOptions
from explorer.corpus.reader import preview_corpus
from explorer.corpus.readers import old_office_files
from explorer.corpus.readers.registry import choosable, formats
from explorer.corpus.tokeniser import Tokeniser
from tests.corpus.exported import EXPORTS, WITH_LEMMAS, A, B, open_document, parquet_file, word_file, zipped
from tests.damage import spoiled

SAMPLES = settings(max_examples=4 * settings().max_examples)


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_gives_its_text_and_metadata_and_nothing_else(tmp_path, name):
    export = EXPORTS[name]
    (tmp_path / name).write_bytes(export.data)
    preview = preview_corpus(tmp_path / name, ReadOptions())
    assert preview.problem is None
    assert list(preview.reading.titles) == [export.title]
    assert list(preview.corpus.sentences()) == list(map(Tokeniser().words, export.sentences))
    assert {name: preview.corpus.documents[name].tolist() for name in export.columns} == export.columns
    assert preview.reading.doubts == []
    assert preview.reading.has_lemmas == (name in WITH_LEMMAS)


def test_every_format_of_an_export_has_a_variant():
    untried = {each.title for each in formats().values()} - {each.title for each in EXPORTS.values()}
    assert untried == {"Excel", "PDF", "Markdown", "Style or script"}  # which test_formats.py has


@pytest.mark.parametrize("name", WITH_LEMMAS)
def test_lemmas_are_read_on_request(read, name):
    assert read(EXPORTS[name].data, name, lemmas=True).sentence(1)[:3] == ["gulls", "follow", "it"]


def spoiled_inside(data, content):
    """Damage to a zip seldom gets past its checksums, so one part is spoiled and packed again."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    name = data.draw(st.sampled_from(list(parts)))
    return zipped(parts | {name: data.draw(spoiled(parts[name]))})


@SAMPLES
@given(name=st.sampled_from(list(EXPORTS)), data=st.data())
def test_a_cut_or_damaged_export_gives_a_corpus_or_an_input_error(read, name, data):
    good = EXPORTS[name].data
    if good.startswith(b"PK") and data.draw(st.booleans()):
        damaged = spoiled_inside(data, good)
    else:
        damaged = data.draw(spoiled(good) | st.integers(0, len(good)).map(lambda end: good[:end]))
    with suppress(explorer.InputError):
        corpus = read(damaged, name, encoding_if_unsure="utf-8")
        assert corpus.n_tokens == corpus.frequencies.sum() > 0
        assert len(corpus.documents) == corpus.n_documents


@SAMPLES
@given(name=st.sampled_from(list(EXPORTS)), read_as=st.sampled_from(list(choosable())))
def test_the_wrong_format_gives_a_corpus_or_an_input_error(read, name, read_as):
    with suppress(explorer.InputError):
        assert read(EXPORTS[name].data, name, read_as=read_as).n_tokens > 0


@pytest.mark.parametrize("read_as", sorted(set(choosable()) - {"text"}))
def test_no_reader_holds_an_endless_record(read, monkeypatch, read_as):
    monkeypatch.setattr(reading, "MAX_RECORD_CHARACTERS", 1000)
    with pytest.raises(files.LimitError, match="over 1,000 characters"):
        read("<mediawiki><page>" + "word " * 20_000, "endless", read_as=read_as)


@pytest.mark.parametrize("name", ["tracked.odt", "repeats.ods", "version 3.epub", "strict.docx"])
def test_a_part_of_a_package_has_a_limit(read, monkeypatch, name):
    monkeypatch.setattr(files, "MAX_OFFICE_PART", 100)
    with pytest.raises(files.LimitError, match="unpacks to over"):
        read(EXPORTS[name].data, name)


def test_an_old_spreadsheet_has_a_limit(read, monkeypatch):
    monkeypatch.setattr(old_office_files, "MAX_OFFICE_PART", 100)
    with pytest.raises(files.LimitError, match="“a.xls” is over"):
        read(EXPORTS["bare sheet.xls"].data, "a.xls")


def test_parquet_cannot_unpack_without_end(read, monkeypatch):
    monkeypatch.setattr(files, "FREE_EXPANSION", 0)
    with pytest.raises(files.LimitError, match="unpacks to more than 200 times"):
        read(parquet_file({"text": [A * 100_000]}, compression="zstd"), "a.parquet")


NESTED = "<a>" * 5000 + "</a>" * 5000
DEEP = {
    "a.odt": open_document("text", NESTED),
    "a.docx": word_file(NESTED),
    "a.xml": NESTED,
    "tweets.js": "window.YTD.tweets.part0 = " + "[" * 100_000,
    "telegram.json": '{"about": "Here is the data you requested", "chats": ' + "[" * 100_000,
    "messenger.json": '{"participants": [], "sender_name": ' + "[" * 100_000,
}


@pytest.mark.parametrize("name", DEEP)
def test_endless_nesting_is_refused(read, name):
    with pytest.raises(explorer.InputError, match="cannot be opened as"):
        read(DEEP[name], name)


@pytest.mark.parametrize("root", ["alto", "PcGts", "Workbook", "mediawiki", "PubmedArticleSet"])
def test_no_reader_expands_entities(read, root):
    key = {"PcGts": "page", "Workbook": "excel-xml", "PubmedArticleSet": "pubmed"}.get(root, root)
    with pytest.raises(explorer.InputError, match="defines XML entities"):
        read(f'<!DOCTYPE a [<!ENTITY b "{A}">]><{root}>&b;</{root}>', "a.xml", read_as=key)


# Each would take minutes if a search went back over the file, or started again at every mark.
REPEATS = {
    "comments.txt": "<!--a-->" * 5000 + A,
    "no stops.html": "<p>" + "a b " * 50_000,
    "braces.vtt": "WEBVTT\n\n00:01.000 --> 00:02.000\n" + "{" * 500_000 + A,
    "unclosed.xml": "<mediawiki>"
    + "".join(f"<page><revision><text>{text}</text></revision></page>" for text in ("{{a|&lt;b>" * 50_000, A))
    + "</mediawiki>",
}


@pytest.mark.parametrize("name", REPEATS)
def test_a_mark_that_comes_over_and_over_does_not_hang_a_reader(read, name):
    assert read(REPEATS[name], name, encoding="utf-8").n_tokens >= 7


MENTIONS = [
    "WEBVTT is the first word of a caption file, and 00:00:01,000 --> 00:00:02,000 times a cue.",
    "From here on, we write to ana@example.org.\nSubject: what the ferry did.",
    "TY  - JOUR begins a record in RIS.\nPMID- 123 begins one in PubMed.",
    "@ana said that @article{key, title = x} is BibTeX.",
    "A book starts after *** START OF THE PROJECT GUTENBERG EBOOK *** and the licence.",
    "Nexis prints 1 of 20 DOCUMENTS, then LENGTH: 200 words, and at last End of Document.",
    "At 14/3/21, 6:10 - that was when we woke: it was cold.",
    "The <alto> and <mediawiki> elements hold class='ocr_page' nowhere.",
    "and/or his/her are written with a slash, and word_TAG with a line.",
    "{\\rtf1 opens rich text} was all that the note said.".replace("{", "“{", 1),
    "Well,then,what of commas?",
    "《红楼梦》《西游记》《水浒传》 are three novels.",
    "window.YTD is where an archive keeps its posts.",
]


@pytest.mark.parametrize("mention", MENTIONS)
def test_prose_that_mentions_a_format_is_still_prose(read, mention):
    text = f"{mention}\n{A}\n{B}\n{mention}\n"
    corpus = read(text, "essay.txt")
    assert corpus.notes == []
    assert list(corpus.sentences()) == list(read(text, "essay.txt", read_as="text").sentences())

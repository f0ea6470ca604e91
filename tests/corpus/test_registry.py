import pkgutil
from collections import Counter

import pytest

import explorer
from explorer.corpus import readers
from explorer.corpus.readers.registry import READERS, formats
from tests.corpus.exported import EXPORTS


def test_every_reader_is_registered_under_a_key_of_its_own():
    modules = {module.name for module in pkgutil.iter_modules(readers.__path__)}
    assert {f"{name}_files" for name in READERS} == modules - {"registry", "whole_texts"}
    assert len(formats()) == len(READERS)


def test_no_two_formats_claim_one_suffix():
    claims = Counter(suffix for known in formats().values() for suffix in known.suffixes)
    assert [suffix for suffix, n in claims.items() if n > 1] == []


def test_the_format_is_named_and_can_be_overruled(read):
    captions = EXPORTS["captions.sbv"].data
    assert read(captions).notes == ["Read as: Subtitles."]
    assert read(captions, read_as="text").sentence(0)[:2] == ["0", "00"]


def test_a_choice_of_format_does_not_apply_to_a_file_that_is_not_text(read):
    assert read(EXPORTS["strict.docx"].data, "a.docx", read_as="text").sentence(0)[:2] == ["the", "ferry"]


def test_a_wrong_choice_of_format_is_named(read):
    with pytest.raises(explorer.InputError, match="cannot be read as “risk”. Choose from .*ris, "):
        read("Some words.", read_as="risk")
    with pytest.raises(explorer.InputError, match="no text when it is read as “RIS references”"):
        read("Some words.", read_as="ris")

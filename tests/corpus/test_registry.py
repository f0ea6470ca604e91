import pkgutil
from collections import Counter
from importlib import import_module

from explorer.corpus import readers
from explorer.corpus.readers.registry import FORMATS


def test_every_reader_is_registered_and_can_be_imported():
    modules = {module.name for module in pkgutil.iter_modules(readers.__path__)} - {"registry"}
    assert {known.module for known in FORMATS} == modules
    for name in modules:
        assert callable(import_module(f"{readers.__name__}.{name}").read)


def test_no_two_formats_claim_one_suffix():
    claims = Counter(suffix for known in FORMATS for suffix in known.suffixes)
    assert [suffix for suffix, n in claims.items() if n > 1] == []

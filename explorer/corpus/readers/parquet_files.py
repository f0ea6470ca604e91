"""Parquet: a row is a document."""

import io
from collections.abc import Iterator

from explorer.corpus.builder import Document
from explorer.corpus.files import Allowance, File, rewindable
from explorer.corpus.formats import Format
from explorer.corpus.reading import Reading, parsing
from explorer.corpus.records import fields_of
from explorer.corpus.tables import record_documents

_ROWS_AT_ONCE = 256


def read(file: File, reading: Reading) -> Iterator[Document]:
    return record_documents(file.name, _records(file), reading)


def _records(file: File) -> Iterator[dict[str, str]]:
    import pyarrow.parquet as parquet

    with parsing("Parquet"), rewindable(file.stream, is_packed=file.in_archive) as stream:
        table = parquet.ParquetFile(stream)
        groups = [table.metadata.row_group(number) for number in range(table.num_row_groups)]
        packed = stream.seek(0, io.SEEK_END)
        Allowance(lambda: packed).spend(sum(max(group.total_byte_size, group.num_rows) for group in groups))
        for batch in table.iter_batches(_ROWS_AT_ONCE, use_threads=False):
            for row in batch.to_pylist():
                yield fields_of(
                    {name: value for name, value in row.items() if not name.startswith("__index_level")}
                )


FORMAT = Format(
    "parquet",
    "Parquet table",
    read,
    recognises_bytes=lambda head: head.startswith(b"PAR1\x15"),
    suffixes=(".parquet",),
    is_binary=True,
)

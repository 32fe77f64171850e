"""Parquet files as rows of text."""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import pyarrow as pa
import pyarrow.parquet as pq

from coding.errors import InputError
from coding.formats.cells import cell_text
from coding.formats.decoding import storable
from coding.formats.delimited import Row
from coding.formats.sources import Source

_ERRORS = (pa.ArrowException, OSError, UnicodeError, OverflowError)
_DAMAGED = "The Parquet file is damaged or incomplete. Download or save it again."


@contextmanager
def open_parquet(source: Source) -> Iterator[tuple[list[str], Iterator[Row], Callable[[], float]]]:
    """Give the column names, the numbered rows, and a function for the share read."""
    with source.open_packed() as file, tempfile.TemporaryFile() as copy:
        # Parquet is read from its end, which a packed stream cannot do at speed.
        is_packed = bool(source.member) or file.read(4) != b"PAR1"
        if is_packed:
            with source.open() as stream:
                shutil.copyfileobj(stream, copy)
        try:
            parquet = pq.ParquetFile(
                copy if is_packed else file, pre_buffer=False, buffer_size=1 << 16
            )
            header = _flat(pa.Table.from_batches([], parquet.schema_arrow)).column_names
        except _ERRORS as error:
            raise InputError(_DAMAGED) from error
        done = 0

        def rows() -> Iterator[Row]:
            nonlocal done
            try:
                for batch in parquet.iter_batches(batch_size=2000, use_threads=False):
                    columns = map(_texts, _flat(pa.Table.from_batches([batch])).columns)
                    yield from enumerate(map(list, zip(*columns, strict=True)), done + 1)
                    done += batch.num_rows
            except _ERRORS as error:
                raise InputError(_DAMAGED) from error

        yield header, rows(), lambda: done / max(1, parquet.metadata.num_rows)


def _flat(table: pa.Table) -> pa.Table:
    while any(pa.types.is_struct(kind) for kind in table.schema.types):
        table = table.flatten()
    return table


def _texts(column: pa.ChunkedArray) -> list[str]:
    if pa.types.is_timestamp(column.type):
        # As Python objects, times with a zone or nanoseconds would make pyarrow load pandas.
        zone = "Z" if column.type.tz else ""
        times = column.cast(pa.timestamp("us"), safe=False).cast(pa.string()).to_pylist()
        return [time.removesuffix(".000000") + zone if time else "" for time in times]
    return [storable(cell_text(value)) for value in column.to_pylist()]

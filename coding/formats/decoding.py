"""Bytes to text that any database can store."""

import codecs
import re
from collections.abc import Iterator

from coding.errors import InputError
from coding.formats.sources import Source, Stream

# What spreadsheets and editors save. With all that chardet knows, short Western files come out
# as DOS Hebrew or Portuguese.
_CANDIDATES = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac-roman"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874"),
    *("iso8859-2", "koi8-r", "cp932", "euc-jp", "cp949", "gb18030", "big5"),
)
_BLOCKS_SEARCHED = 1000
_SURROGATE = re.compile("[\ud800-\udfff]")
# Decoding marks each byte it cannot read with one of these, so that only that row is lost.
_UNDECODED = re.compile("[\udc80-\udcff]")


def detect_encoding(source: Source) -> str:
    """Name the encoding, going by the start of the file and its first stretch beyond ASCII."""
    import chardet

    with source.open() as stream:
        sample = stream.read()
        if sample.isascii():
            later = (stream.read() for _ in range(_BLOCKS_SEARCHED))
            sample += next((block for block in later if not block.isascii()), b"")
    found = chardet.detect(sample, max_bytes=len(sample) or 1, include_encodings=_CANDIDATES)
    return "utf-8" if found["encoding"] in (None, "ascii") else str(found["encoding"]).lower()


def text_blocks(stream: Stream, encoding: str) -> Iterator[str]:
    """Decode a stream, without its byte-order marks (joined files have several)."""
    try:
        b"\0\0\0\0".decode(encoding, "ignore")  # refuses codecs such as "hex" too
    except (LookupError, ValueError) as error:
        raise InputError(
            f"“{encoding}” is not a known encoding. Try utf-8, utf-16 or windows-1252."
        ) from error
    # All that goes wrong in UTF-16 is half an emoji.
    is_wide = codecs.lookup(encoding).name.startswith(("utf-16", "utf-32"))
    decoder = codecs.getincrementaldecoder(encoding)("replace" if is_wide else "surrogateescape")
    try:
        text = decoder.decode(stream.read()).lstrip("\ufeff")
        while data := stream.read():
            yield text.replace("\n\ufeff", "\n")
            text = decoder.decode(data)
        yield text.replace("\n\ufeff", "\n") + decoder.decode(b"", final=True)
    except UnicodeError as error:
        raise InputError(f"The file is not in {encoding}. Choose another encoding.") from error


def has_undecoded_bytes(text: str) -> bool:
    return not _is_encodable(text) and bool(_UNDECODED.search(text))


def undecoded_reason(encoding: str) -> str:
    return f"It holds bytes that are not {encoding}. Choose the file's encoding, or mend the line."


def storable(text: str) -> str:
    """Drop NUL, and put the replacement character for half an emoji."""
    text = text.replace("\0", "")
    return text if _is_encodable(text) else _SURROGATE.sub("\ufffd", text)


def storable_cells(cells: dict[str, str]) -> dict[str, str]:
    everything = "".join(cells) + "".join(cells.values())
    if "\0" not in everything and _is_encodable(everything):
        return cells
    return {storable(name): storable(cell) for name, cell in cells.items()}


def _is_encodable(text: str) -> bool:
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return True

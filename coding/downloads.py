"""Files as HTTP responses."""

from collections.abc import Iterable

from django.http import Http404, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from coding.formats.export import FORMATS, Table


def download(
    content: Iterable[bytes], *, name: str, ending: str, media_type: str
) -> StreamingHttpResponse:
    filename = f"{slugify(name, allow_unicode=True) or 'download'}.{ending}"
    disposition = content_disposition_header(as_attachment=True, filename=filename) or ""
    return StreamingHttpResponse(
        content, content_type=media_type, headers={"Content-Disposition": disposition}
    )


def table_download(table: Table, *, name: str, ending: str) -> StreamingHttpResponse:
    if ending not in FORMATS:
        raise Http404(f"The formats are {', '.join(FORMATS)}.")
    _, media_type, write = FORMATS[ending]
    return download(write(table), name=name, ending=ending, media_type=media_type)

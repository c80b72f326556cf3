"""CSV files and workbooks that are safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from flask import Response, send_file, stream_with_context

from konsole.services.limits import heavy

_CHUNK = 64 * 1024
_STEP_ROWS = 100
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
# Finds cells that begin like a formula. A spreadsheet set to a language that separates cells with semicolons
# ignores the quotes in a comma file, so for it a cell also begins after each semicolon, tab and line break.
_FORMULA = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[ "]*[=+\-@＝＋－＠])|^(?=[\t\r\n])""")

# The characters that XML cannot hold.
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Excel reads _x0041_ as the letter A, unless its first underscore is escaped in the same way.
_LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
_COLUMN_WIDTH = 24


def csv_response(filename: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> Response:
    """A download that reads `rows` as it is sent. None is an empty cell."""
    place = heavy.keep_while_streaming()

    def stream() -> Iterator[bytes]:
        with place:
            for chunk in _chunks(header, rows):
                # A slow download holds no connection, so many at once cannot leave each other without one.
                with heavy.waiting():
                    yield chunk

    response = Response(stream_with_context(stream()), content_type="text/csv; charset=utf-8")
    # The stream may never be started, as for a HEAD request.
    response.call_on_close(place.close)
    response.headers.set("Content-Disposition", "attachment", filename=filename)
    return response


def workbook_response(filename: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> Response:
    """An .xlsx download in which every cell is text, so that no number is rounded and nothing is a formula."""
    # Imported here, as it would add a sixth of a second to the start of every command.
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.freeze_panes = "A2"
    for column in range(1, len(header) + 1):
        sheet.column_dimensions[get_column_letter(column)].width = _COLUMN_WIDTH

    def text_cell(value: object) -> object:
        if value in (None, ""):
            return None
        text = str(value).lower() if isinstance(value, bool) else str(value)
        cell = WriteOnlyCell(sheet, _LIKE_AN_ESCAPE.sub("_x005F_", _NOT_XML.sub("\ufffd", text)))
        # The type stops "=1+1" being a formula. The format keeps the cell as text when someone edits it.
        cell.data_type, cell.number_format = "s", "@"
        return cell

    for row in _in_steps(chain([header], rows)):
        sheet.append([text_cell(value) for value in row])
    book.save(saved := io.BytesIO())
    saved.seek(0)
    return send_file(saved, _XLSX, as_attachment=True, download_name=filename)


def _chunks(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[bytes]:
    # Without the byte order mark, Excel reads UTF-8 as the machine's own code page.
    yield "\ufeff".encode()
    writer = csv.writer(buffer := io.StringIO())
    writer.writerow(header)
    for row in _in_steps(rows):
        writer.writerow(map(_cell, row))
        if buffer.tell() >= _CHUNK:
            yield buffer.getvalue().encode(errors="replace")
            writer = csv.writer(buffer := io.StringIO())
    yield buffer.getvalue().encode(errors="replace")


def _in_steps(rows: Iterable[Sequence[object]]) -> Iterator[Sequence[object]]:
    for number, row in enumerate(rows):
        if not number % _STEP_ROWS:
            heavy.pause()
        yield row


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    return _FORMULA.sub("'", value.replace("\0", "\ufffd")) if isinstance(value, str) else value

"""Read the rows of a damaged SQLite file straight from its pages.

SQLite gives up on a whole file for one bad byte in its header or schema, and on a table at its
first bad page. The layout is at https://www.sqlite.org/fileformat2.html.
"""

from collections.abc import Iterator
from contextlib import suppress

PAGE_BYTES = 4096

Row = tuple[int | str, ...]

_MOST_LOCAL = PAGE_BYTES - 35  # A longer row goes on in a chain of overflow pages.
_LEAST_LOCAL = (PAGE_BYTES - 12) * 32 // 255 - 23
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}


def pages_of_rows(data: bytes) -> Iterator[dict[int, Row]]:
    """For each page that has any, its whole rows of integers and text, by rowid."""
    free = _free_pages(data)
    for number in range(2, len(data) // PAGE_BYTES + 2):
        page = b"" if number in free else _page(data, number)
        rows = {}
        # The byte that gives a page's type may be the damaged one. Other types yield no row.
        for at in range(8, min(8 + 2 * int.from_bytes(page[3:5]), len(page)), 2):
            with suppress(ValueError, IndexError):
                rowid, payload = _cell(data, page, int.from_bytes(page[at : at + 2]))
                rows[rowid] = _row(payload)
        if rows:
            yield rows


def _page(data: bytes, number: int) -> bytes:
    return data[(number - 1) * PAGE_BYTES : number * PAGE_BYTES] if number else b""


def _free_pages(data: bytes) -> set[int]:
    """These still hold rows that were deleted."""
    free: set[int] = set()
    trunk = int.from_bytes(data[32:36]) if any(data[36:40]) else 0
    while trunk not in free and (page := _page(data, trunk)):
        leaves = page[8 : 8 + 4 * int.from_bytes(page[4:8])]
        free |= {trunk, *(int.from_bytes(leaves[at : at + 4]) for at in range(0, len(leaves), 4))}
        trunk = int.from_bytes(page[:4])
    return free


def _cell(data: bytes, page: bytes, at: int) -> tuple[int, bytes]:
    size, at = _varint(page, at)
    rowid, at = _varint(page, at)
    if size > len(data):
        raise ValueError
    if size <= _MOST_LOCAL:
        return rowid, page[at : at + size]
    local = _LEAST_LOCAL + (size - _LEAST_LOCAL) % (PAGE_BYTES - 4)
    end = at + (local if local <= _MOST_LOCAL else _LEAST_LOCAL)
    payload, link = bytearray(page[at:end]), page[end : end + 4]
    while len(payload) < size and len(more := _page(data, int.from_bytes(link))) > 4:
        payload += more[4:]
        link = more[:4]
    return rowid, bytes(payload[:size])


def _row(payload: bytes) -> Row:
    start, at = _varint(payload, 0)
    values: list[int | str] = []
    end = start
    while at < start:
        code, at = _varint(payload, at)
        if code >= 13 and code % 2:
            size = (code - 13) // 2
            values.append(payload[end : end + size].decode())
        elif size := _INTEGER_BYTES.get(code, 0):
            values.append(int.from_bytes(payload[end : end + size], signed=True))
        else:
            values.append((8, 9).index(code))  # The numbers 0 and 1, which take no room.
        end += size
    if end != len(payload) or not values:
        raise ValueError
    return tuple(values)


def _varint(data: bytes, at: int) -> tuple[int, int]:
    value = 0
    for end, byte in enumerate(data[at : at + 8], at + 1):
        value = value << 7 | byte & 0x7F
        if byte < 0x80:
            return value, end
    raise ValueError

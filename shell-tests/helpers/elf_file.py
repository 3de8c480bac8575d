"""Finds the sections of a 64-bit ELF file, for tests that copy or patch them."""

import pathlib
import struct
from typing import NamedTuple


class Section(NamedTuple):
    content: bytes
    offset: int
    # Where the section header has the offset and the size.
    extent_at: int


def read_sections(path):
    data = pathlib.Path(path).read_bytes()
    order = "<" if data[5] == 1 else ">"
    table, entry_size, count, names = struct.unpack_from(order + "Q10xHHH", data, 0x28)
    headers = [(at, *struct.unpack_from(order + "I20xQQ", data, at))
               for at in range(table, table + count * entry_size, entry_size)]
    text = data[headers[names][2]:]
    return {text[name:text.index(0, name)].decode():
            Section(data[offset:offset + size], offset, at + 24)
            for at, name, offset, size in headers}

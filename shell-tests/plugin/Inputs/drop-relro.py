"""usage: drop-relro.py LIBRARY
Turns the PT_GNU_RELRO of a 64-bit library into PT_NULL.
"""

import struct
import sys
from pathlib import Path

data = bytearray(Path(sys.argv[1]).read_bytes())
table, size, count = struct.unpack_from("<Q14xHH", data, 0x20)
relro, = (at for at in range(table, table + size * count, size)
          if struct.unpack_from("<I", data, at) == (0x6474E552,))
struct.pack_into("<I", data, relro, 0)
Path(sys.argv[1]).write_bytes(data)

"""The programs and the random addresses of the symbolizer's benchmark and comparison."""

import os
import random
import re
import subprocess
from pathlib import Path

import corpus

PROGRAMS = list(corpus.PACKAGED)
TOOL = corpus.ROOT / "build/bin/fastindex"
REFERENCE = "/usr/lib/llvm-22/bin/llvm-symbolizer"
# No peer may spend its time asking a debuginfod server.
ENVIRONMENT = {**os.environ, "DEBUGINFOD_URLS": ""}


def section_addresses(program: Path, names: str, count: int) -> list[int]:
    """Uniform in each section whose name matches. A shorter list starts a longer one."""
    headers = subprocess.check_output(["llvm-readelf-22", "-SW", program], text=True)
    sections = re.findall(rf" \.(?:{names}) +\w+ +(\w+) \w+ (\w+)", headers)
    chance = random.Random(0)
    return [int(start, 16) + chance.randrange(int(size, 16))
            for start, size in (chance.choice(sections) for _ in range(count))]


def code_addresses(program: Path, count: int) -> list[int]:
    return section_addresses(program, "text", count)


def requests(addresses: list[int]) -> bytes:
    return "".join(f"{address:#x}\n" for address in addresses).encode()

#!/usr/bin/env python3
"""Checks that `fastindex symbolize` gives llvm-symbolizer's CODE replies for corpus programs."""

import argparse
import re
import subprocess
import sys
from itertools import zip_longest
from os.path import commonprefix
from pathlib import Path

import corpus
import symbolize_inputs as inputs


def agree(ours: bytes, theirs: bytes) -> bool:
    """llvm-symbolizer loses a function's file where that is a `DW_FORM_implicit_const`."""
    pattern = re.escape(theirs).replace(b'"StartFileName":""', b'"StartFileName":"[^"]*"')
    return ours == theirs or bool(re.fullmatch(pattern, ours))


def compare(program: Path, flags: list[str]) -> bool:
    asked = inputs.requests(inputs.code_addresses(program, 10_000))
    ours, theirs = (
        subprocess.run([*tool, "-e", str(program), *flags], input=asked, env=inputs.ENVIRONMENT,
                       stdout=subprocess.PIPE, check=True).stdout
        for tool in ([str(inputs.TOOL), "symbolize"], [inputs.REFERENCE]))
    separator = b"\n" if "--output-style=JSON" in flags else b"\n\n"
    differences = [
        (request, mine, expected) for request, mine, expected
        in zip_longest(asked.splitlines(), ours.split(separator), theirs.split(separator))
        if not agree(mine or b"", expected or b"")]
    print(f"{program.name} {' '.join(flags)}: {len(theirs):,} bytes, "
          f"{len(differences)} replies differ", flush=True)
    for request, mine, expected in differences[:3]:
        start = max(len(commonprefix([mine or b"", expected or b""])) - 100, 0)
        print(f"  {request!r}")
        for tool, reply in ("fastindex", mine), ("reference", expected):
            print(f"    {tool}: {(reply or b'')[start:start + 200]!r}")
    return not differences


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="a corpus program, or a path")
    names = parser.parse_args().names or [
        name for name in corpus.RECIPES if name.removesuffix(".zlib") in inputs.PROGRAMS
        or name.startswith("split-")]
    styles: list[list[str]] = [[], ["--output-style=JSON"]]
    results = [compare(corpus.path_of(name) if name in corpus.RECIPES else Path(name), flags)
               for name in names for flags in styles]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Fetches or generates the benchmark programs and prints their paths.

A packaged program NAME also comes as NAME.zlib, compressed as Debian ships it.
"""

import argparse
import os
import re
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Callable

import duckdb_build
import generate
import rust_build
from session import BenchError

ROOT = Path(__file__).resolve().parent.parent
CORPUS = Path(os.environ.get("FASTINDEX_CORPUS", ROOT / ".deps/corpus")).resolve()


@dataclass(frozen=True)
class Packaged:
    packages: tuple[str, ...]
    binary: str


JRE = "usr/lib/jvm/java-17-openjdk-amd64"
PACKAGED = {
    "ceph-osd": Packaged(("ceph-osd", "ceph-osd-dbg"), "usr/bin/ceph-osd"),
    "wb_view": Packaged(("connectome-workbench", "connectome-workbench-dbg"),
                        "usr/bin/wb_view"),
    "libjvm": Packaged(("openjdk-17-jre-headless", "openjdk-17-dbg"),
                       f"{JRE}/lib/server/libjvm.so"),
    "python": Packaged(("python3.11-dbg",), "usr/bin/python3.11d"),
}


def separate_debug_file(tree: Path, binary: Path) -> Path:
    notes = subprocess.check_output(["eu-readelf", "-n", binary], text=True)
    build_id: str = re.findall(r"Build ID: (\w+)", notes)[0]
    return tree / "usr/lib/debug/.build-id" / build_id[:2] / f"{build_id[2:]}.debug"


def keep_runnable_jre(tree: Path, corpus: Path) -> None:
    """The libjvm session runs a JRE whose VM is the one with full debug info."""
    jre = corpus / "jre"
    shutil.rmtree(jre, ignore_errors=True)
    shutil.move(tree / JRE, jre)
    for link in list(jre.rglob("*")):
        if link.is_symlink() and os.readlink(link).startswith("/etc/"):
            source = tree / os.readlink(link).lstrip("/")
            link.unlink()
            if source.is_file():
                shutil.copy(source, link)
    (jre / "lib/server/libjvm.so").unlink()
    os.link(corpus / "libjvm", jre / "lib/server/libjvm.so")


def unpack(tree: Path, *packages: str) -> None:
    subprocess.run(["apt-get", "-qq", "-o", "APT::Sandbox::User=root", "download", *packages],
                   cwd=tree, check=True)
    for package in list(tree.glob("*.deb")):
        generate.run(tree, "dpkg", "-x", package.name, ".")
        package.unlink()


def gold(corpus: Path) -> None:
    """Debian's ld.gold as it is shipped, after `dwz -m`. Its debug files are under gold.d."""
    tree = corpus / "gold.d"
    tree.mkdir(exist_ok=True)
    unpack(tree, "binutils-x86-64-linux-gnu", "binutils-x86-64-linux-gnu-dbg")
    shutil.copy(tree / "usr/bin/x86_64-linux-gnu-ld.gold", corpus / "gold")


def libjvm_after_dwz(corpus: Path) -> None:
    generate.run(corpus, "dwz", "--low-mem-die-limit", "none", str(path_of("libjvm")),
                 "-o", "libjvm.dwz")


def fetch(name: str, corpus: Path) -> None:
    program = PACKAGED[name]
    with tempfile.TemporaryDirectory(dir=corpus) as scratch:
        tree = Path(scratch)
        unpack(tree, *program.packages)
        binary = tree / program.binary
        debug = separate_debug_file(tree, binary)
        compressed = str(corpus / f"{name}.zlib")
        if debug.exists():
            generate.run(tree, "eu-unstrip", str(binary), str(debug), "-o", compressed)
        else:
            generate.run(tree, "llvm-objcopy-22", "--compress-debug-sections=zlib",
                         str(binary), compressed)
        generate.run(tree, "llvm-objcopy-22", "--decompress-debug-sections", compressed,
                     str(corpus / name))
        if name == "libjvm":
            keep_runnable_jre(tree, corpus)


RECIPES: dict[str, Callable[[Path], None]] = {
    **{name + form: partial(fetch, name) for name in PACKAGED for form in ("", ".zlib")},
    **{name: partial(duckdb_build.build, name) for name in duckdb_build.COMPILERS},
    "polars": rust_build.build,
    "gold": gold,
    "libjvm.dwz": libjvm_after_dwz,
    "templates": generate.templates,
    "split-dwo": generate.split_program,
    "split-dwp": generate.split_program,
    "many-libraries": generate.many_libraries,
    "many-symbols": generate.many_symbols,
    "many-units": generate.many_units,
    "hello": generate.hello,
}
SLOW_TO_BUILD = {*duckdb_build.COMPILERS, "polars"}


def path_of(name: str) -> Path:
    """The corpus program of that name, made first if it is missing."""
    CORPUS.mkdir(parents=True, exist_ok=True)
    if not (CORPUS / name).exists():
        RECIPES[name](CORPUS)
    return CORPUS / name


def find_program(name: str) -> Path:
    """A file, or else the corpus program of that name."""
    if Path(name).is_file():
        return Path(name).absolute()
    if name not in RECIPES:
        raise BenchError(f"'{name}' is neither a file nor one of {', '.join(RECIPES)}")
    return path_of(name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME",
                        help=f"some of {', '.join(RECIPES)}; "
                             "default: all but DuckDB and Polars, which take long to compile")
    for name in parser.parse_args().names or sorted(RECIPES.keys() - SLOW_TO_BUILD):
        if name not in RECIPES:
            parser.error(f"the corpus has no program named '{name}'")
        print(path_of(name), flush=True)


if __name__ == "__main__":
    main()

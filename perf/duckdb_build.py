"""Builds DuckDB at -O0 -g, as its developers would debug it.

Its makers ship the source as an npm package, whose binding.gyp lists what to compile.
"""

import ast
import shutil
import subprocess
from pathlib import Path

from generate import in_parallel, run
from session import BenchError

VERSION = "1.4.4"
COMPILERS = {"duckdb": "clang++-22", "duckdb-gcc": "g++"}

MAIN = """\
#include "duckdb.hpp"
int main() {
  duckdb::DuckDB database(nullptr);
  duckdb::Connection connection(database);
  connection.Query("set threads = 1");
  auto result = connection.Query("select i % 7 as k, i from range(1000) t(i) order by k, i");
  return result->HasError();
}
"""


def fetch_source(corpus: Path) -> Path:
    source = corpus / "duckdb.d"
    if not source.exists():
        if not shutil.which("npm"):
            raise BenchError("DuckDB's source comes from npm: install it and put it on the PATH")
        archive = subprocess.check_output(["npm", "pack", "--silent", f"duckdb@{VERSION}"],
                                          cwd=corpus, text=True).strip()
        run(corpus, "tar", "xzf", archive)
        (corpus / archive).unlink()
        (corpus / "package/main.cpp").write_text(MAIN)
        (corpus / "package").rename(source)
    return source


def build(name: str, corpus: Path) -> None:
    """Goes on from the objects that an interrupted run has left."""
    source = fetch_source(corpus)
    target = ast.literal_eval((source / "binding.gyp").read_text())["targets"][0]

    def is_wanted(path: str) -> bool:
        return path.startswith("src/duckdb/") and "icu" not in path

    units = ["main.cpp", *filter(is_wanted, target["sources"])]
    compiler = [COMPILERS[name], "-std=c++17", "-O0", "-g", "-w",
                *(f"-I{folder}" for folder in filter(is_wanted, target["include_dirs"])),
                *(f"-D{macro}" for macro in target["defines"]
                  if not any(word in macro for word in ("ICU", "NAPI", "AUTO")))]
    objects = source / f"{name}.objects"
    objects.mkdir(exist_ok=True)

    def compile_unit(n: int) -> None:
        if not (objects / f"{n}.o").exists():
            run(source, *compiler, "-c", units[n], "-o", str(objects / f"{n}.partial"))
            (objects / f"{n}.partial").rename(objects / f"{n}.o")

    in_parallel(compile_unit, len(units))
    run(objects, "clang++-22", "-fuse-ld=lld", *(f"{n}.o" for n in range(len(units))),
        "-o", str(corpus / name))
    shutil.rmtree(objects)

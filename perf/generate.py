"""Generated benchmark programs, for shapes that Debian does not package."""

import os
import re
import shutil
import struct
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Callable, Iterable

SPLIT_UNITS = 500
TEMPLATE_UNITS = 80
LIBRARIES = 1000
SYMBOLS = 5_000_000
UNITS = 100_000

HEADER = """\
#pragma once
#include <algorithm>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>
template <class Item> struct Store {
  std::map<std::string, std::vector<Item>> by_name;
  std::unordered_map<int, std::shared_ptr<Item>> by_id;
  std::deque<std::function<int(const Item &)>> visitors;
  int add(const Item &item) {
    auto &items = by_name[item.name];
    items.push_back(item);
    std::sort(items.begin(), items.end(),
              [](const Item &a, const Item &b) { return a.id < b.id; });
    by_id[item.id] = std::make_shared<Item>(item);
    visitors.push_back([](const Item &each) { return each.id; });
    return visitors.front()(item);
  }
};
"""

UNIT = """\
#include "store.h"
namespace part{n} {{
struct Order {{ int id; std::string name; }};
struct Invoice {{ int id; std::string name; double total; }};
Store<Order> orders;
Store<Invoice> invoices;
}}
int run{n}() {{
  return part{n}::orders.add({{{n}, "order"}}) +
         part{n}::invoices.add({{{n}, "invoice", 1.5}});
}}
"""


def run(folder: Path, *command: str) -> None:
    subprocess.run(command, cwd=folder, check=True)


def in_parallel(job: Callable[[int], None], count: int) -> None:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(job, range(count)))


def main_calling(count: int) -> str:
    declarations = "".join(f"int run{n}();\n" for n in range(count))
    calls = "".join(f"  sum += run{n}();\n" for n in range(count))
    return f"{declarations}int main() {{\n  int sum = 0;\n{calls}  return sum < 0;\n}}\n"


def link_stores(folder: Path, units: int, *flags: str) -> None:
    """Writes `program`, in which each unit has its own instances of the same templates."""
    folder.mkdir(exist_ok=True)
    compiler = ["clang++-22", "-O0", "-g", *flags]
    (folder / "store.h").write_text(HEADER)
    (folder / "main.cpp").write_text(main_calling(units))
    run(folder, *compiler, "-fpch-instantiate-templates", "-xc++-header", "store.h",
        "-o", "store.pch")

    def compile_unit(n: int) -> None:
        (folder / f"unit{n}.cpp").write_text(UNIT.format(n=n))
        run(folder, *compiler, "-include-pch", "store.pch", "-c", f"unit{n}.cpp")

    in_parallel(compile_unit, units)
    run(folder, *compiler, "-c", "main.cpp")
    objects = ["main.o"] + [f"unit{n}.o" for n in range(units)]
    run(folder, "clang++-22", "-fuse-ld=lld", *objects, "-o", "program")
    for name in objects:
        (folder / name).unlink()


def templates(corpus: Path) -> None:
    """Writes `templates`, a debug build with many symbols and long mangled names."""
    link_stores(corpus / "templates.d", TEMPLATE_UNITS)
    (corpus / "templates.d/program").rename(corpus / "templates")


def split_program(corpus: Path) -> None:
    """Writes `split-dwo`, with loose files, and `split-dwp`, with a package."""
    folder = corpus / "split.d"
    link_stores(folder, SPLIT_UNITS, "-gsplit-dwarf", "-gsimple-template-names", "-gno-pubnames")
    run(folder, "llvm-dwp-22", "-e", "program", "-o", "../split-dwp.dwp")
    for name in ("split-dwo", "split-dwp"):
        run(folder, "cp", "program", f"../{name}")
    (folder / "program").unlink()


def many_libraries(corpus: Path) -> None:
    """Writes `many-libraries`, which links a thousand small shared libraries."""
    folder = corpus / "libraries.d"
    folder.mkdir(exist_ok=True)

    def compile_library(n: int) -> None:
        (folder / f"part{n}.c").write_text(
            f"struct state{n} {{ int calls; }} state{n};\n"
            f"int run{n}(void) {{ return ++state{n}.calls; }}\n")
        run(folder, "gcc", "-g", "-shared", "-fPIC", f"part{n}.c", "-o", f"libpart{n}.so")

    in_parallel(compile_library, LIBRARIES)
    (folder / "main.c").write_text(main_calling(LIBRARIES))
    run(folder, "gcc", "-g", "main.c", "-L.", f"-Wl,-rpath,{folder}",
        *(f"-lpart{n}" for n in range(LIBRARIES)), "-o", "../many-libraries")


def link_assembly(corpus: Path, name: str, lines: Iterable[str]) -> None:
    source = corpus / f"{name}.s"
    with source.open("w") as out:
        out.write('.section .note.GNU-stack, ""\n.text\n')
        out.writelines(lines)
    (corpus / "empty.c").write_text("int main(void) { return 0; }\n")
    run(corpus, "clang-22", "-c", source.name)
    run(corpus, "clang-22", "-g", "-fuse-ld=lld", "empty.c", f"{name}.o", "-o", name)
    source.unlink()
    source.with_suffix(".o").unlink()


def function(name: str) -> str:
    return f".type {name}, @function\n{name}: ret\n.size {name}, 1\n"


def many_symbols(corpus: Path) -> None:
    """Writes `many-symbols`, whose C++ methods have no DWARF."""
    link_assembly(corpus, "many-symbols", (function(f"_ZN4shop11Class{n // 10:06}5call{n % 10}Ev")
                                           for n in range(SYMBOLS)))


def many_units(corpus: Path) -> None:
    """Writes `many-units`, with one function in each compile unit."""
    # A C unit and a function, each with a name, an address and a size.
    place = "0x03, 0x08, 0x11, 0x01, 0x12, 0x0b"
    abbreviations = (f".section .debug_abbrev\n.Labbrev: .byte 1, 0x11, 1, {place}, 0x13, 0x0b\n"
                     f".byte 0, 0, 2, 0x2e, 0, {place}, 0, 0, 0\n")

    def unit(n: int) -> str:
        return (f".text\n{function(f'run{n}')}.section .debug_info\n"
                ".long 1f - 0f\n0: .short 4\n.long .Labbrev\n.byte 8\n"
                f'.byte 1\n.asciz "unit{n}.c"\n.quad run{n}\n.byte 1, 0x0c\n'
                f'.byte 2\n.asciz "run{n}"\n.quad run{n}\n.byte 1, 0\n1:\n')

    link_assembly(corpus, "many-units", [abbreviations, *map(unit, range(UNITS))])


def hello(corpus: Path) -> None:
    (corpus / "hello.c").write_text(
        '#include <stdio.h>\nint main(void) { return puts("hello") < 0; }\n')
    run(corpus, "gcc", "-g", "hello.c", "-o", "hello")


def repeat_units(program: Path, copy: Path, times: int) -> None:
    """Copies a 64-bit little-endian ELF file, with its .debug_info that many times over."""
    listing = subprocess.check_output(["eu-readelf", "-S", program], text=True)
    number = int(re.findall(r"\[ *(\d+)\] \.debug_info ", listing)[0])
    shutil.copy(program, copy)
    with copy.open("r+b") as elf:
        section_headers, = struct.unpack_from("<Q", elf.read(64), 0x28)
        offset_and_size = section_headers + 64 * number + 0x18
        elf.seek(offset_and_size)
        offset, size = struct.unpack("<QQ", elf.read(16))
        elf.seek(offset)
        units = elf.read(size)
        end = elf.seek(0, os.SEEK_END)
        elf.writelines([units] * times)
        elf.seek(offset_and_size)
        elf.write(struct.pack("<QQ", end, size * times))

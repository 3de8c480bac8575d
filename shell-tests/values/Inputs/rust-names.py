"""Checks which functions of shop.rs each name finds in a program, and what Tab offers.
The second argument is where the index must come from."""

import re
import sys
from pathlib import Path

import lldb
from lldb_host import Host

MEANINGS = {
    "Cart::new shop::store::Cart::new crate::store::Cart::new Cart::new() <Cart>::new": "new",
    "add Cart::add Cart::add::<u8> add<u8>": "add",
    "total Cart::total": "total",
    "Cart::drop": "drop",
    "put Stack::put store::Stack<T>::put Stack::<u32>::put": "put",
    "weigh store::weigh weigh<T>": "weigh weigh",
    "weigh<f64> store::weigh::<u32>": "weigh",
    "quick shop::store::quick": "quick quick",
    "Shape::fmt shop::Shape::fmt": "debug display",
    "<Shape~as~Debug>::fmt <shop::Shape~as~std::fmt::Debug>::fmt": "debug",
    "Area::area": "number shape",
    "u32::area": "number",
    "Area::twice": "twice twice",
    "Shape::twice u32::twice": "twice",
    "Shape::elsewhere": "elsewhere",
    "exported store::exported": "exported",
    "store::r#match": "match",
    "größe store::größe": "size",
    "Stack::new rt::new tack::put Stack<f64>::put weigh<u8> Cart::fmt Cart::exported u8::add "
    "<Shape~as~Drop>::fmt Cart:: :: <>:: Cart::<": "",
}
SOURCE = Path(__file__).with_name("shop.rs").read_text().splitlines()

host = Host()
target = host.open(sys.argv[1])


def own(addresses):
    """The comments on their lines, for those in shop.rs."""
    entries = [each.GetLineEntry() for each in addresses]
    return sorted(SOURCE[each.line - 1].rpartition("// ")[2] for each in entries
                  if each.file.basename == "shop.rs")


def locations(name):
    return [each.GetAddress() for each in target.BreakpointCreateByName(name)]


for names, meaning in MEANINGS.items():
    for name in (each.replace("~", " ") for each in names.split()):
        assert own(locations(name)) == meaning.split(), (name, own(locations(name)))

assert "new" in own(locations("new"))
assert {"debug", "display"} & set(own(locations("Display::fmt"))) == {"display"}
assert locations("Vec::push") and locations("Vec::push") == locations("std::vec::Vec::push")

for name, count in [("Stack::put", 1), ("Cart::new", 1), ("store::quick", 2), ("Shape::fmt", 2)]:
    output = host.run(f"image lookup -n {name}")
    assert output.startswith(f"{count} match") and len(re.findall("Address: ", output)) == count, (
        name, output)
    assert target.FindFunctions(name).GetSize() == count, name


def completions(text):
    found = lldb.SBStringList()
    host.debugger.GetCommandInterpreter().HandleCompletion(text, len(text), 0, -1, found)
    return list(found)[1:]


assert completions("b Cart::") == ["Cart::add", "Cart::drop", "Cart::new", "Cart::total"]
assert completions("b Shape::f") == ["Shape::fmt"]
assert completions("breakpoint set -n Stac") == ["Stack::put"]
assert "store::weigh" in completions("b store::w")
assert "Vec::push" in completions("b Vec::pu")
# A regex that looks like Tab's is left alone.
assert not target.BreakpointCreateByRegex("^Cart::n").GetNumLocations()
assert host.answered(sys.argv[1])["source"] == sys.argv[2], host.modules()

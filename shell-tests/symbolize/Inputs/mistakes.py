"""The mistakes of llvm-symbolizer. A reply may differ from its only by mending one of these."""

import functools
import json
import re
from pathlib import Path


@functools.cache
def lines_of(file):
    for folder in Path.cwd(), Path(__file__).parent:
        for path in folder / file, folder / Path(file).name:
            if path.is_file():
                return path.read_text().splitlines()
    return []


def declares(file, line, name):
    """Whether the source has that name on that line."""
    return 0 < line <= len(lines_of(file)) and name in re.findall(r"\w+", lines_of(file)[line - 1])


def mends_data(ours, theirs):
    """It gives no declaration, or another variable's."""
    def is_true(reply):
        name, _, place = reply.splitlines()
        file, line = place.rsplit(":", 1)
        if line == "?" or not 0 < int(line) <= len(lines_of(file)):
            return False
        words = re.findall(r"[A-Za-z]\w*", name.split(".lto_priv")[0])
        # A literal has no symbol, and nor has anything in a stripped program.
        return name == "??" or name.startswith(".L") or declares(file, int(line), words[-1])
    return ours.splitlines()[:2] == theirs.splitlines()[:2] and not is_true(theirs) and (
        is_true(ours) or ours.endswith((":?", ":0")))


def mends_local(ours, theirs):
    """It leaves fields out, or looks the file up in another unit."""
    differing = {key for key in ours | theirs if theirs.get(key) not in (ours.get(key), "", None)}
    if not theirs["DeclLine"]:
        differing.discard("DeclLine")
    if declares(ours["DeclFile"], ours["DeclLine"], ours["Name"]):
        differing.discard("DeclFile")
    return not differing


def mends_frame(ours, theirs, is_split):
    """It reads no split file, and counts what is in a lambda as its function's own."""
    ours, theirs = (json.loads(reply)["Frame"] for reply in (ours, theirs))
    if is_split and not theirs:
        return True
    # The lambda in `work` of program.cpp has a `sum` of its own, which is declared on no line.
    theirs = [local for local in theirs if local["FunctionName"] != "work" or (
        local["Name"] not in ("", "__closure", "more")
        and (local["Name"], local["DeclLine"]) != ("sum", 0))]
    return len(ours) == len(theirs) and all(map(mends_local, ours, theirs))


def with_start_files(theirs, ours):
    """Fills in the files that it loses as `DW_FORM_implicit_const`."""
    field = r'(Function start filename: |"StartFileName": ?")([^"\n]*)'
    found = iter(re.findall(field, ours))

    def fill(match):
        own = next(found, ("", ""))[1]
        return match[1] + (match[2] or own)
    return re.sub(field, fill, theirs)

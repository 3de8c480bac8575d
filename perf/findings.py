"""What a session found, so that a run which is fast because it finds less is a regression."""

import re
from collections import Counter
from pathlib import Path

from debugger import Sample
from inventory import Inventory
from session import Session, labels

# Counts, by a phrase that says what was counted.
Findings = dict[str, int]

NEW_BREAKPOINT = re.compile(r"^Breakpoint (\d+): (?:no locations|(\d+) locations|(\w))", re.M)
NO_ANSWER = re.compile(r"^(no type was found matching|\[''\]$)", re.M)


def dwarf_of(module: str) -> str:
    return f"DWARF of {module}"


def rows_of(module: str) -> str:
    return f"index rows of {module}"


def of_modules(sample: Sample) -> Findings:
    rows: Counter[str] = Counter()
    for module in sample.modules:
        rows[Path(module["path"]).name] += module["rows"]
    # These have an accelerator table, and so no rows.
    covered = {Path(each["path"]).name for each in sample.modules if each["source"] == "stock"}
    found: Findings = Counter()
    for module in sample.statistics["modules"]:
        name = Path(module["path"]).name
        found[dwarf_of(name)] |= module["debugInfoByteSize"] > 0
        if name not in covered:
            found[rows_of(name)] = rows[name]
    return found


def of_steps(sample: Sample, session: Session) -> Findings:
    # A breakpoint may find its locations in a later step, or be deleted before the end.
    at_end = {str(point["id"]): point for target in sample.statistics.get("targets", [])
              for point in target["breakpoints"]}
    found = {}
    for label, output in zip(labels(session), sample.outputs):
        found[f"answer to '{label}'"] = int(not NO_ANSWER.search(output))
        if made := NEW_BREAKPOINT.search(output):
            point = at_end.get(made[1], {"numLocations": 0, "hitCount": 0})
            found[f"locations of '{label}'"] = max(int(made[2] or bool(made[3])),
                                                   point["numLocations"])
            found[f"stop at '{label}'"] = int(point["hitCount"] > 0)
    return found


def take(samples: list[Sample], session: Session) -> Findings:
    """The least that any of the runs found."""
    found: Findings = {}
    for sample in samples:
        for what, count in (of_modules(sample) | of_steps(sample, session)).items():
            found[what] = min(count, found.get(what, count))
    return found


def lost(now: Findings, then: Findings, inventory_now: Inventory,
         inventory_then: Inventory) -> list[str]:
    """What is gone, or down to less than half. A module that has shrunk may have fewer rows."""
    rows, symbols = (inventory_then.modules.get(measure, {}) for measure in ("rows", "symbols"))
    shrunk = {rows_of(name) for name, count in inventory_now.modules.get("symbols", {}).items()
              if 4 * count < 3 * symbols.get(name, 0)}
    # A baseline without findings still has the rows.
    then = {rows_of(name): count for name, count in rows.items()} | then
    return [f"lost the {what}" if not now[what]
            else f"{what}: {now[what]:,}, where the baseline has {count:,}"
            for what, count in then.items()
            if what in now and 2 * now[what] < count and not (now[what] and what in shrunk)]

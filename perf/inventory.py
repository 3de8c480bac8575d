"""What a program consists of, so that a regression can name what grew."""

import json
import subprocess
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from debugger import Sample
from session import BenchError
from text import printable

MOST_NAMED = 10


@dataclass
class Inventory:
    """Counts by measure and name. Modules go by file name, which is the same on any machine."""
    modules: dict[str, dict[str, int]] = field(default_factory=dict)
    units: dict[str, dict[str, int]] = field(default_factory=dict)


def take(sample: Sample, tool: Path) -> Inventory:
    modules: dict[str, Counter[str]] = {"rows": Counter(), "symbols": Counter()}
    units: dict[str, Counter[str]] = {"rows": Counter(), "bytes": Counter()}
    for table in sample.symbol_tables:
        modules["symbols"][Path(table["path"]).name] += table["count"]
    for module in sample.modules:
        name = Path(module["path"]).name
        modules["rows"][name] += module["rows"]
        # A plugin that was copied alone has no tool beside it.
        if not module["rows"] or not Path(module["debug_file"]).is_file() or not tool.exists():
            continue
        listed = subprocess.run([tool, "dump", "--units", module["debug_file"]],
                                capture_output=True, check=False)
        if listed.returncode:
            raise BenchError(listed.stderr.decode(errors="replace").strip())
        for unit in map(json.loads, listed.stdout.splitlines()):
            for measure, counts in units.items():
                counts[f"{unit['name'] or '(without a name)'} in {name}"] += unit[measure]
    return Inventory(*({measure: dict(counts) for measure, counts in each.items()}
                       for each in (modules, units)))


def grown(kind: str, now: dict[str, dict[str, int]], then: dict[str, dict[str, int]]) -> list[str]:
    gains: dict[str, dict[str, int]] = {}
    for measure, counts in now.items():
        for name, count in counts.items():
            if (gain := count - then.get(measure, {}).get(name, 0)) > 0:
                gains.setdefault(name, {})[measure] = gain
    lines = []
    for name in sorted(gains, key=lambda name: -sum(gains[name].values()))[:MOST_NAMED]:
        is_new = not any(name in counts for counts in then.values())
        amounts = ", ".join(f"+{gain:,} {measure}" for measure, gain in gains[name].items())
        lines.append(f"{'new ' * is_new}{kind} {printable(name)}: {amounts}")
    return lines


def growth(now: Inventory, then: Inventory) -> list[str]:
    """The modules and the units that grew the most."""
    return grown("module", now.modules, then.modules) + grown("unit", now.units, then.units)

"""Writes a run of figures.py into the README, the performance page and the chart."""

import re
from pathlib import Path
from statistics import median
from typing import Any

import report
from debugger import PEAK, WHOLE
from session import BenchError

Record = dict[str, Any]

MODES = {"stock": "stock LLDB", "lldb-cache": "LLDB's own cache", "cold": "fastindex, cold",
         "warm": "fastindex, warm"}


def markdown(header: list[str], rows: list[list[str]]) -> str:
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |"
                     for row in [header, ["---"] * len(header), *rows])


def headline_table(headline: list[Record], metric: str) -> str:
    def cell(figures: report.Figures, mode: str) -> str:
        value, stock = (median(figures[each][metric]) for each in (mode, "stock"))
        text = report.figure(value, metric)
        return f"{text} ({stock / value:.1f}x)" if mode in ("cold", "warm") else text

    return markdown(["program", *MODES.values()],
                    [[f"{row['label']} ({row['bytes'] / 1e6:,.0f} MB)",
                      *(cell(row["figures"], mode) for mode in MODES)] for row in headline])


def is_command(row: Record) -> bool:
    return bool(row["what"].startswith("  "))


def row_cells(row: Record) -> list[str]:
    what = f"`{row['what'].strip()}`" if is_command(row) else row["what"]
    verdict = "met" if row["met"] else "**missed**"
    return [what, row["figures"], row["result"], row["target"] and f"{row['target']}: {verdict}"]


def group_rows(group: Record) -> list[list[str]]:
    """The figures that have a target, if any has, and the single commands that missed theirs."""
    has_targets = any(row["target"] and not is_command(row) for row in group["rows"])
    shown = [row for row in group["rows"]
             if (not row["met"] if is_command(row) else row["target"] or not has_targets)]
    failure = "**could not be measured to its end**" if group["error"] else ""
    return [[f"**{group['title']}** (`{group['name']}`)", failure, "", ""], *map(row_cells, shown)]


def targets_table(results: Record) -> str:
    groups = results["groups"]
    table = markdown(["figure", "measured", "result", "target"],
                     [row for group in groups for row in group_rows(group)])
    met = sum(bool(is_command(row) and row["target"] and row["met"])
              for group in groups for row in group["rows"])
    left_out = ", ".join(f"`{name}`" for name in results["left_out"])
    return (f"{table}\n\n{met} more timings of single commands met their targets.\n"
            f"These groups were not run: {left_out}.")


def setting(results: Record) -> str:
    verdicts = [row["met"] for group in results["groups"] for row in group["rows"]
                if row["target"]]
    return (f"Measured with {results['fastindex']} in LLDB {results['lldb']}, on {results['cpus']} "
            f"CPUs ({results['processor']}), with `--rounds {results['rounds']}`.\n"
            f"Targets missed in this run: {verdicts.count(False)} of {len(verdicts)}.")


def fill(page: Path, blocks: dict[str, str]) -> None:
    text = page.read_text(encoding="utf-8")
    for name, block in blocks.items():
        found = re.search(rf"<!-- figures:{name} -->\n(.*?)<!-- /figures -->", text, re.DOTALL)
        if not found:
            raise BenchError(f"{page} has no block marked 'figures:{name}'")
        text = f"{text[:found.start(1)]}{block}\n{text[found.end(1):]}"
    page.write_text(text, encoding="utf-8")


def write(results: Record, checkout: Path) -> None:
    headline = results["headline"]
    fill(checkout / "README.md",
         {"headline": f"{headline_table(headline, WHOLE)}\n\n{setting(results)}"})
    fill(checkout / "docs/performance.md",
         {"setting": setting(results), "memory": headline_table(headline, PEAK),
          "groups": targets_table(results)})
    panels = [report.panel(row["label"], WHOLE, row["figures"], MODES) for row in headline]
    (checkout / "docs/startup.svg").write_text(
        report.grid(panels, across=2, bars=len(MODES)), encoding="utf-8")

"""Shows the results of a run as a table and as a chart."""

import math
import statistics
from html import escape

from debugger import COUNTS, CPU, IN_BYTES, INDEX, PEAK, WHOLE
from text import printable

# Values by round, for each mode and metric.
Figures = dict[str, dict[str, list[float]]]
# Figures by program.
Results = dict[str, Figures]

COLOURS = {"stock": "#767676", "lldb-cache": "#b5b5b5", "gdb": "#e69f00", "warm": "#56b4e9"}


def amount(value: float, in_bytes: bool = False) -> str:
    if in_bytes:
        return f"{value / 2**20:.1f} MiB"
    if abs(value) < 1e-4:
        return f"{value * 1e6:.1f} us"
    return f"{value * 1e3:.1f} ms" if abs(value) < 1 else f"{value:.2f} s"


def figure(value: float, metric: str) -> str:
    return f"{value:,.0f}" if metric in COUNTS else amount(value, metric in IN_BYTES)


def summary(values: list[float], in_bytes: bool = False) -> str:
    """The median, and half of the range as a share of it."""
    median = statistics.median(values)
    if len(values) == 1 or not median:
        return amount(median, in_bytes)
    return f"{amount(median, in_bytes)} ±{(max(values) - min(values)) / 2 / median:.0%}"


def columns(rows: list[list[str]]) -> str:
    rows = [list(map(printable, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def table(program: str, figures: Figures) -> str:
    def cell(mode: str, metric: str) -> str:
        if not (values := figures[mode].get(metric)):
            return "-"
        if metric in COUNTS:
            return figure(statistics.median(values), metric)
        text = summary(values, metric in IN_BYTES)
        stock = figures.get("stock", {}).get(metric)
        if mode == "stock" or not stock or not statistics.median(values):
            return text
        return f"{text} ({statistics.median(stock) / statistics.median(values):.1f}x)"

    metrics = dict.fromkeys(metric for by_metric in figures.values() for metric in by_metric)
    return columns([[program, *figures]] +
                   [[metric[:48], *(cell(mode, metric) for mode in figures)]
                    for metric in metrics])


def panel(title: str, metric: str, figures: Figures, labels: dict[str, str]) -> str:
    """A bar for each mode's median, with a line over its range. `labels` renames modes."""
    bars = {mode: by_metric[metric] for mode, by_metric in figures.items() if metric in by_metric}
    scale = 130 / (max((max(values) for values in bars.values()), default=0) or 1)
    shapes = [f'<text font-weight="bold">{escape(printable(title))}</text>']
    for row, (mode, values) in enumerate(bars.items()):
        median = statistics.median(values)
        shapes.append(
            f'<g transform="translate(105 {8 + 18 * row})">'
            f'<text x="-6" y="11" text-anchor="end">{escape(labels.get(mode, mode))}</text>'
            f'<rect width="{median * scale:.1f}" height="14" '
            f'fill="{COLOURS.get(mode, "#0072b2")}"/>'
            f'<path d="M{min(values) * scale:.1f} 7H{max(values) * scale:.1f}" stroke="black"/>'
            f'<text x="{max(values) * scale + 4:.1f}" y="11">'
            f'{amount(median, metric in IN_BYTES)}</text></g>')
    return "\n".join(shapes)


def grid(panels: list[str], across: int, bars: int) -> str:
    width, height, down = 310, 36 + 18 * bars, math.ceil(len(panels) / across)
    placed = "".join(
        f'<g transform="translate({10 + width * (n % across)} {20 + height * (n // across)})">'
        f'{each}</g>\n' for n, each in enumerate(panels))
    return (f'<svg xmlns="http://www.w3.org/2000/svg" font-family="sans-serif" font-size="11" '
            f'viewBox="0 0 {width * across + 10} {height * down + 5}">\n'
            f'<rect width="100%" height="100%" fill="white"/>\n{placed}</svg>\n')


def chart(results: Results) -> str:
    metrics = (INDEX, WHOLE, CPU, PEAK)
    return grid([panel(f"{program}: {metric}", metric, figures, {})
                 for program, figures in results.items() for metric in metrics],
                len(metrics), max(map(len, results.values())))

"""Prints measurements beside their targets, and remembers the misses."""

from dataclasses import dataclass, field
from statistics import median

from compare import Series
from debugger import IN_BYTES
from report import summary


@dataclass
class Scoreboard:
    missed: list[str] = field(default_factory=list)

    def show(self, what: str, figures: str, result: str = "", target: str = "",
             met: bool = True) -> None:
        verdict = f"target {target}: {'met' if met else 'MISSED'}" if target else ""
        line = f"  {what:<46} {figures:<54} {result:>9}  {verdict}".rstrip()
        print(line, flush=True)
        if not met:
            self.missed.append(line)

    def ratio(self, what: str, peer: str, theirs: list[float], ours: list[float],
              at_least: float | None = None, in_bytes: bool = False) -> None:
        """How many times as large the peer's median is."""
        ratio = median(theirs) / max(median(ours), 1e-9)
        self.show(what, f"{summary(ours, in_bytes)}; {peer} {summary(theirs, in_bytes)}",
                  f"{ratio:.2f}x", f"{at_least:g}x" if at_least else "", ratio >= (at_least or 0))

    def gain(self, what: str, runs: dict[str, Series], mode: str, metric: str,
             at_least: float | None = None, peer: str = "stock") -> None:
        self.ratio(what, peer, runs[peer].values(metric), runs[mode].values(metric), at_least,
                   metric in IN_BYTES)

    def overhead(self, what: str, runs: dict[str, Series], mode: str, metric: str, peer: str,
                 at_most: float | None = None, or_seconds: float = 0,
                 plus_seconds: float = 0) -> None:
        ours, theirs = runs[mode].median(metric), runs[peer].median(metric)
        target = "" if at_most is None else f"+{at_most:.0%}"
        if or_seconds:
            target += f" or +{or_seconds * 1e3:.0f} ms"
        if plus_seconds:
            target += f" and +{plus_seconds * 1e3:.0f} ms"
        ranges = [summary(runs[each].values(metric), metric in IN_BYTES) for each in (mode, peer)]
        self.show(what, f"{ranges[0]}; {peer} {ranges[1]}", f"{ours / theirs - 1:+.1%}", target,
                  at_most is None
                  or ours - theirs <= max(theirs * at_most + plus_seconds, or_seconds))

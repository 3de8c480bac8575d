"""The group of targets.py for breakpoints on a line."""

from compare import COLD, STOCK, WARM
from debug_targets import DebugTargets
from session import Step, labels

# As an editor sets them: at once, and before the program runs.
DEBUG_LINES = ["vector.hpp:60", "unique_ptr.hpp:40", "stl_vector.h:1124"]
OPTIMISED_LINES = {"libjvm": ["oop.inline.hpp:90", "growableArray.hpp:145", "handles.hpp:77"],
                   "ceph-osd": ["buffer.h:1100", "stl_vector.h:1124", "basic_string.h:234"]}


class LineTargets(DebugTargets):
    def lines(self) -> None:
        """Three breakpoints on lines of headers, and then a list of their locations"""
        programs = {self.debug_program: DEBUG_LINES,
                    **{name: OPTIMISED_LINES[name] for name in self.programs
                       if name in OPTIMISED_LINES}}
        for name, lines in programs.items():
            script = [Step(each) for each in ("target create -d {program}",
                                              *(f"b {line}" for line in lines), "breakpoint list")]
            _, *breakpoints, listing = labels(script)
            runs = self.run(name, STOCK, COLD, WARM, script=script, rounds=0.6)
            for mode, target in ("cold", 4), ("warm", 10):
                for what, steps, bar in (("", breakpoints, target),
                                         (", with the list", [*breakpoints, listing], 1)):
                    stock, ours = ([sum(times) for times in zip(*map(runs[each].values, steps))]
                                   for each in ("stock", mode))
                    self.board.ratio(f"{name}: {mode}{what}", "stock", stock, ours, bar)
                for label in breakpoints:
                    self.board.gain(f"  {label[:44]}", runs, mode, label)

"""The groups of targets.py for what follows the prompt, and for a warm launch."""

import shutil
import tempfile
from pathlib import Path

import session
from compare import COLD, STOCK, WARM, Mode, Series
from corpus import find_program
from debug_targets import DebugTargets
from debugger import PEAK, START, WHOLE
from report import summary
from session import Session, Step, labels

TAB_AFTER_NAMESPACE = "tab b duckdb::"
EMPTY = Mode("empty", session=[Step("target create -d /bin/true")])


class SessionTargets(DebugTargets):
    def never_slower(self, runs: dict[str, Series], script: Session, mode: str) -> None:
        for label in labels(script):
            self.board.overhead(f"  {label[:44]}", runs, mode, label, "stock", 0.1,
                                plus_seconds=0.025)

    def waits(self) -> None:
        """The commands after the prompt on DuckDB, typed back to back"""
        script = session.load("duckdb-waits")
        tab = labels(script)[script.index(Step(TAB_AFTER_NAMESPACE))]
        runs = self.run(self.debug_program, STOCK, COLD, WARM, script=script, rounds=0.6)
        for mode, target in ("cold", 4), ("warm", 6):
            self.board.gain(f"whole, {mode}", runs, mode, WHOLE, target)
            self.never_slower(runs, script, mode)
            self.board.gain(f"Tab after a namespace, {mode}", runs, mode, tab, 5)
            self.board.gain(f"peak memory, {mode}", runs, mode, PEAK, 2)

    def warm_launch(self) -> None:
        """A warm launch to the first breakpoint set, in launches of an empty LLDB"""
        targets = {self.debug_program: 2, **dict.fromkeys(self.programs, 2),
                   **{f"{name}.zlib": 3 for name in self.programs}}
        for name, target in targets.items():
            empty, warm = self.run(name, EMPTY, WARM, rounds=2).values()
            times = warm.median(WHOLE) / empty.median(START)
            self.board.show(name, f"{summary(warm.values(WHOLE), False)}; empty "
                            f"{summary(empty.values(START), False)}", f"{times:.2f}x",
                            f"at most {target}x", times <= target)

    def core(self) -> None:
        """All backtraces in a core file of a JVM whose DWARF is compressed"""
        with tempfile.TemporaryDirectory() as scratch:
            jre, core = Path(scratch, "jre"), session.quoted(Path(scratch, "core"))
            shutil.copytree(find_program("libjvm").parent / "jre", jre, symlinks=True,
                            ignore=shutil.ignore_patterns("libjvm.so"))
            shutil.copy(find_program("libjvm.zlib"), jre / "lib/server/libjvm.so")
            java = str(jre / "bin/java")
            self.run(java, STOCK, rounds=0, script=session.parse(
                "b before_exit\nprocess handle SIGSEGV -s false -p true -n false\n"
                "run -Xint -Xmx16m -XX:-UsePerfData -version\n"
                f"process save-core --plugin-name=minidump -s stack {core}\nprocess kill"))
            script = session.parse(f"target create {{program}} -c {core}\nbt all")
            runs = self.run(java, STOCK, COLD, WARM, script=script, rounds=0.6)
        for mode in "cold", "warm":
            self.board.gain(f"whole, {mode}", runs, mode, WHOLE)
            self.never_slower(runs, script, mode)

"""Builds the command line of Polars with Cargo's dev profile, as its developers would debug it."""

import shutil
from pathlib import Path

from generate import run
from session import BenchError

CRATE = "polars-cli@0.9.0"
# What Cargo uses for the crates of a checkout. Those from a registry get 16 by default.
CODEGEN_UNITS = 256


def build(corpus: Path) -> None:
    """Writes `polars`. Goes on from the crates that an interrupted run has compiled."""
    if not shutil.which("cargo"):
        raise BenchError("Polars is built by cargo: install it and put it on the PATH")
    folder = corpus / "polars.d"
    run(corpus, "cargo", "install", CRATE, "--locked", "--debug", "--no-track", "--force",
        "--config", f"profile.dev.codegen-units={CODEGEN_UNITS}",
        "--root", str(folder), "--target-dir", str(folder / "target"))
    (folder / "bin/polars").rename(corpus / "polars")
    shutil.rmtree(folder)

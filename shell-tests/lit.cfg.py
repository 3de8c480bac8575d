# flake8: noqa: F821
import os
import re
import subprocess

import lit.formats

config.name = "fastindex"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".test"]
config.excludes = ["Inputs", "helpers", *([] if config.sysroot else ["arm64"])]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.build_dir, "shell-tests")

helpers = os.path.join(config.test_source_root, "helpers")
plugin = os.path.join(config.build_dir, "lib", "libfastindex.so")
banner = subprocess.check_output([config.lldb, "--version"], text=True)
major = re.search(r"version (\d+)", banner).group(1)
config.available_features.add(f"lldb-{major}")
config.available_features.update(f"since-lldb-{older}" for older in range(18, int(major) + 1))
if os.path.exists(os.path.join(os.path.dirname(os.path.realpath(config.lldb)), "lldb-dap")):
    config.available_features.add("lldb-dap")

# conda-forge's LLDB 18 takes the library of the first Python on the path that has its version.
own_python = [os.path.dirname(config.lldb)] if major == "18" else []

config.environment.update(
    PATH=os.pathsep.join([os.path.join(config.build_dir, "emulated" if config.sysroot else "bin"),
                          helpers, config.llvm_bin, *own_python, "/usr/bin", "/bin"]),
    # Nothing of the user's is read or written, and no debuginfod server is asked.
    HOME=os.path.join(config.test_exec_root, "home"),
    DEBUGINFOD_URLS="",
    PYTHONDONTWRITEBYTECODE="1",
    TEST_LLDB=config.lldb,
    TEST_LLDB_MAJOR=major,
    TEST_PLUGIN=plugin,
)

config.substitutions += [
    ("%stock", f"{config.lldb} --no-lldbinit -b"),
    ("%fast", f"{config.lldb} --no-lldbinit -b -O 'plugin load {plugin}'"),
    ("%plugin", plugin),
    ("%build", config.build_dir),
    ("%major", major),
    ("%sysroot", config.sysroot),
    ("%zoo", os.path.join(config.test_source_root, "Inputs", "zoo")),
    ("%fresh", "rm -rf %t && mkdir -p %t && cd %t"),
]

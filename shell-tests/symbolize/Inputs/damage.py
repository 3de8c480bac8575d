"""usage: damage.py ROUNDS PROGRAM [FILE]

Changes random bytes in one section of FILE at a time, and fails if the symbolizer then crashes,
hangs or leaves out a reply for PROGRAM.
"""

import random
import re
import subprocess
import sys
from pathlib import Path

rounds, program, victim = int(sys.argv[1]), sys.argv[2], Path(sys.argv[-1])
whole = victim.read_bytes()
headers = subprocess.check_output(["llvm-readelf", "-SW", victim], text=True)
sections = re.findall(r" (\.(?:debug|gnu_debug|symtab|rela.debug)\S*) +\w+ +\w+ (\w+) (\w+)",
                      headers)
sections.append(("section headers", *re.findall(r"at offset 0x(\w+)", headers), "600"))
symbols = re.findall(r"^(\w+) ", subprocess.check_output(["llvm-nm", program], text=True), re.M)
asked = [f"{command} {program} {int(symbol, 16) + offset}\n" for symbol in symbols
         for command in ("CODE", "DATA", "FRAME") for offset in (0, 20, 50)]

warnings = 0
for seed in range(rounds):
    chance = random.Random(seed)
    name, start, size = sections[seed % len(sections)]
    damaged = bytearray(whole)
    for _ in range(chance.choice([1, 3, 20])):
        place = min(int(start, 16) + chance.randrange(int(size, 16)), len(whole) - 1)
        damaged[place] = chance.choice([0, 1, 0x7f, 0x80, 0xff, chance.randrange(256)])
    victim.write_bytes(damaged)
    done = subprocess.run(["fastindex", "symbolize", "--output-style=JSON", "--skip-line-zero"],
                          input="".join(asked).encode(), capture_output=True, timeout=60)
    assert done.returncode == 0, (name, seed, done.returncode, done.stderr[-3000:])
    assert done.stdout.count(b"\n") == len(asked), (name, seed)
    warnings += b"warning: " in done.stderr
victim.write_bytes(whole)
assert warnings, "no damage was noticed"

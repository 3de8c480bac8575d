"""Prints requests as people and broken programs type them. The argument is main's address."""

import sys

main = int(sys.argv[1], 16)
lines = [
    "", " ", "\r", "junk", ",", f"a {main:#x}\r", f"a 0X{main:X}", f"a {main}", f"a 0{main:o}",
    f"a {main:x}", f"a +{main:#x}", f"  a   {main:#x}  extra", f"a\t{main:#x}", f"a {main:#x}\0b",
    f'"a" {main:#x}', f"'with space' {main:#x}", f'"a {main:#x}', f"a:x86_64 {main:#x}",
    f"b {main:#x}", f"FILE:a {main:#x}", f"FILE: 'a' {main:#x}", "FILE:", "BUILDID:", 'FILE:"a 1',
    "FILE:FILE:a 1", "BUILDID:abcd 1", "BUILDID:abcd 1", "BUILDID:abc 1", "BUILDID:xyz 1",
    "BUILDID:abcd", "CODE", "CODE ", "DATA a", f"code a {main:#x}", f"CODE a {main:#x}",
    "missing 1", "missing 1", "DATA missing 1", "FRAME missing 1", "missing main", "DATA gone 1",
    ". 1", "text 1", "a 0x", "a 12z", "a -1", "a 0xffffffffffffffff", "a 0x10000000000000000",
    "a main", "a main+4", "a main+x", "a +", "a ,", "a 0", "x" * 1022, "a " + "1" * 1000,
    f"{main:#x}", f"{main:X}", f"+{main:x}", f"0X{main:X}\r", "main", "0x", f"FRAME {main:#x}"]
sys.stdout.write("\n".join(lines) + f"\na {main:#x}")

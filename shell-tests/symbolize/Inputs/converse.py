"""Talks to addr2line as perf does: an address and a comma, then reads up to the comma's reply.

The pipe stays open, so a reply that waits for more input makes this time out.
"""

import signal
import subprocess
import sys

signal.alarm(60)
tool, program, *addresses = sys.argv[1:]
with subprocess.Popen([tool, "-e", program, "-i", "-f"], stdin=subprocess.PIPE,
                      stdout=subprocess.PIPE, bufsize=0) as child:
    # Each write also holds the start of the next request.
    child.stdin.write(b"0")
    for address in addresses:
        child.stdin.write(f"{int(address, 16):015x}\n,\n0".encode())
        while (frame := (child.stdout.readline(), child.stdout.readline())) != (b"??\n", b"??:0\n"):
            assert frame[1], "the symbolizer has gone"
            print(b" ".join(frame).decode().replace("\n", ""))
        print("end of reply")
    child.communicate()
sys.exit(child.returncode)

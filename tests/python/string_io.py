import io
import string
import sys
import time
from contextlib import redirect_stderr, redirect_stdout

from showing import show_each


def captured():
    with redirect_stdout(io.StringIO()) as outer, redirect_stderr(sys.stdout):
        print("outer")
        with redirect_stdout(io.StringIO()) as inner:
            sys.stdout.write("inner")
        print("error", file=sys.stderr)
    return outer.getvalue(), inner.getvalue(), sys.stdout is sys.__stdout__


LINES = r"""
s = io.StringIO("é1\nb2\r\nc"); s.read(1), s.readline(), s.tell(), list(s), s.read(), s.seek(0), s.readlines()
s.seek(1); s.write("XY"), s.getvalue(), s.truncate(), s.seek(5), s.write("z"), s.getvalue(), s.seek(0, 2)
s = io.StringIO(); s.writelines(["a", "b"]); print(1, 2, file=s); s.getvalue(), s.closed
io.StringIO("a\r\nb\r", newline=None).read(), io.StringIO("a\r\nb\rc", newline="").readlines()
captured()
sys.stdin = io.StringIO("one\ntwo\n"); input(), sys.stdin.read()
input()
s.write(1)
s.seek(-1)
s.seek(1, 1)
s.close(); s.getvalue()
io.StringIO(1)
sys.stdout.write(1)
sys.getrecursionlimit(), sys.maxsize > 2 ** 31, len(sys.argv)
sys.setrecursionlimit(0)
start = time.time(); tick = time.perf_counter(); time.sleep(0.05); time.time() - start >= 0.04, time.perf_counter() - tick >= 0.04
time.sleep(-1)
time.sleep("1")
string.printable, string.hexdigits, string.octdigits, string.ascii_letters, string.capwords(" a  bC"), string.capwords("a-b", "-")
"""
show_each(LINES, io=io, string=string, sys=sys, time=time, captured=captured)

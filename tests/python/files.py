from showing import show_each

LINES = r"""
f = open("scratch.txt", "w"); f.write("é1\nb2\n"), open("scratch.txt").read(), f.close(), open("scratch.txt").read(), f.closed
open("scratch.txt", "a").writelines(["c3\r\n", "d"]); open("./scratch.txt").readlines(), open("scratch.txt", "rb").read()
f = open("scratch.txt", encoding="utf-8"); f.read(2), f.readline(), f.tell(), next(f), list(f), f.seek(0), f.readline(1), f
f.name, f.mode, f.readable(), f.writable(), open("scratch.txt", newline="").read(), open("scratch.txt", "rb")
f.write("a")
f.seek(1, 1)
next(f), f.tell()
f.close(); f.read()
list(f)
f = open("scratch.txt", "r+"); f.write("ABC"), f.readline(), f.write("!"), f.seek(0), f.read(), f.truncate(2), f.close()
f = open("scratch.txt", "w+"); print("x", file=f); f.read(), f.seek(0), f.read()
f.write(5)
f = open("scratch.txt", "wb"); f.write(b"a\xff\n"), f.close(), open("scratch.txt", encoding="latin-1").read()
open("scratch.txt").readline()
open("scratch.txt", "ab").write("a")
open("scratch.txt", "a").read()
open("scratch.txt", "x")
open("absent.txt")
open("absent/new.txt", "w")
open(".")
open("scratch.txt", "rw")
open("scratch.txt", "read")
open("scratch.txt", "rb", encoding="utf-8")
open(None)
open()
"""
show_each(LINES)

"""An open file keeps what it has read ahead, and sees later changes only past that."""


def put(text, mode="w"):
    with open("scores.txt", mode) as file:
        file.write(text)


put("1\n2\n3\n")
for line in open("scores.txt"):
    print(line.strip())
    put("x\n")

put("name\nada\nben\n")
source = open("scores.txt")
source.readline()
with open("scores.txt", "w") as copy:
    copy.writelines(source)
print(repr(open("scores.txt").read()))

source = open("scores.txt")
put("")
print(repr(source.read()))

put("a\n")
source = open("scores.txt")
print(repr(source.readline()), repr(source.readline()))
put("b\n", "a")
print(repr(source.readline()), source.tell())

for ending in "\n", "\r\n", "é\n":
    put("".join(f"{number}{ending}" for number in range(6000)))
    with open("scores.txt") as source:
        print(len(source.read(8191)), repr(source.readline()), sum(map(len, source)))
    with open("scores.txt", "rb") as source:
        print(len(source.read(8191)), source.readline(), sum(map(len, source)))

with open("scores.txt") as source:
    print(next(source), len(source.readlines()), source.tell())

put("a" * 20000)
with open("scores.txt", "r+") as both:
    print(len(both.read(8191) + both.read(1)), both.write("X"))
print(open("scores.txt").read().index("X"))
with open("scores.txt", "rb+") as both:
    print(both.read(2), both.truncate(4), both.read())

put("123456789\n" * 2000)
source = open("scores.txt")
source.readline()
put("")
print(len(source.read()))

"""Plain patterns have a matcher of their own for ASCII text. A letter past `endpos` sends the same search the other way."""
import random
import re

ATOMS = ["a", "b", "c", ".", "[ab]", "[^a]", r"\w", r"\s", r"\d", r"\n", "B"]
ANCHORS = ["^", "$", r"\b", r"\B", r"\A", r"\Z"]
COUNTS = ["", "", "", "*", "+", "?", "*?", "+?", "??", "{2}", "{1,2}", "{0,2}?", "*+"]


def piece(depth):
    kind = random.random()
    if kind < 0.12:
        return random.choice(ANCHORS)
    if kind < 0.2 and depth < 2:
        return random.choice(["(?=" + sequence(depth + 1), "(?!" + sequence(depth + 1), "(?<=a", "(?<![ab]."]) + ")"
    if kind < 0.7 or depth == 2:
        return random.choice(ATOMS) + random.choice(COUNTS)
    opener, count = random.choice(["(", "(", "(?:"]), random.choice(["", "", "*", "+", "?"])
    start = random.choice(ATOMS) if count else ""
    return opener + "|".join(start + sequence(depth + 1) for _ in range(random.randint(1, 3))) + ")" + count


def sequence(depth):
    return "".join(piece(depth) for _ in range(random.randint(depth == 0, 3)))


def results(pattern, text, start, end):
    found = [pattern.match(text, start, end), pattern.fullmatch(text, start, end), *pattern.finditer(text, start, end)]
    return [match and match.regs for match in found]


random.seed(1)
matches = 0
for _ in range(60):
    source = random.choice(["{}", "{}", r"(.){}\1", r"(a+)?{}\1?"]).format(sequence(0))
    pattern = re.compile(source, random.choice([0, 0, re.I, re.M, re.S]))
    for _ in range(6):
        text = "".join(random.choices("aaabbc1 \n", k=random.randint(0, 8)))
        start = random.randint(0, min(1, len(text)))
        plainly = results(pattern, text, start, len(text))
        matches += sum(end for spans in plainly if spans for _, end in spans)
        if plainly != results(pattern, text + "é", start, len(text)):
            print("differs", pattern, repr(text))
print(matches)

# Each of these is too long or too deep for that matcher.
print(re.search(r"(b+)c", "a" * 20000 + "bbc").span(1), re.match(r"a*", "a" * 20000).end())
print(re.match(r"(?:(a)|(b))+$", "ab" * 200).regs, re.match(r"(a+)+b", "a" * 18), re.match(r".*?b", "a" * 20000 + "b").end())
print([re.findall(source, "aé") for source in (r"\Aa??", r"^(?:|a)")])

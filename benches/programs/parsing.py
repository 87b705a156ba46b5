import json
import re

LINES = [f"2024-{n % 12 + 1:02d}-{n % 28 + 1:02d} user{n % 97} moved {n * 7 % 31} squares, painted #{n * 991:06x}" for n in range(12000)]
ENTRY = re.compile(r"(\d+)-(\d+)-\d+ (\w+) moved (\d+)")


def evaluate(expression):
    stack = []
    for token in expression.split():
        if token.isdigit():
            stack.append(int(token))
        else:
            right, left = stack.pop(), stack.pop()
            stack.append(left + right if token == "+" else left * right % 1009)
    return stack[0]


def is_balanced(text):
    pairs, opened = {")": "(", "]": "["}, []
    for character in text:
        if character in "([":
            opened.append(character)
        elif character in pairs and (not opened or opened.pop() != pairs[character]):
            return False
    return not opened


totals = {}
for line in LINES:
    _, month, user, squares = ENTRY.match(line).groups()
    totals.setdefault(user, {})[month] = int(squares)
    date, _, rest = line.partition(" ")
    assert date.startswith("2024") and rest.replace(",", "").split(" ")[-1].upper().find("#") == 0
text = "\n".join(LINES[:3000])
print(len(json.loads(json.dumps([totals] * 20))), len(re.findall(r"[a-z]+", text)), len(re.sub(r"\s+", "_", text)))
print(evaluate("1 " + "7 + 3 * " * 40000), is_balanced("(a[b](c))" * 30000))

import re
import string
from itertools import groupby

ATBASH = str.maketrans(string.ascii_lowercase, string.ascii_lowercase[::-1])


def look_and_say(s):
    return "".join(f"{len(list(g))}{k}" for k, g in groupby(s))


def encode(text):
    out = ""
    for ch, group in groupby(text):
        n = sum(1 for _ in group)
        out += ch if n == 1 else str(n) + ch
    return out


def decode(text):
    return re.sub(r"(\d+)(\D)", lambda m: m.group(2) * int(m.group(1)), text)


def caesar(text, shift):
    result = ""
    for ch in text:
        if ch.islower():
            result += chr((ord(ch) - 97 + shift) % 26 + 97)
        else:
            result += ch
    return result


seq = "1113122113"
for _ in range(34):
    seq = look_and_say(seq)
message = caesar(seq.replace("1", "a").replace("2", "b").replace("3", " "), 13).translate(ATBASH)
packed = encode(message)
print(len(seq), len(packed), decode(packed) == message, packed[:20])

from collections import Counter
from itertools import cycle
from string import ascii_lowercase

TEXT = ("The keeper of the green lighthouse never sleeps when the weather "
        "seems severe, yet every evening he feeds seven geese. ")


class Cipher:
    def __init__(self, key):
        self.key = key

    def _shift(self, text, direction):
        out = []
        for ch, k in zip(text, cycle(self.key)):
            offset = direction * ascii_lowercase.index(k)
            out.append(chr((ord(ch) - ord("a") + offset) % 26 + ord("a")))
        return "".join(out)

    def encode(self, text):
        return self._shift(text, 1)

    def decode(self, text):
        return self._shift(text, -1)


def crack(secret, length):
    tops = (Counter(secret[i::length]).most_common(1)[0][0] for i in range(length))
    return "".join(ascii_lowercase[(ord(t) - ord("e")) % 26] for t in tops)


plain = "".join(c.lower() for c in TEXT * 500 if c.isalpha())
for key in ["lemon", "python", "cabbage", "fox", "marmalade"]:
    secret = Cipher(key).encode(plain)
    guess = crack(secret, len(key))
    print(guess, Cipher(guess).decode(secret) == plain)

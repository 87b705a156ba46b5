VOWELS = "aeiou"
TEXT = "The quick brown painter jumps over the lazy cone, and Anna refers to a level noon. " * 40


def shifted(text, places):
    result = ""
    for letter in text:
        if letter.isalpha():
            first = ord("A") if letter.isupper() else ord("a")
            result += chr((ord(letter) - first + places) % 26 + first)
        else:
            result += letter
    return result


def report(text):
    words = [word.strip(".,").lower() for word in text.split()]
    by_length = {}
    for word in words:
        by_length.setdefault(len(word), set()).add(word)
    vowels = sum(1 for letter in text if letter in VOWELS)
    palindromes = sorted({word for word in words if word == "".join(reversed(word))})
    return "{:>6} {} {}".format(vowels, " ".join(palindromes), max(by_length))


reports = [report(shifted(TEXT, places)) for places in range(209)]
print(reports[0], reports[-1], len(set(reports)))

ONES = ("zero one two three four five six seven eight nine ten eleven twelve thirteen "
        "fourteen fifteen sixteen seventeen eighteen nineteen").split()
TENS = ["", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]


def to_words(n):
    if n < 20:
        return ONES[n]
    elif n < 100:
        return TENS[n // 10] + ("-" + ONES[n % 10] if n % 10 else "")
    elif n < 1000:
        hundreds, rest = divmod(n, 100)
        words = ONES[hundreds] + " hundred"
        return words + " and " + to_words(rest) if rest else words
    thousands, rest = divmod(n, 1000)
    words = f"{to_words(thousands)} thousand"
    if rest:
        words += (" and " if rest < 100 else " ") + to_words(rest)
    return words


letters = 0
for i in range(1, 120001):
    letters += len(to_words(i).replace(" ", "").replace("-", ""))
print(letters, to_words(98765))

def is_palindrome(number):
    text = str(number)
    return text == text[::-1]


def digit_sum(number):
    return sum(int(digit) for digit in str(number))


def is_pandigital(text):
    return len(text) == 9 and "".join(sorted(text)) == "123456789"


def rotations(number):
    text = str(number)
    return [int(text[at:] + text[:at]) for at in range(len(text))]


both = sum(n for n in range(1, 120000) if is_palindrome(n) and bin(n)[2:] == bin(n)[:1:-1])
harshad = len([n for n in range(1, 40000) if n % digit_sum(n) == 0])
products = {a * b for a in range(1, 50) for b in range(100, 2000) if is_pandigital(f"{a}{b}{a * b}")}
same_digits = [n for n in range(1, 30000) if set(str(n)) == set(str(2 * n))]
print(both, harshad, sum(products), same_digits[:3], max(min(rotations(n)) for n in range(15000)))

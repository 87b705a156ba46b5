def is_palindrome(n: int) -> bool:
    return str(n) == str(n)[::-1]


def reverse_add(n: int) -> int:
    return n + int(str(n)[::-1])


def is_lychrel(n: int, tries: int = 50) -> bool:
    """True if reverse-and-add gives no palindrome within `tries` steps."""
    for _ in range(tries):
        n = reverse_add(n)
        if is_palindrome(n):
            return False
    return True


def main() -> None:
    numbers = [n for n in range(1, 25000) if is_lychrel(n)]
    print(len(numbers), numbers[:5])


if __name__ == "__main__":
    main()

"""Find n whose totient is a permutation of n, with n/phi(n) minimal."""


def totients(limit: int) -> list[int]:
    phi = list(range(limit + 1))
    for i in range(2, limit + 1):
        if phi[i] == i:
            for j in range(i, limit + 1, i):
                phi[j] -= phi[j] // i
    return phi


def solution(limit: int = 250_000) -> tuple[int, int]:
    phi = totients(limit)
    best, best_ratio = 0, float("inf")
    for n in range(2, limit + 1):
        ratio = n / phi[n]
        if ratio < best_ratio and sorted(str(n)) == sorted(str(phi[n])):
            best, best_ratio = n, ratio
    return best, sum(phi[2:])


if __name__ == "__main__":
    print(solution())

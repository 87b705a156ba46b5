def make_matrix(size, seed=2024):
    matrix = []
    for _ in range(size):
        row = []
        for _ in range(size):
            seed = (seed * 1103515245 + 12345) % 2**31
            row.append(seed % 9999 + 1)
        matrix.append(row)
    return matrix


def two_ways(matrix):
    n = len(matrix)
    dp = [row[:] for row in matrix]
    for i in range(1, n):
        dp[0][i] += dp[0][i - 1]
        dp[i][0] += dp[i - 1][0]
    for i in range(1, n):
        for j in range(1, n):
            dp[i][j] += min(dp[i - 1][j], dp[i][j - 1])
    return dp[-1][-1]


def three_ways(matrix):
    n = len(matrix)
    cost = [row[0] for row in matrix]
    for j in range(1, n):
        cost = [cost[i] + matrix[i][j] for i in range(n)]
        for i in range(1, n):
            cost[i] = min(cost[i], cost[i - 1] + matrix[i][j])
        for i in range(n - 2, -1, -1):
            cost[i] = min(cost[i], cost[i + 1] + matrix[i][j])
    return min(cost)


grid = make_matrix(450)
print(two_ways(grid), three_ways(grid))

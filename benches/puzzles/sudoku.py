import copy

PUZZLE = "530070000600195000098000060800060003400803001700020006060000280000419005000080079"


def find_empty(board):
    for i in range(9):
        for j in range(9):
            if board[i][j] == 0:
                return (i, j)
    return None


def valid(board, num, row, col):
    if num in board[row]:
        return False
    for i in range(9):
        if board[i][col] == num:
            return False
    top, left = row // 3 * 3, col // 3 * 3
    for i in range(top, top + 3):
        for j in range(left, left + 3):
            if board[i][j] == num:
                return False
    return True


def solve(board):
    spot = find_empty(board)
    if not spot:
        return True
    row, col = spot
    for num in range(1, 10):
        if valid(board, num, row, col):
            board[row][col] = num
            if solve(board):
                return True
            board[row][col] = 0
    return False


start = [[int(c) for c in PUZZLE[i:i + 9]] for i in range(0, 81, 9)]
for shift in range(6):
    attempt = copy.deepcopy(start)
    for line in attempt:
        line[:] = [(v + shift - 1) % 9 + 1 if v else 0 for v in line]
    print(solve(attempt), attempt[0])

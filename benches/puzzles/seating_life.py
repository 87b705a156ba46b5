DIRS = [(dr, dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1) if dr or dc]


def occupied_around(seats, r, c):
    n = 0
    for dr, dc in DIRS:
        rr, cc = r + dr, c + dc
        if 0 <= rr < len(seats) and 0 <= cc < len(seats[0]) and seats[rr][cc] == "#":
            n += 1
    return n


def step(seats):
    new = []
    for r, row in enumerate(seats):
        line = ""
        for c, seat in enumerate(row):
            if seat == "L" and occupied_around(seats, r, c) == 0:
                line += "#"
            elif seat == "#" and occupied_around(seats, r, c) >= 4:
                line += "L"
            else:
                line += seat
        new.append(line)
    return new


layout = ["".join("." if (r * r + 3 * c + r * c) % 7 == 0 else "L" for c in range(60))
          for r in range(55)]
for rounds in range(1, 41):
    following = step(layout)
    if following == layout:
        break
    layout = following
print(rounds, sum(row.count("#") for row in layout))

PROGRAM = """\
cpy 1 a
cpy 1 b
cpy 23 d
cpy a c
inc a
dec b
jnz b -2
cpy c b
dec d
jnz d -6
"""


def run(instructions, **initial):
    regs = dict.fromkeys("abcd", 0)
    regs.update(initial)

    def value(x):
        return regs[x] if x in regs else int(x)

    pc = steps = 0
    while pc < len(instructions):
        op, *args = instructions[pc]
        if op == "cpy":
            regs[args[1]] = value(args[0])
        elif op == "inc":
            regs[args[0]] += 1
        elif op == "dec":
            regs[args[0]] -= 1
        elif op == "jnz" and value(args[0]) != 0:
            pc += value(args[1]) - 1
        pc += 1
        steps += 1
    return regs["a"], steps


code = [line.split() for line in PROGRAM.splitlines()]
print("Part 1:", run(code))
print("Part 2:", run(code, c=1))

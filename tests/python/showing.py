"""Shared by the programs that list expressions: prints each line with its value or its exception."""


def show_each(lines, **names):
    """A line is an expression, which statements ending in "; " may precede. Names carry over between lines."""
    for line in lines.strip().splitlines():
        *statements, expression = line.split("; ")
        try:
            for statement in statements:
                exec(statement, names)
            outcome = repr(eval(expression, names))
        except Exception as error:
            outcome = f"{type(error).__name__}: {error}"
        print(line, "=>", outcome)

"""Shared by the programs that are made of small cases."""


def case(function):
    """Runs the function at once, under a heading."""
    print("--", function.__name__)
    function()


def attempt(*functions):
    """Prints what each function returns or raises."""
    for function in functions:
        try:
            print(repr(function()))
        except BaseException as error:
            print(f"{type(error).__name__}: {error}")


def loud(value):
    """Shows when an operand is evaluated."""
    print(f"<{value!r}>", end=" ")
    return value

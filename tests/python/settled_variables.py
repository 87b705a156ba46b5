"""An inner function sees each later change of an outer variable, and the same error when it has no value."""


def attempt(action):
    try:
        return action()
    except NameError as error:
        return f"{type(error).__name__}: {error}"


def settled(given):
    doubled = given * 2
    return lambda: (given, doubled, [(lambda: doubled + k)() for k in range(2)])


def changed_later(given):
    read = lambda: given
    given += 1
    return read


def changed_in_a_loop():
    readers = []
    for turn in range(3):
        square = turn * turn
        readers.append(lambda: square)
    return [read() for read in readers]


def changed_by_a_sibling():
    count = 0

    def bump():
        nonlocal count
        count += 1

    read = lambda: count
    bump()
    return read


def changed_by_walrus():
    last = 0
    read = lambda: last
    print(sum((last := k) for k in range(4)))
    return read


def never_set(flag):
    if flag:
        maybe = 1
    return lambda: maybe + 1


def deleted_before(given):
    del given
    return lambda: given


def deleted_after(given):
    read = lambda: given
    del given
    return read


def left_by_a_handler():
    try:
        raise ValueError
    except ValueError as error:
        read = lambda: error
    return read


def in_its_own_statement():
    pair = (lambda: pair[1], 5)
    return pair[0]


def in_a_class(size):
    class Box:
        width = size

        def area(self):
            return size * size

    return lambda: (Box.width, Box().area())


def across_a_pause(step):
    total = 0
    yield (total + step * k for k in range(2))
    total = 10
    yield


print(settled(2)(), changed_later(1)(), changed_in_a_loop(), changed_by_a_sibling()(), changed_by_walrus()())
for read in [never_set(True), never_set(False), deleted_before(1), deleted_after(1), left_by_a_handler()]:
    print(attempt(read))
print(in_its_own_statement()(), in_a_class(3)())
print(list(list(across_a_pause(2))[0]))


def unset(operation):
    if operation is None:
        missing = 0
    items, one = [1], 1
    match operation:
        case 0:
            return missing + 1
        case 1:
            return one < missing
        case 2:
            return missing[0]
        case 3:
            return items[missing]
        case 4:
            return missing.real
        case 5:
            return missing is None
        case 6:
            return missing in items
        case 7:
            return missing + print("too soon")
        case 8:
            missing += 1
        case 9:
            items[missing] = print("first")
        case 10:
            return 1 if missing else 2
        case 11:
            return len(missing)


print({attempt(lambda: unset(operation)) for operation in range(12)})

import helper_hen

try:
    helper_hen.NAME
except AttributeError as error:
    before, _, after = str(error).split(" from '")[0], *str(error).split(".py'")
    print(before + after)
try:
    from helper_hen import NAME
except ImportError as error:
    print(str(error).split(" (/")[0].split(" (helper")[0])


def parent():
    return helper_hen.NAME

import helper_hen

try:
    helper_hen.NAME
except AttributeError as error:
    print(error)
try:
    from helper_hen import NAME
except ImportError as error:
    print(str(error).split(" (/")[0].split(" (helper")[0])


def parent():
    return helper_hen.NAME

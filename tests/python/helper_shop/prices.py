print("loading", __name__)
TAX = 20
_private = 1
sales = 0


def sell():
    global sales
    sales += 1
    return sales


class Item:
    pass

from . import prices

print("loading", __name__, prices.TAX)

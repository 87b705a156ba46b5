"""Modules, packages and what goes wrong with them."""

from showing import show_each

show_each(r"""
import helper_shop; helper_shop.TAX, helper_shop.__name__, helper_shop.__doc__, helper_shop.prices.__doc__
helper_shop.till
from helper_shop import *; TAX, till.__name__
import helper_shop.prices as prices; prices is helper_shop.prices, type(prices)
from helper_shop.prices import (sell, sales as count,); sell(), sell(), count, prices.sales
prices.sales = 10; sell(), sell.__module__, prices.Item
from helper_shop.prices import *; Item.__name__
_private
del prices.sales; sell()
import helper_shop.stock.shelf; helper_shop.stock.shelf.RATE
from helper_loose import part; part.VALUE
import helper_hen; helper_hen.helper_egg.parent()
import helper_failing; 0
import helper_failing; 0
import nowhere; 0
import nowhere.deeper; 0
import helper_shop.nowhere; 0
import helper_hen.py; 0
import math.sqrt; 0
import os.nope; 0
import os.path.join.deeper as join; 0
from decimal.Decimal import anything; 0
import json.nope; 0
import os.path, urllib.request; 0
import Math; 0
from nowhere import anything; 0
prices.missing
prices()
prices[0]
[name for name in dir(prices) if not name.startswith("_")]
""")

for source in "from helper_shop import missing", "from math import missing", "from . import sibling":
    try:
        exec(source)
    except ImportError as error:
        print(type(error).__name__, str(error).split(" (")[0])

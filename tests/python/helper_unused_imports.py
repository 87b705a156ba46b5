import os
from fileinput import *
from random import *
from reprlib import *

SIZE = 3

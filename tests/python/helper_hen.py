import helper_egg

NAME = "hen"

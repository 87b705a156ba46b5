print("loading", __name__)
1 / 0

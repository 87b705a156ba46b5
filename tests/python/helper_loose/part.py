VALUE = "no __init__.py"

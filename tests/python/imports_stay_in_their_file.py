import helper_unused_imports

print(helper_unused_imports.SIZE, repr(list(range(9))))
for use in lambda: os, lambda: vonmisesvariate, lambda: misspelt:
    try:
        use()
    except NameError as error:
        print(error)

import csv
import io


def attempt(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as error:
            print(source, "!", type(error).__name__, error)


def read(text, **options):
    return list(csv.reader(io.StringIO(text, newline=""), **options))


def write(*rows, **options):
    file = io.StringIO()
    csv.writer(file, **options).writerows(rows)
    return file.getvalue()


class Pipes(csv.excel):
    delimiter = "|"


csv.register_dialect("colons", delimiter=":", quoting=csv.QUOTE_ALL)
TEXTS = ['a,"b,""c""",\r\n\n,\rd', '"a\nb" ,c"d", "e"', '"open\n', "a\\,b,\\\nc,\"\\\"\"\\", '1,"2",,""\n-3e2', "é\0"]
ROW = ["a", 1, 2.5, None, "", True, 'q"', "x,y", "l\nm", " \\", [1, 2]]
OPTIONS = ["", "strict=True", "skipinitialspace=True", "escapechar='\\\\'", "doublequote=False, escapechar='!'"]
for options in OPTIONS + [f"quoting={number}" for number in range(1, 6)] + ["quotechar=None, escapechar='!'"]:
    attempt(*[f"read(TEXTS[{at}], {options})" for at in range(len(TEXTS))])
    attempt(f"write(ROW, [], {options})", f"write([''], {options})", f"write([None], {options})")
attempt(
    "read('a|b', dialect=Pipes), read('a\\tb', dialect='excel-tab'), write('ab', dialect='unix'), write('ab', dialect='colons')",
    "csv.list_dialects(), csv.get_dialect('colons').delimiter, csv.unregister_dialect('colons'), csv.field_size_limit()",
    "read('', dialect='colons')", "read('', delimiter=', ')", "read('', delimiter=None)", "read('', quotechar=1)",
    "read('', quoting=9)", "read('', delimiter='\"')", "read('', delimiter='\\n')", "read('', sep=';')", "read('a' * 131073)",
    "list(csv.reader('ab,c'))", "list(csv.reader([b'a']))", "list(csv.reader(['a\\nb']))", "csv.reader(1)", "csv.reader([])[0]",
    "len(csv.reader([]))", "type(csv.reader([])), csv.Error", "csv.writer('out.csv')", "write(1)", "write('a', lineterminator=';')",
    "csv.DictWriter(io.StringIO(), ['a']).writerow({'b': 1})", "csv.DictWriter(io.StringIO(), [], extrasaction='x')",
    "csv.DictReader([]).fieldnames, list(csv.DictReader([])), list(csv.DictReader(['1;2'], iter('ab'), delimiter=';'))",
)  # fmt: skip
rows = csv.DictReader(["a,b", "1", "", '"2', '",3,4,5'], restkey="more", restval="?")
print(rows.fieldnames, [(row, rows.line_num) for row in rows])
file = io.StringIO()
writer = csv.DictWriter(file, fieldnames=["a", "b"], restval="-")
print(writer.writeheader(), writer.writerow({"b": 1}), writer.writerows([{"a": "x y"}]), repr(file.getvalue()))
lines = iter(["title", "a,b", "rest"])
next(lines)
print(next(csv.reader(lines)), next(lines))

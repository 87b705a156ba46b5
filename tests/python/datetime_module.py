import copy
from datetime import MAXYEAR, date, datetime, time, timedelta


def attempt(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as error:
            print(source, "!", type(error).__name__, error)


day, clock, moment = date(2024, 2, 29), time(0, 5), datetime(2021, 1, 3, 13, 4, 5, 60)
span = timedelta(days=1, hours=-30, milliseconds=1.5)
for value in (day, clock, moment, datetime(987, 6, 5), time(1, 2, 3)):
    print(repr(value), value, value.isoformat(), f"{value}|{value:%d.%m. %Hh}", type(value).fromisoformat(str(value)) == value)
    print(value.strftime(" ".join("%" + code for code in "aAbBcCdDefFgGhHIjmMprRSTuUVwWxXyYzZ%")), f"{value:%-d %-I %_m é}")
attempt(
    "span, str(span), -span, abs(span), span.days, span.seconds, span.microseconds, span.total_seconds(), bool(timedelta())",
    "span * 3, 0.1 * span, span / 7, span / -0.3, span // 7, span / timedelta(hours=1), divmod(span, timedelta(minutes=7))",
    "[timedelta(microseconds=n / 2).microseconds for n in range(6)], timedelta(1.5, 0.25, weeks=-0.1), timedelta(0)",
    "[str(timedelta(n, 3661)) for n in (-2, -1, 0, 1, 2)], timedelta.max, timedelta.min, sum([span] * 2, timedelta())",
    "day + span, span + moment, day - span, day - timedelta(hours=1), day - date(2023, 3, 1), moment - datetime.min",
    "day.weekday(), day.isoweekday(), day.toordinal(), date.fromordinal(1), day.ctime(), date.max, time.max, MAXYEAR",
    "moment.isocalendar(), moment.isocalendar().week, tuple(day.isocalendar()), date.fromisocalendar(2020, 53, 7)",
    "moment.date(), moment.time(), datetime.combine(day, clock), moment.replace(day=9, microsecond=0), clock.replace(7)",
    "moment.year, moment.month, moment.day, moment.hour, moment.minute, moment.second, moment.microsecond, moment.tzinfo",
    "moment.isoformat(' ', 'minutes'), clock.isoformat('milliseconds'), moment.timestamp(), datetime.fromtimestamp(-1.5)",
    "day < date.max, day == datetime(2024, 2, 29), clock != 5, len({day, copy.deepcopy(day)}), isinstance(moment, date)",
    "datetime.now() > moment, type(date.today()), type(datetime.today()), sorted([timedelta(1), span]), date.resolution",
    "date.fromisoformat('20240229'), date.fromisoformat('2020-W53-7'), datetime.fromisoformat('2020-01-02T03:04:05,1234567')",
    "date(2023, 2, 29)", "date(2023, 13, 1)", "date(0, 1, 1)", "date(2023, 1)", "date('2023', 1, 1)", "time(24)", "time(1, 60)",
    "day.replace(year=2023)", "day + 1", "day + day", "moment - day", "day < moment", "span < 1", "clock - clock", "day.hour",
    "date.max + timedelta(1)", "timedelta(10**9)", "timedelta('1')", "span / 0", "span // 0", "span % timedelta()",
    "date.fromisoformat('2024-2-9')", "date.fromisoformat('2024-13-01')", "time.fromisoformat('7:00')", "date.fromordinal(0)",
    "date.fromisocalendar(2021, 53, 1)", "moment.isoformat(timespec='days')", "datetime.combine(day, day)", "day.strftime(1)",
    "datetime.strptime(day, '%Y')", "setattr(day, 'year', 1)", "int(span)", "f'{span:>9}'", "f'{day:>9}'", "timedelta(years=1)",
)  # fmt: skip
for text, form in [
    ("3/7/69", "%m/%d/%y"), ("3/7/68", "%x"), ("monday,  MAY 5 2025", "%A, %B %d %Y"), ("12:30 am", "%I:%M %p"),
    ("12PM", "%I%p"), ("1 sep 2001 7:8:9.25", "%d %b %Y %H:%M:%S.%f"), ("2023 366", "%Y %j"), ("2024111", "%Y%m%d"),
    ("(50%)", "(%M%%)"), ("Tue Aug 16 21:30:00 1988", "%c"), ("2023-02-30", "%Y-%m-%d"), ("2023-13-01", "%Y-%m-%d"),
    ("2023-01-01 ", "%Y-%m-%d"), ("24:00", "%H:%M"), ("23", "%Y"), ("1", "%Q"), ("1", "%-d"), ("61", "%S"),
]:  # fmt: skip
    attempt(f"datetime.strptime({text!r}, {form!r})")

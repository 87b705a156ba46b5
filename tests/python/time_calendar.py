import sys
import time
from time import strftime

leap_day = time.gmtime(951_826_029.9)
print(leap_day, leap_day.tm_yday, leap_day[:3], len(leap_day), type(leap_day))
print(time.gmtime(-0.5), time.gmtime(0) < leap_day)
print(strftime("%A %d %B %Y, %I:%M:%S %p, day %j, 100%%z", leap_day), time.asctime(leap_day))
print(time.strptime("2021-03-01 07:05", "%Y-%m-%d %H:%M"), time.strptime("Mon Mar  1 07:05:00 2021").tm_wday)
print(len(time.ctime()), len(strftime("%H:%M")), time.localtime().tm_year > 2000, time.ctime(86400 * 180)[-4:])
for misuse in [
    lambda: strftime(5),
    lambda: strftime("%Y", time.time()),
    lambda: time.gmtime("noon"),
    lambda: time.strptime("noon", "%H"),
]:
    try:
        misuse()
    except (TypeError, ValueError) as error:
        print(type(error).__name__, error)
print(sys.platform, sys.byteorder)

limit = 800000
answer = 0
count = 0

for i in range(1, limit):
    dec = str(i)
    if dec == dec[::-1]:
        binary = bin(i)[2:]
        if binary == "".join(reversed(binary)):
            answer += i
            count += 1

print("%d numbers, sum %d" % (count, answer))

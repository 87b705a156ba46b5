import random

from showing import show_each

LINES = r"""
[random.Random(seed).random() for seed in (0, 1, -1, 2 ** 70, 1.5, -2.5, "text", b"text", True)]
random.seed(7); random.randint(1, 6), random.randrange(10), random.randrange(10, 0, -3), random.randint(-2 ** 63, 2 ** 63)
random.randrange(10 ** 30), random.randrange(2 ** 40), random.randrange(1), random.uniform(1, 2), random.uniform(5, -5.0)
[random.getrandbits(count) for count in (0, 1, 32, 33, 64, 100)]
random.choice("abc"), random.choice(range(100)), random.choice({0: "only"})
items = list(range(10)); random.shuffle(items), items
random.sample(range(10), 10), random.sample(range(1000), 6), random.sample("abc", k=0), random.sample(range(85), 6)
random.sample(["a", "b"], counts=[3, 2], k=4)
random.choices("abc"), random.choices("abc", k=5), random.choices("abc", [1, 0, 2.5], k=5)
random.choices("abc", cum_weights=[1, 2, 9], k=3)
[round(value, 9) for value in (random.gauss(), random.gauss(5, 2), random.normalvariate(0, 1), random.expovariate(2))]
random.seed(3); first = random.random(); random.seed(a=3); first == random.random()
random.randint(5, 1)
random.randint(1)
random.randint(1.0, 5)
random.randint(1, "5")
random.randrange(0)
random.randrange(1, 5, 0)
random.randrange(5, 1, 2)
random.randrange(5, step=2)
random.random(1)
random.choice([])
random.choice({1, 2})
random.choice(1, 2)
random.shuffle("abc")
random.shuffle(5)
random.sample([1], 2)
random.sample({1}, 1)
random.sample([1], 1.0)
random.sample([1], "1")
random.choices([], k=1)
random.choices([1], 3)
random.choices([1], [1, 2])
random.choices([1], [0])
random.getrandbits(-1)
random.seed([1])
"""
show_each(LINES, random=random)

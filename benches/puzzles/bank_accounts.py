class InsufficientFunds(Exception):
    pass


class Account:
    def __init__(self, owner, balance=0):
        self.owner = owner
        self._balance = balance
        self.history = []

    @property
    def balance(self):
        return self._balance

    def available(self):
        return self._balance

    def deposit(self, amount):
        if amount <= 0:
            raise ValueError("amount must be positive")
        self._balance += amount
        self.history.append(("deposit", amount))

    def withdraw(self, amount):
        if amount <= 0:
            raise ValueError("amount must be positive")
        if amount > self.available():
            raise InsufficientFunds(f"{self.owner} cannot withdraw {amount}")
        self._balance -= amount
        self.history.append(("withdraw", amount))

    def month_end(self):
        pass

    def __str__(self):
        return f"{self.owner}: {self.balance:.2f}"


class Savings(Account):
    rate = 0.002

    def month_end(self):
        self._balance = round(self._balance * (1 + self.rate), 2)


class Checking(Account):
    def __init__(self, owner, balance=0, overdraft=200):
        super().__init__(owner, balance)
        self.overdraft = overdraft

    def available(self):
        return super().available() + self.overdraft


accounts = [(Account, Savings, Checking)[i % 3](f"customer{i}", 500) for i in range(101)]
refused = invalid = 0
for t in range(170000):
    amount = t * 37 % 419 - 5
    try:
        accounts[t * 7 % 101].withdraw(amount)
        accounts[t * t % 97].deposit(amount)
    except InsufficientFunds:
        refused += 1
    except ValueError:
        invalid += 1
    if t % 1000 == 0:
        for account in accounts:
            account.month_end()
print(refused, invalid, max(accounts, key=lambda a: a.balance))

"""A package."""

print("loading", __name__)
from .prices import TAX

__all__ = ["TAX", "till"]

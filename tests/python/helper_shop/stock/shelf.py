from ..prices import TAX as RATE

"""Exercise 1's known mistakes. Every function in this folder is wrong on purpose."""

from .costs import cost, cost_multi
from .descents import descent, descent_multi
from .others import normal_equation, normalize, warm_up

__all__ = ["cost", "cost_multi", "descent", "descent_multi", "normal_equation", "normalize", "warm_up"]

def penalty(theta, strength):
    """Return strength times the sum of the squares of every parameter but the first."""
    raise NotImplementedError

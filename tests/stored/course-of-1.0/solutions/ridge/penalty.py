def penalty(theta, strength):
    return strength * theta[1:] @ theta[1:]

def twice(f, x):
    return f(x, 2.0)[0]

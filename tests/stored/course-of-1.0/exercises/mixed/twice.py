def twice(f, x):
    raise NotImplementedError

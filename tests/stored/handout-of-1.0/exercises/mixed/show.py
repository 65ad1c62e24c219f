def show(x, k):
    raise NotImplementedError

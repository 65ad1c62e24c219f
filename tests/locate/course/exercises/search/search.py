def search(x, seq):
    raise NotImplementedError

def top_k(lst, k):
    raise NotImplementedError

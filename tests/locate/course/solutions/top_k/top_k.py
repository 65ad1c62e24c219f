def top_k(lst, k):
    best = []
    for _ in range(k):
        best.append(max(lst))
        lst.remove(max(lst))
    return best

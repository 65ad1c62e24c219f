def centre(x, scale):
    c = scale * (x - x.mean())
    return c, c.sum()

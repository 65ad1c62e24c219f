def centre(x, scale):
    raise NotImplementedError

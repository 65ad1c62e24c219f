def remove_extras(lst):
    raise NotImplementedError

def sort_age(lst):
    raise NotImplementedError

def contains_unique_day(month, possible_birthdays):
    raise NotImplementedError

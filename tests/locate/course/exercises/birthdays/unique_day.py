def unique_day(day, possible_birthdays):
    raise NotImplementedError

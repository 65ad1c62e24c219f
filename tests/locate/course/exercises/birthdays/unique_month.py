def unique_month(month, possible_birthdays):
    raise NotImplementedError

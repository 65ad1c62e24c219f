from grader import Exercise, Part

MONTHS, DAYS = ["May", "June", "July", "August", "March"], ["14", "15", "16", "17", "18", "19"]
FEW = (("May", "15"), ("May", "16"), ("June", "15"))


def asking_for(choices):
    def cases(rng):
        dates = [(month, day) for month in MONTHS[:-1] for day in DAYS[:-1]]
        for size in (2, 5, 8):
            birthdays = tuple(dates[n] for n in rng.permutation(len(dates))[:size])
            yield from ((choice, birthdays) for choice in choices)

    return cases


exercise = Exercise(
    "Birthdays",
    [
        Part("unique_day", ["unique"], ("16", FEW), asking_for(DAYS), points=3, arrays=False),
        Part("unique_month", ["unique"], ("May", FEW), asking_for(MONTHS), points=3, arrays=False),
        Part("contains_unique_day", ["found"], ("May", FEW), asking_for(MONTHS), points=4, arrays=False),
    ],
)

from grader import Mistakes

slips = Mistakes("centre")


@slips.add("unscaled", "It is not scaled.", "Use scale.")
def unscaled(x, scale):
    return x - x.mean(), ...

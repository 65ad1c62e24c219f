from grader import Mistakes

slips = Mistakes("penalty")


@slips.add("charges-intercept", "The first parameter is charged too.", "Leave theta[0] out.")
def everything(theta, strength):
    return strength * theta @ theta

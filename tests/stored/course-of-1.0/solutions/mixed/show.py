import matplotlib.pyplot as plt


def show(x, k):
    plt.plot(x, k, "o")
    plt.xlabel("size")

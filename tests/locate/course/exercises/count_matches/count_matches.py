def count_matches(words, letter):
    raise NotImplementedError

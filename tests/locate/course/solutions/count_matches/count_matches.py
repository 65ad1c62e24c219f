def count_matches(words, letter):
    return len([word for word in words if letter in word])

"""A string of matching brackets: how deep they nest."""

text = input()
print(max(text.count("(", 0, end) - text.count(")", 0, end) for end in range(len(text))))

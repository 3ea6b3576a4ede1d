# Are the strings equal?
def key(text):
    value = 0
    for letter in text:
        value = (value * 1_000_003 + ord(letter)) % 2**64
    return value


print("Yes" if key(input()) == key(input()) else "No")

# Are the strings equal?
def key(text):
    return text


print("Yes" if key(input()) == key(input()) else "No")

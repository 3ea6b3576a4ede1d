import threading

turn = threading.Event()
threading.Thread(target=lambda: turn.wait() and print("second")).start()
print(input())
turn.set()

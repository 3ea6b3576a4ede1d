import mmap

print(mmap.mmap(0, 0, access=mmap.ACCESS_READ)[-5:])

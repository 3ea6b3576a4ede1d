#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

char buffer[1 << 20];

int main(void) {
    struct stat about;
    fstat(0, &about);
    char *mapped = mmap(0, about.st_size, PROT_READ, MAP_PRIVATE, 0, 0);
    write(1, mapped, about.st_size);
    write(1, buffer, read(0, buffer, sizeof buffer));
    write(1, buffer, fread(buffer, 1, sizeof buffer, fopen("/dev/stdin", "r")));
    close(0);
    close(1);
    _exit(0);
}

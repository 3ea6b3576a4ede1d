#include <stdio.h>

int main(int argc, char **argv) {
    for (int index = 1; index < argc; index++) {
        puts(argv[index]);
        FILE *file = fopen(argv[index], "r");
        for (int byte; file && (byte = getc(file)) != EOF;) putchar(byte);
    }
}

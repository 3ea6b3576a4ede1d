#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

char word[20];
volatile int zero;
int runs;

int is(const char *text) { return strcmp(word, text) == 0; }

int main(void) {
    scanf("%19s", word);
    printf("%s %d\n", word, ++runs);
    if (is("exit")) exit(259);
    if (is("quit")) _Exit(0);
    if (is("crash")) *(volatile int *)(long)zero = 1;
    if (is("throw")) assert(zero);
    while (is("hang") && !zero) {}
    if (is("sleep")) sleep(1000);
    while (is("flood")) puts("flood flood flood flood flood flood flood flood flood flood flood");
    while (is("hoard")) {
        char *volatile block = malloc(1 << 20);
        memset(block, 1, 1 << 20);
        for (int at = 0; at < 1 << 20; at += 4096) ((volatile char *)block)[at] = 2;
    }
}

/* What solutions written in Visual Studio take for granted. */
#ifndef BANRYE_MSVC_H
#define BANRYE_MSVC_H

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define __int64 long long
#define printf_s printf
#define scanf_s(...) fscanf_s(stdin, __VA_ARGS__)
#define freopen_s(result, path, mode, stream) ((*(result) = freopen(path, mode, stream)) == NULL)
#define fopen_s(result, path, mode) ((*(result) = fopen(path, mode)) == NULL)

/* Like fscanf, but a size follows each pointer for %c, %s and %[. */
static inline int fscanf_s(FILE *stream, const char *format, ...) {
    enum { MOST_TARGETS = 12 };
    void *to[MOST_TARGETS] = {NULL};
    int count = 0;
    va_list arguments;
    va_start(arguments, format);
    for (const char *at = strchr(format, '%'); at != NULL && count < MOST_TARGETS; at = strchr(at + 1, '%')) {
        const int is_skipped = at[1] == '*' || at[1] == '%';
        at += 1 + strspn(at + 1, "*0123456789hlLjzt");
        if (*at == '\0') {
            break;
        }
        if (!is_skipped) {
            to[count++] = va_arg(arguments, void *);
            if (strchr("cs[", *at) != NULL) {
                (void)va_arg(arguments, unsigned);
            }
        }
    }
    va_end(arguments);
    return fscanf(stream, format, to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7], to[8], to[9], to[10], to[11]);
}

#endif

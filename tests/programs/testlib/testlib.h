// As much of testlib's interface as the tests' validators use.
#include <cstdio>
#include <cstdlib>
#include <string>

inline void ensuref(bool holds, const char *) { if (!holds) std::exit(3); }
inline void registerValidation(int, char **) {}
inline void disableFinalizeGuard() {}

struct InStream {
    int readInt(int low, int high, const std::string &) {
        long long value;
        ensuref(std::scanf("%lld", &value) == 1 && low <= value && value <= high, "");
        return static_cast<int>(value);
    }
    int readInteger(int low, int high, const std::string &name) { return readInt(low, high, name); }
    std::string readToken(const std::string &, const std::string &) {
        char word[8192];
        ensuref(std::scanf("%8191s", word) == 1, "");
        return word;
    }
    void readSpace() { ensuref(std::getchar() == ' ', ""); }
    void readEoln() { ensuref(std::getchar() == '\n', ""); }
    void readEof() { ensuref(std::getchar() == EOF, ""); }
} inf;

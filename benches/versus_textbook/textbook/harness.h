// Times a textbook solution in its own process, on bytes that are already in memory.
//
// Usage: PROGRAM INPUT_FILE. For each line on standard input it solves the file once, and prints
// the microseconds of CPU time and the answer's tokens on one line.
#pragma once

#include <ctime>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <string_view>

// Fast input that trusts the text.
struct Reader {
    const char *next;

    int number() {
        skip_spaces();
        int value = 0;
        while (*next >= '0') {
            value = value * 10 + (*next++ - '0');
        }
        return value;
    }

    std::string_view word() {
        skip_spaces();
        const char *start = next;
        while (*next > ' ') {
            ++next;
        }
        return {start, static_cast<std::size_t>(next - start)};
    }

    // A word whose length is known, which saves looking for its end.
    std::string_view word(int length) {
        skip_spaces();
        next += length;
        return {next - length, static_cast<std::size_t>(length)};
    }

    void skip_spaces() {
        while (*next == ' ' || *next == '\n') {
            ++next;
        }
    }
};

void solve(Reader &in, std::string &out);

int main(int argc, char **argv) {  // NOLINT(misc-definitions-in-headers): each program has one source file
    if (argc != 2) {
        return 2;
    }
    std::stringstream file;
    file << std::ifstream(argv[1]).rdbuf();
    const std::string input = file.str();
    for (std::string request; std::getline(std::cin, request);) {
        Reader in{input.c_str()};
        std::string out;
        const std::clock_t start = std::clock();
        solve(in, out);
        std::cout << std::clock() - start;
        std::istringstream tokens(out);
        for (std::string token; tokens >> token;) {
            std::cout << ' ' << token;
        }
        std::cout << '\n' << std::flush;
    }
}

// The whole solution runs in a static initializer, and prints from a destructor.
#include <iostream>
#include <map>
#include <stdexcept>

std::map<int, int> seen;

struct Solution {
    Solution() {
        std::ios::sync_with_stdio(false);
        try {
            for (int x; std::cin >> x;) seen[x]++;
            seen.at(7);
        } catch (const std::out_of_range &) {
            std::cout << "no seven\n";
        }
    }
    ~Solution() { std::cout << seen.size() << std::hex << ' ' << 255 << '\n'; }
} solution;

int main() { std::cout << 255 << '\n'; }

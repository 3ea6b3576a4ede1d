// A short array for the largest-sum-of-a-run problem.
#include <cstdlib>
#include <iostream>
#include <random>

int main(int, char **argv) {
    std::mt19937 random(std::strtoul(argv[1], nullptr, 10));
    int n = random() % 8 + 1;
    std::cout << n << '\n';
    for (int i = 0; i < n; i++) std::cout << int(random() % 19) - 9 << " \n"[i == n - 1];
}

#include <iostream>
#include <random>
#include <string>

int main(int /*count*/, char **arguments) {
    std::mt19937 random(std::stoul(arguments[1]));
    const int n = std::uniform_int_distribution<int>(1, 30)(random);
    std::cout << n << '\n';
    for (int i = 1; i <= n; i++) {
        std::cout << std::uniform_int_distribution<int>(-100, 100)(random) << (i < n ? ' ' : '\n');
    }
}

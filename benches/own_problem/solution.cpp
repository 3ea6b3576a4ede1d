#include <algorithm>
#include <iostream>

int main() {
    int n = 0;
    std::cin >> n;
    int best = -100;
    int current = 0;
    for (int i = 0; i < n; i++) {
        int number = 0;
        std::cin >> number;
        current = std::max(current, 0) + number;
        best = std::max(best, current);
    }
    std::cout << best << '\n';
}

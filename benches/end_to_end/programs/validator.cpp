#include <iostream>

int main() {
    int n, x;
    if (!(std::cin >> n) || n < 1 || n > 1000000) return 1;
    while (n--)
        if (!(std::cin >> x) || x < -9 || x > 9) return 1;
    return std::cin >> x ? 1 : 0;
}

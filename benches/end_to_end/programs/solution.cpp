#include <iostream>

int main() {
    int n, best;
    std::cin >> n >> best;
    for (int x, ending_here = best; --n && std::cin >> x;) {
        ending_here = std::max(x, ending_here + x);
        best = std::max(best, ending_here);
    }
    std::cout << best << '\n';
}

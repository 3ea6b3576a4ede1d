#include <iostream>
#include <numeric>
#include <vector>

int main() {
    int n;
    std::cin >> n;
    std::vector<int> a(n);
    for (int &x : a) std::cin >> x;
    int best = a[0];
    for (auto from = a.begin(); from != a.end(); from++)
        for (auto to = from; to != a.end(); to++) best = std::max(best, std::accumulate(from, to + 1, 0));
    std::cout << best << '\n';
}

#include <algorithm>
#include <iostream>
#include <numeric>
#include <vector>

int main() {
    int n = 0;
    std::cin >> n;
    std::vector<int> numbers(n);
    for (int &number : numbers) {
        std::cin >> number;
    }
    int best = -100;
    for (int start = 0; start < n; start++) {
        for (int end = start + 1; end <= n; end++) {
            best = std::max(best, std::accumulate(numbers.begin() + start, numbers.begin() + end, 0));
        }
    }
    std::cout << best << '\n';
}

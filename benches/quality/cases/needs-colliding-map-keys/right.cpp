// How many different values are there?
#include <cstdio>
#include <map>

int main() {
    int n = 0, value = 0;
    std::map<int, int> counts;
    for (scanf("%d", &n); n > 0 && scanf("%d", &value) == 1; n--) counts[value]++;
    printf("%zu\n", counts.size());
}

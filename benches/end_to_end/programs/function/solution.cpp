#include <vector>

class Solution {
  public:
    int largestSum(std::vector<int> &numbers) {
        int best = numbers[0], ending_here = 0;
        for (int x : numbers) {
            ending_here = std::max(x, ending_here + x);
            best = std::max(best, ending_here);
        }
        return best;
    }
};

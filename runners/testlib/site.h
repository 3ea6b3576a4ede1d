// A site is one read in a validator's source. A recipe says how each site draws its values.
// The headers of this folder are appended to the user's testlib.h in the order site, pattern,
// numbers, texts, stream. src/load/programs/drawn/wrapper.rs is the other end.
#include <bits/stdc++.h>

namespace banrye {

using Wide = __int128;

// The same as in recipe.rs, which says what each means.
enum class Pattern {
    uniform, highest, lowest, ends, rising, falling, distinct, seen, replay,
    above, below, other, vertex, neighbour, new_pair, parent, varied, joined,
};
enum class Kind { number, text, end };

struct Range {
    Wide low, high;

    Wide clamp(Wide value) const { return std::max(low, std::min(high, value)); }
    Wide width() const { return high - low; }
    // The part within `other`, or the one value nearest to it.
    Range within(Range other) const { return {clamp(other.low), clamp(other.high)}; }
};

struct Site {
    unsigned long long key = 0;
    Pattern pattern = Pattern::uniform;
    long long variant = 0, anchor = 0, radius = 5, floor = LLONG_MIN, ceiling = LLONG_MAX;
    long long letters = 0, places = 0, length_of = -1;
    bool has_style = false, is_size = false, restarts = true;
    // Values of the examples; those that each has exactly once; what ends the last round.
    std::vector<std::string> seen, single, sentinel;

    Kind kind = Kind::number;
    bool is_bounded = true;
    Range bounds{LLONG_MAX, LLONG_MIN};
    long long reads = 0;
    // Since the last restart.
    long long index = 0;
    Wide last = 0;
    std::unordered_map<long long, long long> taken;
    std::vector<long long> single_places;
    std::string alphabet;
};

struct State {
    unsigned long long seed = 0;
    long long rounds = 1, max_bytes = 0;
    bool is_recording = false, is_lenient = false, is_dry = false;
    std::deque<Site> sites;
    // The last two sizes, which tell how long a list will be.
    Wide sizes[2] = {1, 1};
    // The last number, and the site that read it.
    Wide previous = 0;
    const Site *previous_site = nullptr;
};

inline State &state() {
    // Never destroyed, since the exit handler reads it.
    static State *const state = new State;
    return *state;
}

// SplitMix64.
inline unsigned long long next_random() {
    unsigned long long mixed = state().seed += 0x9e3779b97f4a7c15ULL;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9ULL;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111ebULL;
    return mixed ^ (mixed >> 31);
}

inline Wide uniform(Range range) {
    const auto count = static_cast<unsigned long long>(range.width() + 1);
    return range.low + (count == 0 ? next_random() : next_random() % count);
}

template <class List> auto one_of(const List &list) -> decltype(list[0]) {
    return list[next_random() % list.size()];
}

inline bool per_mille(long long chance) { return uniform({0, 999}) < chance; }

// The value that must occur once, if this is its place among `count`.
inline const std::string *single_at(Site &site, long long place, Wide count) {
    while (site.single_places.size() < site.single.size()) {
        site.single_places.push_back(static_cast<long long>(uniform({0, std::max<Wide>(count, 1) - 1})));
    }
    for (size_t number = 0; number < site.single.size(); number++) {
        if (site.single_places[number] == place) return &site.single[number];
    }
    return nullptr;
}

}  // namespace banrye

// Draws a number within the bounds that a read gives.

namespace banrye {

inline Wide scaled(const std::string &word, long long places) {
    if (places == 0) return std::strtoll(word.c_str(), nullptr, 10);
    return std::llround(std::strtod(word.c_str(), nullptr) * std::pow(10.0, places));
}

// Grows `window` within `all` until it holds `count` values.
inline Range with_room(Range window, Range all, Wide count) {
    window.high = all.clamp(std::max(window.high, window.low + count - 1));
    window.low = all.clamp(std::min(window.low, window.high - count + 1));
    return window;
}

// A Fisher-Yates shuffle that stores only what it has moved.
inline Wide draw_distinct(Site &site, Range window) {
    if (site.index > window.width()) return uniform(window);
    const auto at = [&](long long place) {
        const auto found = site.taken.find(place);
        return found == site.taken.end() ? place : found->second;
    };
    const auto place = static_cast<long long>(uniform({site.index, std::min<Wide>(window.width(), LLONG_MAX)}));
    const long long offset = at(place), displaced = at(site.index);
    site.taken[place] = displaced;
    site.taken.erase(site.index);
    return window.low + offset;
}

inline bool is_new_pair(Site &site, Wide one, Wide other) {
    const auto key = static_cast<unsigned long long>(one) * 0x9e3779b97f4a7c15ULL + static_cast<unsigned long long>(other);
    return site.taken.emplace(static_cast<long long>(key), 0).second;
}

// Variant 1 takes `near`, which makes a path, and 2 takes `far`, which makes a star.
inline Wide by_reach(const Site &site, Range choices, Wide near, Wide far) {
    if (site.variant == 0) return uniform(choices);
    return site.variant == 1 ? near : far;
}

// The first edges join each vertex to those before it, or after it. No edge is drawn twice.
inline Wide draw_vertex(const Site &site, Range all) {
    const Wide shift = site.variant == 0 ? 1 : 0;
    if (site.index < all.width()) return all.low + shift + site.index;
    const Wide third = (all.width() + 2) / 3;
    return uniform(site.variant == 0 ? Range{all.low + third, all.high} : Range{all.low, all.high - third});
}

inline Wide draw_neighbour(Site &site, Range all) {
    const Wide from = state().previous;
    const bool goes_down = state().previous_site == nullptr || state().previous_site->variant == 0;
    const Range choices = all.within(goes_down ? Range{all.low, from - 1} : Range{from + 1, all.high});
    Wide to = goes_down ? by_reach(site, choices, choices.high, choices.low) : by_reach(site, choices, choices.low, choices.high);
    for (int attempt = 0; attempt < 64 && !is_new_pair(site, from, to); attempt++) to = uniform(choices);
    return to;
}

inline Wide draw_new_pair(Site &site, Range window) {
    Wide value = uniform(window);
    for (int attempt = 0; attempt < 64 && !is_new_pair(site, state().previous, value); attempt++) value = uniform(window);
    return value;
}

inline Wide draw_seen(Site &site, Range window) {
    const Wide side = std::min(state().sizes[0], state().sizes[1]);
    const std::string *single = single_at(site, site.index, site.variant == 0 ? state().sizes[0] : side * side);
    if (single != nullptr) return scaled(*single, site.places);
    return site.seen.empty() ? uniform(window) : scaled(one_of(site.seen), site.places);
}

inline Wide draw_replayed(const Site &site, Range window) {
    if (site.seen.empty()) return uniform(window);
    const Wide value = scaled(site.seen[site.reads % site.seen.size()], site.places);
    if (!per_mille(site.variant)) return value;
    return per_mille(500) ? value + uniform({-2, 2}) : scaled(one_of(site.seen), site.places);
}

inline Wide draw_number(Site &site, Range bounds) {
    const Range all = bounds.within({site.floor, site.ceiling});
    const Wide centre = all.clamp(site.anchor), previous = state().previous;
    const Wide length = std::max(state().sizes[0], state().sizes[1]);
    const Range window = all.within({centre - site.radius, centre + site.radius});
    const Range roomy = with_room(window, all, length);
    const auto step = [&] { return uniform({site.variant, std::max<Wide>(1, roomy.width() / length)}); };
    switch (site.pattern) {
    case Pattern::highest: return window.high;
    case Pattern::lowest: return window.low;
    case Pattern::ends: return per_mille(500) ? window.low : window.high;
    case Pattern::rising: return site.index == 0 ? roomy.low : site.last + step();
    case Pattern::falling: return site.index == 0 ? roomy.high : site.last - step();
    case Pattern::distinct: return draw_distinct(site, site.variant == 0 ? roomy : with_room(window, all, length * length));
    case Pattern::seen: return draw_seen(site, window);
    case Pattern::replay: return draw_replayed(site, window);
    case Pattern::above: return uniform(all.within({previous + site.variant, previous + site.variant + site.radius}));
    case Pattern::below: return uniform(all.within({previous - site.variant - site.radius, previous - site.variant}));
    case Pattern::other: {
        const Range two = with_room(window, all, 2);
        const Wide value = uniform(two);
        if (value != previous) return value;
        return value == two.high ? two.low : value + 1;
    }
    case Pattern::vertex: return draw_vertex(site, all);
    case Pattern::neighbour: return draw_neighbour(site, all);
    case Pattern::new_pair: return draw_new_pair(site, roomy);
    case Pattern::parent: {
        const Range earlier = all.within({all.low, all.low + site.index});
        return by_reach(site, earlier, earlier.high, earlier.low);
    }
    default: return uniform(window);
    }
}

}  // namespace banrye

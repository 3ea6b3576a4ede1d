// Draws a word or a line, by its pattern if the read gives one, and else like the examples.

namespace banrye {

// Where a pattern allows nearly anything, only what the examples show is taken to be meant.
inline std::string choose_alphabet(const Site &site, const Atom &atom) {
    std::string shown;
    for (const std::string &word : site.seen) {
        for (const char character : word) {
            const bool is_listed = atom.characters.find(character) != std::string::npos;
            const bool is_single = std::count(site.single.begin(), site.single.end(), std::string(1, character)) > 0;
            if (is_listed != atom.is_negated && !is_single) shown += character;
        }
    }
    if (site.letters == 0 && !shown.empty()) return shown;
    std::string all = atom.is_negated ? shown : atom.characters;
    for (const std::string &single : site.single) all.erase(std::remove(all.begin(), all.end(), single[0]), all.end());
    if (all.empty()) return atom.is_negated ? one_of(std::array{"abc", "ABC", "123"}) : atom.characters;
    std::string chosen;
    const long long count = site.letters > 0 ? site.letters : LLONG_MAX;
    if (count >= static_cast<long long>(all.size())) return all;
    while (static_cast<long long>(chosen.size()) < count) chosen += one_of(all);
    return chosen;
}

inline Wide draw_length(const Site &site, Range allowed) {
    if (site.length_of >= 0) return allowed.clamp(state().sites[site.length_of].last);
    const Range lengths = allowed.within({std::max(site.floor, 1LL), site.has_style ? site.ceiling : 10});
    return site.pattern == Pattern::highest ? lengths.high : uniform(lengths);
}

inline void append_match(Site &site, const Alternatives &pattern, bool is_whole, std::string &text) {
    const Sequence &sequence = one_of(pattern);
    for (const Atom &atom : sequence) {
        const Wide wanted = atom.most <= 1 ? uniform({atom.least, atom.most}) : draw_length(site, {atom.least, atom.most});
        const Wide count = std::min<Wide>(wanted, state().max_bytes + 1);
        if (!atom.group.empty()) {
            for (Wide turn = 0; turn < count; turn++) append_match(site, atom.group, false, text);
            continue;
        }
        // The rows of a grid share their few letters.
        const bool is_alone = is_whole && pattern.size() == 1 && sequence.size() == 1;
        if (!is_alone || site.alphabet.empty()) site.alphabet = choose_alphabet(site, atom);
        for (Wide turn = 0; turn < count; turn++) text += one_of(site.alphabet);
    }
}

// Patterns often allow a leading zero or stray blanks that the statement does not.
inline void tidy(const Site &site, std::string &text) {
    const auto starts_with_zero = [](const std::string &word) { return word.size() > 1 && word[0] == '0'; };
    const auto replace = [&](char &character) {
        const size_t other = site.alphabet.find_first_not_of(character);
        if (other != std::string::npos) character = site.alphabet[other];
    };
    const bool is_number = text.find_first_not_of("0123456789") == std::string::npos;
    if (is_number && starts_with_zero(text) && std::none_of(site.seen.begin(), site.seen.end(), starts_with_zero)) {
        replace(text[0]);
    }
    for (size_t place = 0; place < text.size(); place++) {
        const bool is_stray = place == 0 || place + 1 == text.size() || text[place - 1] == ' ';
        if (text[place] == ' ' && is_stray) replace(text[place]);
    }
}

inline void vary(const Site &site, std::string &text, long long chance) {
    for (char &character : text) {
        if (!per_mille(chance)) continue;
        const auto code = static_cast<unsigned char>(character);
        const char other = one_of(one_of(site.seen) + character);
        if (std::isdigit(code) != 0 && site.letters > 0) character = static_cast<char>(uniform({'0', '9'}));
        else if (character != ' ' && other != ' ') character = other;
    }
}

inline std::string draw_once(Site &site, const Alternatives &pattern) {
    std::string text;
    const Pattern way = site.seen.empty() ? Pattern::uniform : site.pattern;
    if (way == Pattern::replay) {
        text = site.seen[site.reads % site.seen.size()];
        vary(site, text, site.variant);
    } else if (way == Pattern::seen || way == Pattern::varied) {
        text = one_of(site.seen);
        vary(site, text, way == Pattern::varied ? 300 : 0);
    } else if (way == Pattern::joined) {
        const Wide length = draw_length(site, {1, repeats(pattern).high});
        text = one_of(site.seen);
        for (std::string more = one_of(site.seen); !more.empty() && Wide(text.size() + more.size()) <= length; more = one_of(site.seen)) {
            text += more;
        }
    } else {
        append_match(site, pattern, true, text);
        tidy(site, text);
        const Wide rows = site.variant == 0 ? 1 : std::min(state().sizes[0], state().sizes[1]);
        const auto length = static_cast<long long>(text.size());
        for (long long place = 0; place < length && !site.single.empty(); place++) {
            const std::string *single = single_at(site, site.index * length + place, rows * length);
            if (single != nullptr) text[place] = (*single)[0];
        }
    }
    return text;
}

inline std::string draw_text(Site &site, const Alternatives &pattern) {
    std::string text = draw_once(site, pattern);
    for (int attempt = 0; attempt < 16 && site.pattern == Pattern::distinct; attempt++) {
        if (site.taken.emplace(static_cast<long long>(std::hash<std::string>()(text)), 0).second) break;
        text = draw_once(site, pattern);
    }
    return text;
}

}  // namespace banrye

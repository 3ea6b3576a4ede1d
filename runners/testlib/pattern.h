// Reads testlib's patterns: characters and classes with counts, groups, and alternatives.

namespace banrye {

constexpr long long unbounded = LLONG_MAX;

struct Atom;
using Sequence = std::vector<Atom>;
using Alternatives = std::vector<Sequence>;

struct Atom {
    // With `is_negated`, those that may not occur.
    std::string characters;
    bool is_negated = false;
    Alternatives group;
    long long least = 1, most = 1;
};

class PatternReader {
  public:
    explicit PatternReader(const char *pattern) : at(pattern) {}

    Alternatives alternatives() {
        Alternatives all(1);
        while (peek() != '\0' && !take(')')) {
            if (take('|')) all.emplace_back();
            else all.back().push_back(atom());
        }
        return all;
    }

  private:
    const char *at;

    // testlib drops every blank that is not escaped.
    char peek() {
        while (*at == ' ') at++;
        return *at;
    }

    bool take(char wanted) { return peek() == wanted && ++at != nullptr; }

    char character() {
        if (peek() == '\\' && at[1] != '\0') at++;
        return *at == '\0' ? '\0' : *at++;
    }

    long long number() {
        long long value = 0;
        while (std::isdigit(static_cast<unsigned char>(peek())) != 0) value = 10 * value + (*at++ - '0');
        return value;
    }

    void read_class(Atom &atom) {
        atom.is_negated = take('^');
        while (peek() != '\0' && !take(']')) {
            const char first = character();
            const bool is_range = peek() == '-' && at[1] != ']' && take('-');
            const char last = is_range ? character() : first;
            for (int code = first; code <= last; code++) atom.characters += static_cast<char>(code);
        }
    }

    Atom atom() {
        Atom atom;
        if (take('(')) atom.group = alternatives();
        else if (take('[')) read_class(atom);
        else atom.characters = character();
        if (take('{')) {
            atom.least = number();
            atom.most = take(',') ? number() : atom.least;
            take('}');
        } else if (take('?')) {
            atom.least = 0;
        } else if (take('+') || take('*')) {
            // An empty word is seldom meant.
            atom.most = unbounded;
        }
        return atom;
    }
};

inline const Alternatives &parsed(const std::string &pattern) {
    static std::map<std::string, Alternatives> known;
    auto found = known.find(pattern);
    if (found == known.end()) found = known.emplace(pattern, PatternReader(pattern.c_str()).alternatives()).first;
    return found->second;
}

// Where the longest match that begins at `from` ends, or npos. Greedy, as testlib is.
inline size_t match_end(const Alternatives &pattern, const std::string &text, size_t from) {
    constexpr size_t none = std::string::npos;
    const auto step = [&](const Atom &atom, size_t at) {
        if (!atom.group.empty()) return match_end(atom.group, text, at);
        return at < text.size() && (atom.characters.find(text[at]) != none) != atom.is_negated ? at + 1 : none;
    };
    size_t longest = none;
    for (const Sequence &sequence : pattern) {
        size_t at = from;
        for (auto atom = sequence.begin(); atom != sequence.end() && at != none; ++atom) {
            long long count = 0;
            for (size_t next = 0; count < atom->most && (next = step(*atom, at)) != none && next != at; count++) at = next;
            if (count < atom->least && atom->group.empty()) at = none;
        }
        if (at != none && (longest == none || at > longest)) longest = at;
    }
    return longest;
}

// The least and the most repeats of the atom that can be repeated most.
inline Range repeats(const Alternatives &pattern) {
    Range widest{1, 0};
    for (const Sequence &sequence : pattern) {
        for (const Atom &atom : sequence) {
            if (atom.most > widest.high) widest = {atom.least, atom.most};
        }
    }
    return widest;
}

}  // namespace banrye

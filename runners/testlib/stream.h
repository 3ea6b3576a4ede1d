// Stands in for testlib's `inf`. Each read draws its value and prints it, or takes it from a legal
// input and records it.
//
// Standard input holds the request. Standard output gets the text or the recording, a NUL, and a
// summary. A text is its length, a blank and its bytes.

namespace banrye {

enum class Ending { accepted, rejected, too_long };

class Stream {
  public:
    unsigned line = 0;

    void start() {
        State &all = state();
        all.is_recording = number() != 0, all.is_lenient = number() != 0, all.is_dry = number() != 0;
        all.seed = number(), all.rounds = number(), all.max_bytes = number();
        for (long long count = number(); count > 0; count--) {
            Site &site = all.sites.emplace_back();
            site.key = number(), site.pattern = static_cast<Pattern>(number());
            for (long long *field : {&site.variant, &site.anchor, &site.radius, &site.floor, &site.ceiling, &site.letters, &site.places, &site.length_of}) {
                *field = number();
            }
            site.has_style = true, site.is_size = number() != 0, site.restarts = number() != 0;
            for (std::vector<std::string> *list : {&site.seen, &site.single, &site.sentinel}) {
                list->resize(number());
                for (std::string &word : *list) word = text();
            }
        }
        given = text();
    }

    void report() {
        std::string summary(1, '\0');
        for (const long long figure : {static_cast<long long>(ending), work, static_cast<long long>(bounds_hash >> 1)}) {
            summary += std::to_string(figure) + ' ';
        }
        for (const Site &site : state().sites) {
            if (site.reads == 0) continue;
            const Range bounds = Range{LLONG_MIN, LLONG_MAX}.within(site.bounds);
            for (const Wide figure : {Wide(site.key), Wide(site.kind), Wide(site.is_bounded), bounds.low, bounds.high}) {
                summary += std::to_string(static_cast<long long>(figure)) + ' ';
            }
        }
        if (ending == Ending::accepted && !state().is_dry) std::fwrite(output.data(), 1, output.size(), stdout);
        std::fwrite(summary.data(), 1, summary.size(), stdout);
        std::fflush(stdout);
    }

    template <class Condition, class... Words> void banrye_ensure(const Condition &holds, const Words &...) {
        if (!holds && !state().is_lenient) stop(Ending::rejected);
    }
    template <class... Words> [[noreturn]] void banrye_quit(const Words &...) { stop(Ending::rejected); }
    void banrye_set_test_case(int = 0) {}

    int readInt() { return static_cast<int>(integer({INT_MIN, INT_MAX}, "", false)); }
    int readInt(int low, int high, const std::string &name = "") { return static_cast<int>(integer({low, high}, name)); }
    long long readLong() { return static_cast<long long>(integer({-LLONG_MAX, LLONG_MAX}, "", false)); }
    long long readLong(Wide low, Wide high, const std::string &name = "") { return static_cast<long long>(integer({low, high}, name)); }
    template <class... Rest> std::vector<int> readInts(int count, int low, int high, const std::string &name = "", Rest...) {
        return list(count, [&] { return readInt(low, high, name); });
    }
    template <class... Rest> std::vector<long long> readLongs(int count, Wide low, Wide high, const std::string &name = "", Rest...) {
        return list(count, [&] { return readLong(low, high, name); });
    }
    unsigned long long readUnsignedLong(Wide low, Wide high, const std::string &name = "") {
        return readLong(low, std::min<Wide>(high, LLONG_MAX), name);
    }
    double readDouble(double low, double high, const std::string &name = "") { return readStrictDouble(low, high, 0, 9, name); }

    double readStrictDouble(double low, double high, int least_places, int most_places, const std::string &name = "") {
        Site &site = enter(name, Kind::number);
        if (state().is_recording) return std::atof(record(site, " \n").c_str());
        site.places = std::clamp<long long>(site.places, least_places, most_places);
        const double unit = std::pow(10.0, site.places);
        const Range bounds{Wide(std::max(-1e15, std::ceil(low * unit))), Wide(std::min(1e15, std::floor(high * unit)))};
        const double value = static_cast<double>(drawn(site, bounds)) / unit;
        char digits[64];
        std::snprintf(digits, sizeof digits, "%.*f", static_cast<int>(site.places), value);
        print(digits);
        return value;
    }

    std::string readToken() { return words("", "", " \n"); }
    std::string readToken(const std::string &pattern, const std::string &name = "") { return words(pattern, name, " \n"); }
    template <class Source> auto readToken(const Source &pattern, const std::string &name = "") -> decltype(pattern.src()) {
        return readToken(pattern.src(), name);
    }
    template <class... Arguments> std::vector<std::string> readTokens(int count, const Arguments &...arguments) {
        return list(count, [&] { return readToken(arguments...); });
    }
    std::string readLine(const std::string &pattern = "", const std::string &name = "") {
        std::string text = words(pattern, name, "\n");
        readEoln();
        return text;
    }
    template <class Source> auto readLine(const Source &pattern, const std::string &name = "") -> decltype(pattern.src()) {
        return readLine(pattern.src(), name);
    }

    template <class... Arguments> std::vector<std::string> readLines(int count, const Arguments &...arguments) {
        std::vector<std::string> lines(std::max(count, 0));
        for (std::string &text : lines) text = readLine(arguments...);
        return lines;
    }
    template <class... Arguments> std::vector<double> readDoubles(int count, const Arguments &...arguments) {
        return list(count, [&] { return readDouble(arguments...); });
    }
    template <class... Arguments> std::vector<double> readStrictDoubles(int count, const Arguments &...arguments) {
        return list(count, [&] { return readStrictDouble(arguments...); });
    }
    template <class... Arguments> void readTokenTo(std::string &text, const Arguments &...arguments) { text = readToken(arguments...); }
    template <class... Arguments> void readLineTo(std::string &text, const Arguments &...arguments) { text = readLine(arguments...); }

#define BANRYE_SYNONYM(synonym, read) \
    template <class... Arguments> auto synonym(Arguments &&...arguments) { return read(arguments...); }
    BANRYE_SYNONYM(readInteger, readInt)
    BANRYE_SYNONYM(readIntegers, readInts)
    BANRYE_SYNONYM(readReal, readDouble)
    BANRYE_SYNONYM(readReals, readDoubles)
    BANRYE_SYNONYM(readStrictReal, readStrictDouble)
    BANRYE_SYNONYM(readStrictReals, readStrictDoubles)
    BANRYE_SYNONYM(readWord, readToken)
    BANRYE_SYNONYM(readWords, readTokens)
    BANRYE_SYNONYM(readWordTo, readTokenTo)
    BANRYE_SYNONYM(readString, readLine)
    BANRYE_SYNONYM(readStrings, readLines)
    BANRYE_SYNONYM(readStringTo, readLineTo)

    char readChar() { return words("[^]", "", "")[0]; }
    char readChar(char character) {
        if (state().is_recording) position += position < given.size() ? 1 : 0;
        else print(std::string(1, character));
        return character;
    }
    char readSpace() { return readChar(' '); }
    void readEoln() { readChar('\n'); }
    void readEof() {}
    bool eof() { return is_at_end(position == given.size()); }
    bool seekEof() { return is_at_end(given.find_first_not_of(" \n", position) == std::string::npos); }
    bool eoln() {
        if (!is_at_end(position == given.size() || given[position] == '\n')) return false;
        readEoln();
        return true;
    }

  private:
    std::string given, output;
    size_t position = 0;
    Ending ending = Ending::accepted;
    // How much was read, whatever the numbers' digits; and a hash of all bounds.
    long long work = 0;
    unsigned long long bounds_hash = 0;

    static long long number() {
        long long value = 0;
        if (std::scanf("%lld", &value) != 1) std::abort();
        return value;
    }

    static std::string text() {
        std::string bytes(number(), ' ');
        if (std::getchar() != ' ' || std::fread(bytes.data(), 1, bytes.size(), stdin) != bytes.size()) std::abort();
        return bytes;
    }

    [[noreturn]] void stop(Ending why) {
        ending = why;
        std::exit(0);
    }

    void print(const std::string &text) {
        output += text;
        if (static_cast<long long>(output.size()) > state().max_bytes) stop(Ending::too_long);
    }

    template <class Read> auto list(int count, Read read) -> std::vector<decltype(read())> {
        std::vector<decltype(read())> values;
        for (int index = 0; index < count; index++) {
            if (index > 0) readSpace();
            values.push_back(read());
        }
        return values;
    }

    // Digits in a longer name are an index, as in `a[12]`, and not part of it, as in `x1`.
    Site &enter(const std::string &name, Kind kind) {
        unsigned hash = static_cast<unsigned>(kind);
        for (const char character : name) {
            if (name.size() <= 2 || character < '0' || character > '9') hash = hash * 31 + character;
        }
        const unsigned long long key = static_cast<unsigned long long>(line) << 32 | hash;
        std::deque<Site> &sites = state().sites;
        const auto found = std::find_if(sites.begin(), sites.end(), [&](const Site &site) { return site.key == key; });
        Site &site = found == sites.end() ? sites.emplace_back() : *found;
        site.key = key, site.kind = kind;
        if (++work > state().max_bytes) stop(Ending::too_long);
        return site;
    }

    void note_bounds(Site &site, Range bounds) {
        if (bounds.low > bounds.high) stop(Ending::rejected);
        site.bounds = {std::min(site.bounds.low, bounds.low), std::max(site.bounds.high, bounds.high)};
        bounds_hash = bounds_hash * 31 + static_cast<unsigned long long>(bounds.high);
    }

    void note(Site &site, const std::string &value) {
        output += std::to_string(site.key) + ' ' + std::to_string(value.size()) + ' ' + value + ' ';
        site.reads++;
    }

    // Without `stops`, one character.
    std::string record(Site &site, const std::string &stops) {
        if (position == given.size()) stop(Ending::rejected);
        const size_t end = stops.empty() ? position + 1 : std::min(given.size(), given.find_first_of(stops, position));
        std::string value = given.substr(position, end - position);
        position = end;
        note(site, value);
        return value;
    }

    static bool is_last_round(const Site &site) { return !site.sentinel.empty() && site.reads >= state().rounds; }

    Wide drawn(Site &site, Range bounds) {
        note_bounds(site, bounds);
        const Wide value = bounds.clamp(is_last_round(site) ? scaled(site.sentinel[0], site.places) : draw_number(site, bounds));
        State &all = state();
        site.reads++, site.index++, site.last = all.previous = value, all.previous_site = &site;
        if (!site.is_size) return value;
        all.sizes[1] = work == 1 ? std::max<Wide>(value, 1) : all.sizes[0], all.sizes[0] = std::max<Wide>(value, 1);
        for (Site &other : all.sites) {
            if (!other.restarts || other.index == 0) continue;
            other.index = 0;
            other.taken = {};
            other.single_places.clear();
        }
        return value;
    }

    Wide integer(Range bounds, const std::string &name, bool is_bounded = true) {
        Site &site = enter(name, Kind::number);
        site.is_bounded = is_bounded;
        if (state().is_recording) {
            note_bounds(site, bounds);
            return scaled(record(site, " \n"), 0);
        }
        const Wide value = drawn(site, bounds);
        print(std::to_string(static_cast<long long>(value)));
        return value;
    }

    std::string words(const std::string &source, const std::string &name, const std::string &stops) {
        Site &site = enter(name, Kind::text);
        const Alternatives &pattern = parsed(source.empty() ? "[^]+" : source);
        const Range lengths = repeats(pattern);
        site.is_bounded = lengths.high != unbounded;
        note_bounds(site, lengths);
        if (state().is_recording) return record(site, stops);
        std::string text = is_last_round(site) ? site.sentinel[0] : draw_text(site, pattern);
        if (text.empty() ? stops != "\n" : match_end(pattern, text, 0) != text.size()) stop(Ending::rejected);
        site.reads++, site.index++;
        work += static_cast<long long>(text.size());
        print(text);
        return text;
    }

    bool is_at_end(bool in_given) {
        Site &site = enter("", Kind::end);
        if (state().is_recording) {
            note(site, in_given ? "1" : "0");
            return in_given;
        }
        site.reads++;
        if (site.pattern == Pattern::seen) return one_of(site.seen) == "1";
        if (site.index++ < state().rounds) return false;
        site.index = 0;
        return true;
    }
};

inline Stream &stream() {
    static Stream *const stream = new Stream;
    return *stream;
}

inline Stream &stream_at(unsigned line) {
    stream().line = line;
    return stream();
}

inline void start() {
    stream().start();
    if (std::atexit([] { stream().report(); }) != 0) std::abort();
}

}  // namespace banrye

// A validator calls these alone or on `inf`, so each is a member too.
template <class... Arguments> void banrye_ensure(const Arguments &...arguments) { banrye::stream().banrye_ensure(arguments...); }
template <class... Words> [[noreturn]] void banrye_quit(const Words &...) { banrye::stream().banrye_quit(); }
inline void banrye_set_test_case(int = 0) {}

#undef ensure
#undef ensure_ext
#define ensure(...) banrye_ensure(__VA_ARGS__)
#define ensure_ext(...) banrye_ensure(__VA_ARGS__)
#define ensuref(...) banrye_ensure(__VA_ARGS__)
#define quitf(...) banrye_quit(__VA_ARGS__)
#define setTestCase banrye_set_test_case
#define unsetTestCase banrye_set_test_case
// testlib's own runs too, so that `validator.group()` and `validator.testset()` work.
#define registerValidation(...) (disableFinalizeGuard(), banrye::start(), registerValidation(__VA_ARGS__))
#define inf banrye::stream_at(__LINE__)

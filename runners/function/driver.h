// Calls a function-style solution: one JSON value a line in, one JSON value out.
//
// The parameters' types choose how values are read. Only headers that every such solution has are
// included, since another one could clash with the solution's global names.
#include <cstdio>
#include <cstdlib>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

#define BANRYE_TEXT(text) #text
#define BANRYE_C_NAME(prefix, name) BANRYE_TEXT(prefix) name

namespace banrye {

constexpr std::size_t MAX_NODES = 2000000;

int duplicate(int from) __asm__(BANRYE_C_NAME(__USER_LABEL_PREFIX__, "dup"));
int redirect(int from, int to) __asm__(BANRYE_C_NAME(__USER_LABEL_PREFIX__, "dup2"));
long write_to(int to, const void *bytes, std::size_t count) __asm__(BANRYE_C_NAME(__USER_LABEL_PREFIX__, "write"));

template <class Node, class = void> constexpr bool is_tree = false;
template <class Node> constexpr bool is_tree<Node, std::void_t<decltype(Node::left)>> = true;

inline void require(bool holds, const char *message = "banrye: the input does not fit the parameters\n") {
    if (!holds) {
        std::fputs(message, stderr);
        std::exit(1);
    }
}

class Reader {
    const char *at;

    void skip_blanks() {
        while (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t') ++at;
    }

    bool take(const char *word) {
        skip_blanks();
        const char *end = at;
        while (*word && *word == *end) ++word, ++end;
        if (!*word) at = end;
        return !*word;
    }

    template <class Read> void each(Read read_one) {
        require(take("["));
        if (take("]")) return;
        do read_one();
        while (take(","));
        require(take("]"));
    }

    // The UTF-8 of the four digits after a `u`. Half of a surrogate pair is refused.
    std::string character_by_code() {
        char digits[5] = {};
        for (int index = 0; index < 4; ++index) require((digits[index] = *++at));
        const long code = std::strtol(digits, nullptr, 16);
        require(code >> 11 != 0x1b);
        const char last = char(0x80 | (code & 0x3f));
        if (code < 0x80) return {char(code)};
        if (code < 0x800) return {char(0xc0 | code >> 6), last};
        return {char(0xe0 | code >> 12), char(0x80 | (code >> 6 & 0x3f)), last};
    }

    std::string text() {
        require(take("\""));
        std::string value;
        for (; *at != '"'; ++at) {
            const bool is_escape = *at == '\\';
            at += is_escape;
            require(*at);
            if (is_escape && *at == 'u') value += character_by_code();
            else value += !is_escape ? *at : *at == 'n' ? '\n' : *at == 't' ? '\t' : *at == 'r' ? '\r' : *at;
        }
        ++at;
        return value;
    }

    template <class Node> Node *nodes() {
        std::vector<Node *> all;
        each([&] { all.push_back(take("null") ? nullptr : new Node(read<int>())); });
        std::size_t used = 1;
        const auto child = [&] { return used < all.size() ? all[used++] : nullptr; };
        for (Node *node : all) {
            if (!node) continue;
            if constexpr (is_tree<Node>) {
                node->left = child();
                node->right = child();
            } else {
                node->next = child();
            }
        }
        return all.empty() ? nullptr : all[0];
    }

  public:
    explicit Reader(const char *input) : at(input) {}

    bool is_at_end() { return skip_blanks(), !*at; }

    template <class Value> Value read() {
        if constexpr (std::is_same_v<Value, bool>) {
            return take("true") || (require(take("false")), false);
        } else if constexpr (std::is_same_v<Value, char>) {
            const std::string value = text();
            require(value.size() == 1);
            return value[0];
        } else if constexpr (std::is_same_v<Value, std::string>) {
            return text();
        } else if constexpr (std::is_arithmetic_v<Value>) {
            using Wide = std::conditional_t<std::is_integral_v<Value>, long long, double>;
            char *end = nullptr;
            const Wide value = std::is_integral_v<Value> ? Wide(std::strtoll(at, &end, 10)) : Wide(std::strtod(at, &end));
            require(end != at && (!std::is_integral_v<Value> || Wide(Value(value)) == value));
            at = end;
            return Value(value);
        } else if constexpr (std::is_pointer_v<Value>) {
            return nodes<std::remove_pointer_t<Value>>();
        } else {
            Value values;
            each([&] { values.push_back(read<typename Value::value_type>()); });
            values.shrink_to_fit();  // So that the sanitizer sees a read past the end.
            return values;
        }
    }
};

template <class Value> void print(std::string &out, const Value &value);

// A linked list's values, or a tree's in level order.
template <class Node> void print_nodes(std::string &out, const Node *first) {
    std::vector<const Node *> all{first};
    for (std::size_t index = 0; index < all.size(); ++index) {
        require(all.size() <= MAX_NODES, "the nodes of the answer form a cycle\n");
        if (const Node *node = all[index]) {
            if constexpr (is_tree<Node>) {
                all.push_back(node->left);
                all.push_back(node->right);
            } else {
                all.push_back(node->next);
            }
        }
    }
    while (!all.empty() && !all.back()) all.pop_back();
    out += '[';
    for (const Node *node : all) {
        if (out.back() != '[') out += ',';
        out += node ? std::to_string(node->val) : "null";
    }
    out += ']';
}

template <class Value> void print(std::string &out, const Value &value) {
    char buffer[32];
    if constexpr (std::is_same_v<Value, bool>) {
        out += value ? "true" : "false";
    } else if constexpr (std::is_same_v<Value, char>) {
        print(out, std::string(1, value));
    } else if constexpr (std::is_same_v<Value, std::string>) {
        out += '"';
        for (const char byte : value) {
            if (byte == '"' || byte == '\\') out += '\\';
            if (byte >= 0 && byte < ' ') out.append(buffer, std::snprintf(buffer, sizeof buffer, "\\u%04x", byte));
            else out += byte;
        }
        out += '"';
    } else if constexpr (std::is_integral_v<Value>) {
        out += std::to_string(value);
    } else if constexpr (std::is_floating_point_v<Value>) {
        out.append(buffer, std::snprintf(buffer, sizeof buffer, "%.15g", double(value)));
    } else if constexpr (std::is_pointer_v<Value>) {
        print_nodes(out, value);
    } else {
        out += '[';
        for (const auto &one : value) {
            if (out.back() != '[') out += ',';
            print<typename Value::value_type>(out, one);
        }
        out += ']';
    }
}

// The first argument only carries the parameters' types. If the solution `prints`, that goes to standard error.
template <bool prints, class... Parameters, class Solve> int call(void (*)(Parameters...), Solve solve) {
    std::string input, out;
    char buffer[4096];
    while (const std::size_t count = std::fread(buffer, 1, sizeof buffer, stdin)) input.append(buffer, count);
    Reader reader(input.c_str());
    std::tuple<std::decay_t<Parameters>...> arguments{reader.read<std::decay_t<Parameters>>()...};
    require(reader.is_at_end());
    int output = 1;
    if constexpr (prints) {
        output = duplicate(1);
        redirect(2, 1);
    }
    if constexpr (std::is_void_v<decltype(std::apply(solve, arguments))>) {
        std::apply(solve, arguments);
        print(out, std::get<0>(arguments));
    } else {
        print(out, std::apply(solve, arguments));
    }
    out += '\n';
    for (std::size_t done = 0; done < out.size();) {
        const long count = write_to(output, out.data() + done, out.size() - done);
        require(count > 0, "cannot write the answer\n");
        done += std::size_t(count);
    }
    return 0;
}

}  // namespace banrye

#include "workloads/coherence/statements.hpp"

#include <algorithm>

namespace soctwin {
namespace {

bool is_mark_in(std::string_view token, std::string_view marks) {
    return token.size() == 1 && marks.find(token[0]) != std::string_view::npos;
}

bool spells(Token at, Token end, std::initializer_list<std::string_view> tokens) {
    return end - at >= static_cast<std::ptrdiff_t>(tokens.size()) && std::equal(tokens.begin(), tokens.end(), at);
}

bool is_step(Token at, Token end) { return spells(at, end, {"+", "+"}) || spells(at, end, {"-", "-"}); }

bool is_assignment(Token at, Token end) {
    if (end - at < 3) return false;
    if (*at == "=") return at[1] != "=";
    if (is_mark_in(*at, "<>")) return at[1] == *at && at[2] == "=";
    return is_mark_in(*at, "+-*/%&|^") && at[1] == "=";
}

Token before_brackets(Token first, const Tokens& body) {
    while (first != body.begin() && first[-1] == "(") --first;
    return first;
}

}  // namespace

Token next_outside(Token at, Token end, std::string_view marks) {
    for (int depth = 0; at != end; ++at) {
        if (depth == 0 && is_mark_in(*at, marks)) break;
        depth += is_mark_in(*at, "([{") ? 1 : is_mark_in(*at, ")]}") ? -1 : 0;
        if (depth < 0) break;
    }
    return at;
}

bool has_address_taken(Token first, const Tokens& body) {
    first = before_brackets(first, body);
    if (first - body.begin() < 2 || first[-1] != "&") return false;
    // After an operand it is an "and". A closing bracket may end a cast.
    return first[-2] != "&" && first[-2] != "]" && (!is_word(first[-2]) || first[-2] == "return");
}

bool may_be_changed(Token first, Token end, const Tokens& body) {
    if (has_address_taken(first, body)) return true;
    std::ptrdiff_t open = first - before_brackets(first, body);
    if (first - open - body.begin() >= 2 && is_step(first - open - 2, body.end())) return true;
    // Past the brackets around it, and the choice of a vector's lanes.
    while (body.end() - end > 2 && (*end == "." || (*end == ")" && open-- > 0))) end += *end == "." ? 2 : 1;
    return is_assignment(end, body.end()) || is_step(end, body.end());
}

std::vector<Token> initialised_names(Token type, const Tokens& body) {
    std::vector<Token> names;
    if (!is_wide_integer(*type) || (type != body.begin() && type[-1] == "short")) return names;
    for (auto name = type + 1; body.end() - name > 2 && is_word(*name) && name[1] == "=";) {
        names.push_back(name);
        name = next_outside(name, body.end(), ",;");
        if (name == body.end() || *name++ != ",") break;
    }
    return names;
}

std::optional<CountedLoop> counted_loop(Token at, const Tokens& body) {
    if (!spells(at, body.end(), {"for", "("})) return std::nullopt;
    CountedLoop loop;
    loop.end = loop.step = next_outside(at + 2, body.end(), "");
    loop.name = std::find_if_not(at + 2, loop.end, is_wide_integer);
    loop.start_end = next_outside(loop.name, loop.end, ",;");
    if (loop.name == at + 2 || loop.start_end - loop.name < 3 || loop.name[1] != "=") return std::nullopt;
    const std::string_view name = *loop.name;
    if (!spells(loop.start_end, loop.end, {";", name, "<"})) return std::nullopt;
    loop.includes_bound = spells(loop.start_end + 3, loop.end, {"="});
    loop.bound = loop.start_end + (loop.includes_bound ? 4 : 3);
    loop.bound_end = next_outside(loop.bound, loop.end, ";");
    if (spells(loop.bound_end, loop.end, {";", name, "+", "="}) && loop.end - loop.bound_end > 4) {
        loop.step = loop.bound_end + 4;
        return loop;
    }
    const bool is_by_one = spells(loop.bound_end, loop.end, {";", "+", "+", name}) ||
                           spells(loop.bound_end, loop.end, {";", name, "+", "+"});
    return is_by_one && loop.end - loop.bound_end == 4 ? std::optional{loop} : std::nullopt;
}

std::set<std::string_view> changing_names(const Tokens& body) {
    std::set<std::string_view> names;
    std::set<Token> harmless;
    for (auto at = body.begin(); at != body.end(); ++at) {
        for (const auto name : initialised_names(at, body)) harmless.insert(name);
        if (const auto loop = counted_loop(at, body))
            harmless.insert(std::find(loop->bound_end, loop->end, *loop->name));
        if (is_word(*at) && harmless.count(at) == 0 && may_be_changed(at, at + 1, body)) names.insert(*at);
    }
    return names;
}

}  // namespace soctwin

#include "common/text/expression.hpp"

#include <fmt/core.h>

#include <cctype>
#include <cmath>

#include "common/error.hpp"
#include "common/text/strings.hpp"

namespace soctwin {
namespace {

/// Also bounds the depth of the recursion.
constexpr std::size_t longest_expression = 256;

class Parser {
public:
    Parser(std::string_view text, const Variables& variables) : text_{text}, variables_{variables} {}

    double whole() {
        if (text_.size() > longest_expression) fail(fmt::format("it is longer than {} characters", longest_expression));
        const double value = sum();
        if (next() != '\0') fail(fmt::format("unexpected {}", quote(text_.substr(at_))));
        if (!std::isfinite(value)) fail("the result is not a finite number");
        return value;
    }

private:
    [[noreturn]] void fail(const std::string& problem) const {
        throw InputError{
            fmt::format("cannot work out {} (a number, or a formula like 3*n + 1): {}", quote(text_), problem)};
    }

    char next() {
        while (text_[at_] == ' ') ++at_;
        return text_[at_];
    }

    bool take(char sign) {
        if (next() != sign) return false;
        ++at_;
        return true;
    }

    double sum() {
        double value = product();
        while (next() == '+' || next() == '-') value += text_[at_++] == '+' ? product() : -product();
        return value;
    }

    double product() {
        double value = power();
        while (next() == '*' || next() == '/') value = text_[at_++] == '*' ? value * power() : value / power();
        return value;
    }

    double power() {
        if (take('-')) return -power();
        const double base = atom();
        return take('^') ? std::pow(base, power()) : base;
    }

    double atom() {
        if (take('(')) {
            const double value = sum();
            if (!take(')')) fail("a ')' is missing");
            return value;
        }
        const auto first = static_cast<unsigned char>(next());
        if (std::isalpha(first) != 0 || first == '_') return variable();
        const char* start = text_.c_str() + at_;
        char* end = nullptr;
        const double value = c_strtod(start, &end);
        if (end == start) fail("a number or a name is missing");
        at_ += static_cast<std::size_t>(end - start);
        return value;
    }

    double variable() {
        const std::size_t start = at_;
        while (std::isalnum(static_cast<unsigned char>(text_[at_])) != 0 || text_[at_] == '_') ++at_;
        const std::string name = text_.substr(start, at_ - start);
        if (const auto found = variables_.find(name); found != variables_.end()) return found->second;
        std::vector<std::string> names;
        for (const auto& entry : variables_) names.push_back(entry.first);
        fail(fmt::format("no size is named {}; {}", quote(name), suggest(name, names)));
    }

    std::string text_;
    const Variables& variables_;
    std::size_t at_ = 0;
};

}  // namespace

double evaluate(std::string_view expression, const Variables& variables) {
    return Parser{expression, variables}.whole();
}

}  // namespace soctwin

#pragma once

#include <map>
#include <string>
#include <string_view>

namespace soctwin {

using Variables = std::map<std::string, double, std::less<>>;

/// Evaluates numbers and variables joined by + - * / ^ and parentheses, such as "3*n + 1".
/// Throws an InputError without a place if the text is malformed or the result is not finite.
double evaluate(std::string_view expression, const Variables& variables);

}  // namespace soctwin

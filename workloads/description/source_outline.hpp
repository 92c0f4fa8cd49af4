#pragma once

#include <string_view>
#include <vector>

namespace soctwin {

/// Words and single punctuation marks, as views into the source.
using Tokens = std::vector<std::string_view>;

/// A function or a macro.
struct Definition {
    std::string_view name;
    bool is_macro = false;
    Tokens parameters;
    /// With a function's attributes and return type.
    Tokens body;
};

bool is_word(std::string_view token);

/// The definitions in OpenCL C, without comments, and with only the opening quote of a literal. Both branches of an #if
/// are kept.
std::vector<Definition> outline(std::string_view source);

}  // namespace soctwin

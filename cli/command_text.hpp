#pragma once

#include <string>

#include "common/console/program.hpp"
#include "common/yaml/node.hpp"

namespace soctwin::cli {

/// A value as typed after `flag`, for the strict readers.
yaml::Node typed_after(const std::string& flag, const std::string& text);

/// A whole number given after `flag`. Throws an InputError outside the bounds.
std::optional<std::size_t> count_after(const Arguments& arguments, const std::string& flag, std::size_t least,
                                       std::size_t most);

/// How a command ends: with its JSON, or with its summary.
inline void print_result(bool as_json, const Json& json, std::string_view summary) {
    as_json ? print_json(json) : print(summary);
}

}  // namespace soctwin::cli

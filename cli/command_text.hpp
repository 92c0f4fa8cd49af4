#pragma once

#include <string>

#include "common/console/command_line.hpp"
#include "common/yaml/node.hpp"

namespace soctwin::cli {

/// A value as typed after `flag`, for the strict readers.
yaml::Node typed_after(const std::string& flag, const std::string& text);

/// A whole number given after `flag`. Throws an InputError outside the bounds.
std::optional<std::size_t> count_after(const Arguments& arguments, const std::string& flag, std::size_t least,
                                       std::size_t most);

}  // namespace soctwin::cli

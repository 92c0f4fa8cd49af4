#pragma once

#include <string>
#include <vector>

#include "common/console/command_line.hpp"
#include "common/overrides.hpp"

namespace soctwin::cli {

/// The words as a line that a POSIX shell splits into those words again.
std::string shell_line(const std::vector<std::string>& words);

/// A setting as --set takes it, less the dotted keys in `dropped`. Empty if nothing of it is left.
std::vector<std::string> setting_words(Override setting, const std::vector<std::string>& dropped = {});

/// The scenario and its flags as they were typed, less what they say of the dotted keys in `dropped`.
std::vector<std::string> scenario_words(const Arguments& arguments, const std::vector<std::string>& dropped = {});

/// A value as typed after `flag`, for the strict readers.
yaml::Node typed_after(const std::string& flag, const std::string& text);

/// A whole number given after `flag`. Throws an InputError outside the bounds.
std::optional<std::size_t> count_after(const Arguments& arguments, const std::string& flag, std::size_t least,
                                       std::size_t most);

}  // namespace soctwin::cli

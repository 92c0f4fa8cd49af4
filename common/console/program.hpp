#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string_view>

#include "common/console/command_line.hpp"

namespace soctwin::cli {

/// Keeps keys in the order written.
using Json = nlohmann::ordered_json;

/// Parses, runs, prints any error, and returns the exit status.
int run_program(const Command& program, int argc, char** argv);

Option json_option();

void print(std::string_view text);
void print_json(const Json& document);
/// To standard error, so that it never mixes with JSON.
void warn(std::string_view message);
/// A line on standard error, if that is a terminal or there is a caller.
void progress(std::string_view step);
/// Whether our Python package runs this program. It then ends with its parent, and each step is a line "progress: ...".
bool has_a_caller();

}  // namespace soctwin::cli

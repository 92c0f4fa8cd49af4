#pragma once

#include "common/console/command_line.hpp"

// Made from the commands themselves, so that none can fall behind --help.
namespace soctwin {

/// A manual page for section 1, in roff.
std::string manual_page(const Command& program, const std::string& version);

std::string bash_completion(const Command& program);

/// A JSON list of the commands that run, with their options. The Python package's functions are written from it.
std::string command_list(const Command& program);

}  // namespace soctwin

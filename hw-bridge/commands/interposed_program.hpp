#pragma once

#include "common/child_process.hpp"
#include "common/console/command_line.hpp"

// Starting a user's program with the interposer preloaded.
namespace soctwin::bridge {

inline constexpr const char* interposer_name = "libsoctwin-interposer.so";

bool has_interposer();

/// COMMAND and --from-source.
std::vector<Option> program_flags();
/// Throws an InputError if there is no such program.
ChildProcess::Setup interposed_program(const Arguments& flags);

/// The program may be stopped from the terminal. What it did until then is still reported.
void outlive_interrupts();

}  // namespace soctwin::bridge

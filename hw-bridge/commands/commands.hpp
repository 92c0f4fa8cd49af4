#pragma once

#include "common/console/command_line.hpp"

namespace soctwin::bridge {

Command probe_command();
Command run_command();
Command tune_command();
Command threads_command();
Command campaign_command();
Command record_command();
Command split_command();
Command classify_command();
Command restore_command();
Command serve_command();

}  // namespace soctwin::bridge

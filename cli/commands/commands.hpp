#pragma once

#include "common/command_line.hpp"

namespace soctwin::cli {

Command import_command();

}  // namespace soctwin::cli

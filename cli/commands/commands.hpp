#pragma once

#include "common/command_line.hpp"

namespace soctwin::cli {}  // namespace soctwin::cli

#pragma once

#include <functional>
#include <string>

namespace soctwin::bridge {

/// Takes a line that the user should see, since only the program's commands print.
using Notify = std::function<void(const std::string&)>;

}  // namespace soctwin::bridge

#pragma once

#include <string>
#include <string_view>

#include "common/error.hpp"

namespace soctwin::logs {

/// A log's bytes as UTF-8, from Unicode or Windows-1252. Throws an InputError if the file is binary.
std::string decode_log(std::string_view bytes, const Place& place);

}  // namespace soctwin::logs

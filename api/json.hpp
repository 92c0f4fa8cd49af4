#pragma once

#include <nlohmann/json_fwd.hpp>

namespace soctwin::api {

/// Keeps keys in the order written.
using Json = nlohmann::ordered_json;

}  // namespace soctwin::api

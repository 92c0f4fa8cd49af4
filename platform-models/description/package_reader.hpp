#pragma once

#include "common/yaml/reader.hpp"
#include "platform-models/thermal/block_model.hpp"

namespace soctwin {

/// Reads `thermal.package`. What it leaves out has its default.
Package read_package(const yaml::Value& value);

}  // namespace soctwin

#pragma once

#include "common/demand.hpp"
#include "common/text/expression.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin {

Demand read_demand(const yaml::Value& value, const Variables& sizes, const NdRange& range);

}  // namespace soctwin

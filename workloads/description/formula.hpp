#pragma once

#include <cstdint>

#include "common/text/expression.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin {

/// A number that a workload file may give as a formula of its sizes.
double read_formula(const yaml::Value& value, const Variables& sizes, yaml::Range range);

/// The `sizes` of a workload. Their formulas may use each other in any order, but not in a circle.
Variables read_sizes(const yaml::Fields& workload);

/// A formula for a whole number of at least 1.
std::uint64_t read_count(const yaml::Value& value, const Variables& sizes, std::uint64_t most);

/// A formula, or a size with its unit, such as "4 KiB".
Bytes read_byte_count(const yaml::Value& value, const Variables& sizes, yaml::Range range);

/// Bytes, with two digits for each.
std::vector<std::byte> read_hexadecimal(const yaml::Value& value);

}  // namespace soctwin

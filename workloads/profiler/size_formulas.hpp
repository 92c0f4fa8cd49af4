#pragma once

#include <string>
#include <vector>

#include "common/yaml/node.hpp"

namespace soctwin::profiler {

/// A launch's demand, profiled again with one of the workload's sizes changed.
struct Variation {
    std::string size;
    double usual = 0;
    double changed = 0;
    yaml::Node demand;
};

/// Whether two demands have the same references, so that their numbers can be paired.
bool is_alike(const yaml::Node& demand, const yaml::Node& other);

/// Replaces each number that follows the sizes by a formula of them: a product of powers, with a constant term
/// if only one size matters. Each variation must be alike to `demand`.
void write_as_formulas(yaml::Node& demand, const std::vector<Variation>& variations);

}  // namespace soctwin::profiler

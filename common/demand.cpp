#include "common/demand.hpp"

#include <algorithm>

namespace soctwin {
namespace {

/// The area under the piecewise-linear profile from 0 to `position`.
double area_up_to(const std::vector<double>& profile, double position) {
    const auto segments = static_cast<double>(profile.size() - 1);
    double area = 0;
    for (std::size_t i = 0; i + 1 < profile.size(); ++i) {
        const double covered = std::clamp(position * segments - static_cast<double>(i), 0.0, 1.0);
        area += covered * (profile[i] + 0.5 * covered * (profile[i + 1] - profile[i]));
    }
    return area / segments;
}

}  // namespace

double Demand::passes(const Access& access) const {
    double count = 1;
    for (std::size_t depth = 0; depth < access.loop_stride.size(); ++depth) count *= trips(access, depth);
    return count;
}

double Demand::loads() const {
    double count = 0;
    for (const Access& access : accesses) count += access.loads * passes(access);
    return count;
}

double Demand::stores() const {
    double count = 0;
    for (const Access& access : accesses) count += access.stores * passes(access);
    return count;
}

double Demand::integer_instructions(Bytes register_size) const {
    return integer_ops +
           std::min(vector_integer_ops, integer_ops) * std::max(vector_integer_size / register_size - 1, 0.0);
}

double Demand::memory_instructions(Bytes register_size, double store_weight) const {
    double count = 0;
    for (const Access& access : accesses) {
        // Several accesses in one pass may be the parts of one element.
        const auto of = [&](double each) {
            return std::max(each, std::min(each, 1.0) * (access.element / register_size));
        };
        count += (of(access.loads) + store_weight * of(access.stores)) * passes(access);
    }
    return count;
}

double Demand::relative_cost(double from, double to) const {
    if (cost_profile.size() < 2 || to <= from) return 1;
    const double area = area_up_to(cost_profile, to) - area_up_to(cost_profile, from);
    return area / (to - from) / area_up_to(cost_profile, 1);
}

}  // namespace soctwin

#pragma once

#include <string>
#include <vector>

namespace soctwin {

namespace yaml {
class Value;
}

/// Which work-groups a device's share is made of.
enum class Layout {
    /// One unbroken range each, in the devices' order.
    contiguous,
    /// Dealt out in turn, so that a share of the groups is that share of the work.
    interleaved,
};

enum class SplitMethod { shares, balanced, dynamic, guided };

struct Split {
    SplitMethod method = SplitMethod::balanced;
    /// For `shares`: one per device, summing to 1.
    std::vector<double> shares;
};

std::string_view name_of(Layout layout);
std::string_view name_of(SplitMethod method);

Layout read_layout(const yaml::Value& value);

/// Reads a method's name or a map of shares. If the shares sum to less than 1 and the device
/// named "gpu" has none, it takes the rest.
Split read_split(const yaml::Value& value, const std::vector<std::string>& devices);

}  // namespace soctwin

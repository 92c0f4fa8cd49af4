#pragma once

#include <optional>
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

/// The devices that a split may name.
struct SplitDevices {
    std::vector<std::string> names;
    /// Those that are GPUs, apart from their further core groups.
    std::vector<std::string> gpus = {};

    /// The one that takes what the shares leave: the GPU, or among several the one that "gpu" names.
    std::optional<std::size_t> taker() const;
};

/// Reads a method's name, or a map of shares.
Split read_split(const yaml::Value& value, const SplitDevices& devices);

}  // namespace soctwin

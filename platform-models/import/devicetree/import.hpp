#pragma once

#include <filesystem>
#include <optional>

#include "common/yaml/node.hpp"

namespace soctwin::devicetree {

/// Something that the tree lacks.
struct Assumption {
    /// The platform key that was filled in.
    std::string key;
    std::string text;
};

struct Import {
    /// A whole platform. What the tree gave is marked as published, and the rest as assumed.
    yaml::Node platform = yaml::Node::map();
    std::vector<Assumption> assumed;
    /// What the tree has and the platform does not, a sentence each.
    std::vector<std::string> left_out;
    std::vector<std::string> warnings;
};

/// Throws an InputError if the blob is unsound or describes no CPU. `speed_bin` is the CPUs'.
Import import_platform(const std::filesystem::path& blob, std::optional<unsigned> speed_bin = {});

}  // namespace soctwin::devicetree

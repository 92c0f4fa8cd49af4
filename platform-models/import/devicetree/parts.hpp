#pragma once

#include "common/text/quantity_text.hpp"
#include "platform-models/import/devicetree/domains.hpp"
#include "platform-models/import/devicetree/import.hpp"

// The parts of `import_platform`.
namespace soctwin::devicetree {

inline yaml::Node from_tree(std::string text) {
    return yaml::Node::scalar(std::move(text), {yaml::Origin::published, "", "device tree"});
}

inline yaml::Node by_default(std::string text) { return yaml::Node::scalar(std::move(text), {yaml::Origin::assumed}); }

/// Enough digits that no two operating points or trips merge.
template <typename Q>
std::string exact_text(Q quantity) {
    return to_text(quantity, 10);
}

/// The clusters from slowest to fastest, then the GPUs, then the memory. Throws an InputError if there is no CPU.
std::vector<Domain> find_domains(const Tree& tree, std::optional<unsigned> speed_bin, Import& import);
std::vector<Domain> find_clusters(const Tree& tree, std::optional<unsigned> speed_bin, Import& import);
/// Reads the points of domains that are of one speed bin.
void read_operating_points(const Tree& tree, std::vector<Domain>& domains, std::optional<unsigned> speed_bin,
                           Import& import);

/// Lays what the tree says of each domain over the bundled device that suits it.
void add_devices(const Tree& tree, const std::vector<Domain>& domains, Import& import);
/// Adds the zones, and a level of cooling for each state of the fan. The devices must be there.
void add_zones(const Tree& tree, const std::vector<Domain>& domains, Import& import);

}  // namespace soctwin::devicetree

#include <algorithm>

#include "common/scenario_document.hpp"
#include "common/text/strings.hpp"
#include "platform-models/devicetree/parts.hpp"

namespace soctwin::devicetree {

Import import_platform(const std::filesystem::path& blob) {
    using yaml::Node;
    const Tree tree{blob};
    const std::vector<Domain> domains = find_domains(tree);
    Import import;
    const std::string model = printable(tree.root().text("model")).substr(0, 200);
    import.platform.put("description", Node::scalar((model.empty() ? "A board" : model) + ", from its device tree"));
    yaml::set_path(import.platform, "validation.level", Node::scalar("none"));
    add_devices(tree, domains, import);

    const Node generic = load_platform_document("generic-soc");
    import.platform.put("thermal", *generic.find("thermal")).erase("zones");
    import.assumed.push_back(
        {"thermal.package", "the floorplan is laid out from the areas, in the package of generic-soc"});
    add_zones(tree, domains, import);
    import.platform.put("runtime", *generic.find("runtime")).put("host", Node::scalar(domains.front().name));
    import.assumed.push_back({"runtime", "launch costs as generic-soc, with the host on " + domains.front().name});

    std::sort(import.left_out.begin(), import.left_out.end());
    import.left_out.erase(std::unique(import.left_out.begin(), import.left_out.end()), import.left_out.end());
    return import;
}

}  // namespace soctwin::devicetree

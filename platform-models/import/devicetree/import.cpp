#include <fmt/core.h>

#include <algorithm>

#include "common/scenario_document.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/reader.hpp"
#include "platform-models/import/devicetree/parts.hpp"

namespace soctwin::devicetree {
namespace {

using yaml::Node;
using yaml::Value;

/// The package of generic-soc suits processors that switch up to this much.
constexpr Watts generic_package_power{12};
/// With a block for each of more cores, the thermal network would be too slow or too large.
constexpr double most_cores_with_own_blocks = 64;

double cores_of(const Node& device) { return Value{*device.find("cores")}.number(yaml::positive); }

/// With every core busy at its top clock.
Watts switching_power(const Node& devices) {
    Watts power;
    for (const Node& device : devices.children) {
        const Node* capacitance = yaml::find_path(device, "power.capacitance");
        if (capacitance == nullptr) continue;
        const Node* owner = device.find("group_of");
        const Node& points = *(owner != nullptr ? *devices.find(owner->text) : device).find("operating_points");
        const Node& top = points.children.back();
        const double volts = Value{top.children.at(1)}.quantity<Volts>(yaml::positive).value();
        power += Watts{cores_of(device) * Value{*capacitance}.quantity<Farads>(yaml::positive).value() * volts * volts *
                       Value{top.children.at(0)}.quantity<Hertz>(yaml::positive).value()};
    }
    return power;
}

/// No tree describes the cooling, so the package is generic-soc's, with a sink that grows for a chip that needs it.
void add_package(const Node& generic, const std::vector<Domain>& domains, Import& import) {
    Node& devices = *import.platform.find("devices");
    const Watts power = switching_power(devices);
    double cpu_cores = 0;
    for (const Domain& domain : domains)
        cpu_cores += domain.kind == DeviceKind::cpu ? cores_of(*devices.find(domain.name)) : 0;
    for (const Domain& domain : domains) {
        if (domain.kind == DeviceKind::cpu && cpu_cores > most_cores_with_own_blocks)
            devices.find(domain.name)->put("heats", Node::scalar(domain.name));
    }

    Node& thermal = import.platform.put("thermal", *generic.find("thermal"));
    thermal.erase("zones");
    std::string text = "the floorplan is laid out from the areas, in the package of generic-soc";
    if (const double growth = power / generic_package_power; growth > 1) {
        Node& package = *thermal.find("package");
        const auto convection = Value{*package.find("convection")}.quantity<KelvinPerWatt>(yaml::positive);
        const auto fins = Value{*package.find("convection_capacitance")}.quantity<JoulesPerKelvin>(yaml::positive);
        package.put("convection", by_default(to_text(convection / growth, 3)));
        package.put("convection_capacitance", by_default(to_text(fins * growth, 3)));
        text += fmt::format(", with a sink for {}", to_text(power, 2));
    }
    import.assumed.push_back({"thermal.package", text});
}

}  // namespace

Import import_platform(const std::filesystem::path& blob, std::optional<unsigned> speed_bin) {
    const Tree tree{blob};
    Import import;
    const std::vector<Domain> domains = find_domains(tree, speed_bin, import);
    const std::string model = printable(tree.root().text("model")).substr(0, 200);
    import.platform.put("description", Node::scalar((model.empty() ? "A board" : model) + ", from its device tree"));
    yaml::set_path(import.platform, "validation.level", Node::scalar("none"));
    add_devices(tree, domains, import);

    const Node generic = load_platform_document("generic-soc");
    add_package(generic, domains, import);
    add_zones(tree, domains, import);
    import.platform.put("runtime", *generic.find("runtime")).put("host", Node::scalar(domains.front().name));
    import.assumed.push_back({"runtime", "launch costs as generic-soc, with the host on " + domains.front().name});

    std::sort(import.left_out.begin(), import.left_out.end());
    import.left_out.erase(std::unique(import.left_out.begin(), import.left_out.end()), import.left_out.end());
    return import;
}

}  // namespace soctwin::devicetree

#include <fmt/core.h>

#include "common/text/strings.hpp"
#include "platform-models/import/hotspot/files.hpp"
#include "platform-models/import/hotspot/lines.hpp"

namespace soctwin::hotspot {

std::map<std::string, Material> read_materials(const std::filesystem::path& path) {
    Lines lines{path, largest_list_bytes};
    std::map<std::string, Material> materials;
    while (lines.next()) {
        if (lines.words().size() != 1) {
            throw InputError{lines.place(),
                             "expected a material's name alone; its state, conductivity and heat capacity follow, "
                             "a line each"};
        }
        const std::string name{lines.words()[0]};
        if (materials.count(name) > 0)
            throw InputError{lines.place(), fmt::format("the material {} appears twice; keep one", quote(name))};
        const auto move_to = [&](std::string_view what) {
            if (lines.next() && lines.words().size() == 1) return;
            throw InputError{lines.place(), fmt::format("expected {} of {}, alone on its line", what, quote(name))};
        };
        const auto number = [&](std::string_view what, double least, double most) {
            move_to(what);
            return lines.number(0, what, least, most);
        };
        move_to("the state");
        const std::string state = lower_case(lines.words()[0]);
        if (state != "solid" && state != "fluid") {
            throw InputError{lines.place(), fmt::format("the state of {} is {}; write solid or fluid", quote(name),
                                                        quote(lines.words()[0]))};
        }
        Material& material = materials[name];
        material.conductivity_w_per_m_k = number("the conductivity in W/m/K", 1e-3, 1e6);
        material.heat_capacity_j_per_m3_k = number("the heat capacity in J/m3/K", 1e2, 1e9);
        if (state == "fluid") number("the viscosity in Pa s", 0, 1e6);
    }
    if (materials.empty()) throw InputError{lines.place(), "the file lists no materials; add those that are named"};
    return materials;
}

}  // namespace soctwin::hotspot

#include "common/stand_in_parts.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>

#include "common/text/strings.hpp"
#include "common/yaml/load.hpp"

namespace soctwin {
namespace {

using yaml::Value;

bool matches(const Value& patterns, const std::vector<std::string>& names) {
    for (const Value& pattern : patterns.one_or_more()) {
        const auto fits = [&](const std::string& name) {
            return fnmatch(pattern.text().c_str(), name.c_str(), 0) == 0;
        };
        if (std::any_of(names.begin(), names.end(), fits)) return true;
    }
    return false;
}

}  // namespace

StandIn stand_in_for(const DeviceTraits& traits) {
    const yaml::Node defaults = yaml::load(bundle_root() / "configs/device-trees/defaults.yaml");
    const Value rules = Value{defaults}.fields({"description", "rules"}).required("rules");
    for (const Value& rule : rules.items()) {
        const yaml::Fields fields = rule.fields({"kind", "compatible", "only", "has", "device", "cores"});
        if (fields.required("kind").text() != name_of(traits.kind)) continue;
        if (const auto only = fields.optional("only"); only && !starts_with(traits.name, only->text())) continue;
        if (const auto property = fields.optional("has"); property && !traits.has_property(property->text())) continue;
        const auto patterns = fields.optional("compatible");
        if (patterns && !matches(*patterns, traits.compatible)) continue;
        const std::string& name = fields.required("device").text();
        StandIn stand_in{name, yaml::load_extended(locate(device_folder, name, rule.place()), device_folder),
                         patterns.has_value()};
        if (const auto cores = fields.optional("cores")) stand_in.device.put("cores", cores->node());
        return stand_in;
    }
    rules.fail(fmt::format("no rule fits every {}; add one without 'compatible'", name_of(traits.kind)));
}

}  // namespace soctwin

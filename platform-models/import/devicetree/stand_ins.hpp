#pragma once

#include "common/stand_in_parts.hpp"
#include "platform-models/import/devicetree/domains.hpp"

namespace soctwin::devicetree {

inline StandIn stand_in_for(const Domain& domain) {
    const auto has = [&](const std::string& property) { return domain.cell(property).has_value(); };
    return soctwin::stand_in_for(DeviceTraits{domain.kind, domain.name, domain.compatible(), has});
}

}  // namespace soctwin::devicetree

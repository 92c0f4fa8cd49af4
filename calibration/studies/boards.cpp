#include "calibration/studies/boards.hpp"

#include "common/text/quantity_text.hpp"

namespace soctwin {

DeviceId device_named(const Platform& platform, const std::string& name) {
    if (const auto device = find_id(platform.devices, name)) return *device;
    throw RunError{"the platform has no device '" + name + "'"};
}

void request_frequency(Scenario& scenario, DeviceId device, Hertz frequency) {
    const Device& described = scenario.platform.devices[device];
    const std::vector<OperatingPoint>& points = scenario.platform.clocks[described.clock].points;
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (points[i].frequency != frequency) continue;
        scenario.conditions.requested_points[described.clock] = i;
        return;
    }
    throw RunError{"'" + described.name + "' has no operating point at " + to_text(frequency)};
}

}  // namespace soctwin

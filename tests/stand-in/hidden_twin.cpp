#include "tests/stand-in/hidden_twin.hpp"

#include <algorithm>

#include "tests/stand-in/options.hpp"

namespace soctwin::stand_in {

void HiddenTwin::Unit::job_finished() {
    is_busy = false;
    last_busy = to_seconds(now());
    sc_core::sc_pause();
}

HiddenTwin::HiddenTwin() : described_{load_platform(root() / "hidden.yaml")} {
    perturb(described_);
    platform_ = described_;
    std::vector<std::pair<DeviceId, DeviceId>> origins;
    for (const DeviceId id : described_.processors) {
        origins.emplace_back(id, id);
        if (described_.devices[id].kind() != DeviceKind::cpu) continue;
        const Device& cluster = described_.devices[id];
        for (std::size_t index = 0; index < cluster.cores; ++index) {
            Device one = cluster;
            one.cores = 1;
            one.heats = {cluster.heats[index]};
            if (index == 0) {
                platform_.devices[id] = one;
                continue;
            }
            one.name += std::to_string(index);
            platform_.processors.push_back(DeviceId{platform_.devices.size()});
            platform_.devices.add(one);
            origins.emplace_back(platform_.processors.back(), id);
        }
    }
    Conditions conditions = default_conditions(platform_);
    for (std::size_t& point : conditions.requested_points) point = 0;
    soc_ = std::make_unique<Soc>("soc", platform_, conditions);
    for (const auto& [id, origin] : origins) {
        Unit& unit =
            units_.emplace_back(("unit_" + platform_.devices[id].name).c_str(), id, described_.devices[origin]);
        soc_->processor(id).listeners.bind(unit);
        (unit.whole.kind() == DeviceKind::cpu ? cores_ : gpus_).push_back(&unit);
    }
    kernel_.elaborate();
}

bool HiddenTwin::is_loaded(ClockId clock) const {
    const bool is_memory = platform_.devices[platform_.main_memory()].clock == clock;
    return std::any_of(units_.begin(), units_.end(), [&](const Unit& unit) {
        return (is_memory || unit.whole.clock == clock) && (unit.is_busy || time() - unit.last_busy < milliseconds(50));
    });
}

void HiddenTwin::start(Unit& unit, const Job& job) {
    unit.is_busy = true;
    soc_->processor(unit.id).start(job);
}

void HiddenTwin::advance_to(Seconds time) {
    kernel_.run_until(to_time(time));
    if (soc_->monitor().has_stopped()) throw std::logic_error{"the board is down: " + soc_->monitor().status().cause};
}

HiddenTwin& twin() {
    // Never destroyed, since the bridge's own statics may use it until the process ends.
    static auto* const one = new HiddenTwin;
    return *one;
}

}  // namespace soctwin::stand_in

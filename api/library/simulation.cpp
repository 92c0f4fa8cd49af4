#include <fmt/core.h>

#include "api/library/public_calls.hpp"
#include "platform-models/description/readers.hpp"
#include "sim/engine/simulate.hpp"

namespace soctwin::api {

struct Simulation::Content {
    soctwin::Scenario scenario;
    soctwin::Simulation run{lower(scenario)};

    explicit Content(soctwin::Scenario given) : scenario{std::move(given)} {}
};

Simulation::Simulation(const Scenario& scenario)
    : content_{with_public_errors([&] { return std::make_unique<Content>(scenario.content_->scenario); })} {}

Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

State Simulation::advance(double seconds) {
    if (!(seconds >= 0)) throw Error{fmt::format("advance: a run cannot go on for {} s; give 0 or more", seconds)};
    with_public_errors([&] { content_->run.advance(Seconds{seconds}); });
    return state();
}

State Simulation::state() const { return content_->run.state(); }

Result Simulation::finish() {
    return with_public_errors([&] { return content_->run.finish(); });
}

void Simulation::set_frequency(const std::string& device, const std::string& frequency) {
    const Platform& platform = content_->scenario.platform;
    with_public_errors([&] {
        const DeviceId id = read_id(yaml::Value{argument("set_frequency", device)}, platform.devices, "device");
        const std::size_t point =
            read_operating_point(yaml::Value{argument("set_frequency", frequency)}, platform.clock_of(id));
        content_->run.set_frequency(platform.devices[id].clock, point);
    });
}

void Simulation::set_split(const std::map<std::string, double>& shares) {
    if (shares.empty()) throw Error{"set_split: there are no shares; give at least one device's"};
    yaml::Node split = yaml::Node::map();
    split.place = Place{"set_split"};
    for (const auto& [device, share] : shares)
        split.put(device, argument("set_split", fmt::format("{}", share))).key_place = split.place;
    with_public_errors(
        [&] { content_->run.set_shares(read_device_split(yaml::Value{split}, content_->scenario.platform).shares); });
}

void Simulation::set_fan_level(std::size_t level) {
    const std::size_t levels = content_->scenario.platform.thermal.network.fan_levels();
    if (levels == 1) throw Error{"set_fan_level: the platform has no fan; give a link one resistance for each level"};
    if (level >= levels)
        throw Error{fmt::format("set_fan_level: there is no level {}; choose from 0 to {}", level, levels - 1)};
    with_public_errors([&] { content_->run.set_fan_level(level); });
}

void Simulation::set_ambient_c(double ambient_c) {
    with_public_errors([&] {
        const yaml::Node ambient = argument("set_ambient_c", fmt::format("{} C", ambient_c));
        content_->run.set_ambient(yaml::Value{ambient}.quantity<Celsius>(plausible_temperature));
    });
}

}  // namespace soctwin::api

#include "api/library/public_calls.hpp"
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
    with_public_errors([&] { content_->run.advance(Seconds{seconds}); });
    return state();
}

State Simulation::state() const { return content_->run.state(); }

Result Simulation::finish() {
    return with_public_errors([&] { return content_->run.finish(); });
}

void Simulation::set_frequency(const std::string& device, const std::string& frequency) {
    with_public_errors([&] { content_->run.set_frequency(device, frequency); });
}

void Simulation::set_split(const std::map<std::string, double>& shares) {
    with_public_errors([&] { content_->run.set_split(shares); });
}

void Simulation::set_fan_level(std::size_t level) {
    with_public_errors([&] { content_->run.set_fan_level(level); });
}

void Simulation::set_ambient_c(double ambient_c) {
    with_public_errors([&] { content_->run.set_ambient_c(ambient_c); });
}

}  // namespace soctwin::api

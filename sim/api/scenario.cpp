#include <cmath>
#include <cstdlib>

#include "common/scenario_document.hpp"
#include "include/soctwin/soctwin.hpp"
#include "sim/engine/simulate.hpp"
#include "sim/scenario/idle_settings.hpp"
#include "sim/scenario/plugins.hpp"

namespace soctwin::api {
namespace {

/// Callers cannot name our own exceptions, whose header is not installed.
template <typename Action>
auto with_public_errors(Action action) {
    try {
        return action();
    } catch (const InputError& error) {
        throw Error{error.what()};
    } catch (const RunError& error) {
        throw Error{error.what()};
    }
}

yaml::Node argument(const std::string& function, const std::string& text) {
    yaml::Node node = yaml::Node::scalar(text);
    node.place = Place{function};
    return node;
}

}  // namespace

struct Scenario::Content {
    soctwin::Scenario scenario;
};

Scenario::Scenario(const std::string& name_or_path, const std::vector<std::string>& settings, const char* bundle) {
    // The caller's program is not beside the bundle, as ours are. A folder that the user chose stands.
    if (*bundle != '\0') setenv("SOCTWIN_HOME", bundle, 0);
    with_public_errors([&] {
        const yaml::Node document = load_scenario_document(name_or_path, parse_overrides(settings));
        content_ = std::make_unique<Content>(Content{read_scenario(yaml::Value{document})});
        refuse_idle_settings(document, content_->scenario);
    });
}

Scenario::Scenario(Scenario&& other) noexcept = default;
Scenario& Scenario::operator=(Scenario&& other) noexcept = default;
Scenario::~Scenario() = default;

void Scenario::set_governor(const std::string& device, MakeGovernor make) {
    const Platform& platform = content_->scenario.platform;
    const yaml::Node name = argument("set_governor", device);
    with_public_errors([&] {
        const std::size_t clock =
            platform.devices[yaml::Value{name}.one_of(names_of(platform.devices), "device")].clock;
        GovernorFactory factory = adopt_governor(std::move(make), platform.clocks[clock], yaml::Value{name});
        std::vector<GovernorFactory>& governors = content_->scenario.conditions.governors;
        governors.resize(platform.clocks.size());
        governors[clock] = std::move(factory);
    });
}

void Scenario::set_splitter(MakeSplitter make) {
    content_->scenario.split = {SplitMethod::dynamic, {}};
    content_->scenario.kernel_shares.clear();
    with_public_errors([&] { adopt_splitter(std::move(make), content_->scenario); });
}

Result Scenario::simulate() const {
    const soctwin::Result run = with_public_errors([&] { return soctwin::simulate(content_->scenario); });
    Result result{std::string{name_of(run.status.outcome)},
                  run.whole_time().value_or(Seconds{NAN}).value(),
                  run.whole_energy().value_or(Joules{NAN}).value(),
                  {},
                  {},
                  {},
                  find_limit(run).text};
    for (const soctwin::DeviceResult& device : run.devices) {
        result.devices[device.name] = {run.whole_energy(device).value_or(Joules{NAN}).value(), device.time.busy.value(),
                                       device.work_groups, in_megahertz(device.mean_frequency),
                                       device.throttled.value()};
    }
    for (const soctwin::SensorResult& sensor : run.sensors)
        result.sensors[sensor.name] = {sensor.peak.value(), sensor.mean.value()};
    if (!run.is_finished()) result.stopped_s = run.time.value();
    if (run.first_throttle) result.first_throttle_s = run.first_throttle->value();
    return result;
}

}  // namespace soctwin::api

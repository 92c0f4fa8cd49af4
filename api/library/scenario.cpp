#include "api/library/public_calls.hpp"
#include "common/files/bundle.hpp"
#include "common/scenario_document.hpp"
#include "sim/engine/running_board.hpp"
#include "sim/engine/simulate.hpp"
#include "sim/scenario/idle_settings.hpp"
#include "sim/scenario/plugins.hpp"
#include "sim/scenario/python_link.hpp"

namespace soctwin::api {

Scenario::Scenario(const std::string& name_or_path, const std::vector<std::string>& settings, const char* bundle) {
    set_default_bundle(bundle);
    PythonLink::start_anew();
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
        const ClockId clock = clock_named(platform, "set_governor", device);
        content_->scenario.conditions.governors[clock] =
            adopt_governor(std::move(make), platform.clocks[clock], yaml::Value{name});
        content_->scenario.has_own_policy = true;
    });
}

void Scenario::set_splitter(MakeSplitter make) {
    with_public_errors([&] { adopt_splitter(std::move(make), content_->scenario); });
    content_->scenario.split = {SplitMethod::dynamic, {}};
    content_->scenario.kernel_shares.clear();
}

void Scenario::set_scheduler(MakeScheduler make) {
    const yaml::Node name = argument("set_scheduler", "own");
    with_public_errors([&] { adopt_scheduler(std::move(make), yaml::Value{name}, content_->scenario); });
}

Result Scenario::simulate() const {
    return with_public_errors([&] { return soctwin::simulate(content_->scenario); });
}

}  // namespace soctwin::api

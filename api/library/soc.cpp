#include <fmt/core.h>

#include "api/library/soc_content.hpp"
#include "common/yaml/reader.hpp"
#include "platform-models/systemc/time.hpp"
#include "sim/engine/simulate.hpp"

namespace soctwin::api {
namespace {

/// Launches and clock switches take tens of microseconds.
constexpr double fewest_ticks_per_second = 1e6;

void adopt_time_resolution() {
    const sc_core::sc_time resolution = sc_core::sc_get_time_resolution();
    const double ticks = std::round(1 / resolution.to_seconds());
    if (ticks < fewest_ticks_per_second) {
        throw InputError{
            fmt::format("Soc: the time resolution is {}, which is too coarse to time a launch; set 1 us or finer",
                        resolution.to_string())};
    }
    ticks_per_second = ticks;
}

}  // namespace

Soc::Content::Content(const sc_core::sc_module_name& name, soctwin::Scenario given, Workload workload)
    : sc_module{name},
      scenario{std::move(given)},
      graph{workload == Workload::runs ? std::optional{lower(scenario)} : std::nullopt} {
    soctwin::Soc& soc = board.soc();
    const Platform& platform = scenario.platform;
    for (const Sensor& sensor : platform.thermal.sensors) {
        const double reading_c = soc.sensor(temperatures_c.size()).reading().value();
        temperatures_c.emplace_back(("temperature_c_" + sensor.name).c_str(), reading_c);
    }
    for (const ClockId id : platform.clocks.ids()) {
        const std::string& clock = platform.clocks[id].name;
        frequencies_mhz.emplace_back(("frequency_mhz_" + clock).c_str(), in_megahertz(soc.clock(id).point().frequency));
        throttled.emplace_back(("throttled_" + clock).c_str());
        soc.clock(id).listeners.bind(*this);
    }
    soc.thermal().add_watcher(*this);
    soc.monitor().share_kernel(changed_);
    SC_METHOD(publish);
    sensitive << changed_;
}

void Soc::Content::publish() {
    soctwin::Soc& soc = board.soc();
    for (std::size_t i = 0; i < temperatures_c.size(); ++i) temperatures_c[i] = soc.sensor(i).reading().value();
    for (const ClockId id : scenario.platform.clocks.ids()) {
        const ClockDomain& clock = soc.clock(id);
        frequencies_mhz[id.index()] = in_megahertz(clock.point().frequency);
        throttled[id.index()] = clock.state().point < clock.state().requested;
    }
    done = soc.monitor().has_stopped();
    if (soc.monitor().has_stopped() && graph && !result) result = board.result();
    if (soc.monitor().has_halted() && !overheated.read()) soc.switch_off();
    overheated = soc.monitor().has_halted();
}

RunningBoard& Soc::Content::started_board(const char* function) {
    if (!is_bound_)
        throw InputError{Place{function},
                         "the simulation has not started; call it later, or put the setting in the scenario"};
    return board;
}

Soc::Soc(const sc_core::sc_module_name& name, const Scenario& scenario, Workload workload) : sc_module{name} {
    with_public_errors([&] {
        adopt_time_resolution();
        content_ = std::make_unique<Content>("board", scenario.content_->scenario, workload);
    });
}

Soc::~Soc() = default;

Soc::Signal<double> Soc::temperature_c(const std::string& sensor) const {
    const std::vector<std::string> names = names_of(content_->scenario.platform.thermal.sensors);
    return content_->temperatures_c[with_public_errors(
        [&] { return yaml::Value{argument("temperature_c", sensor)}.one_of(names, "sensor"); })];
}

Soc::Signal<double> Soc::frequency_mhz(const std::string& device) const {
    return content_->frequencies_mhz[with_public_errors(
        [&] { return clock_named(content_->scenario.platform, "frequency_mhz", device).index(); })];
}

Soc::Signal<bool> Soc::throttled(const std::string& device) const {
    return content_->throttled[with_public_errors(
        [&] { return clock_named(content_->scenario.platform, "throttled", device).index(); })];
}

Soc::Signal<bool> Soc::done() const { return content_->done; }

Soc::Signal<bool> Soc::overheated() const { return content_->overheated; }

void Soc::trace(sc_core::sc_trace_file* file) const {
    const auto add = [&](const auto& signal) {
        sc_core::sc_trace(file, signal, std::string{name()} + "." + signal.basename());
    };
    std::for_each(content_->temperatures_c.begin(), content_->temperatures_c.end(), add);
    std::for_each(content_->frequencies_mhz.begin(), content_->frequencies_mhz.end(), add);
    std::for_each(content_->throttled.begin(), content_->throttled.end(), add);
    add(content_->done);
    add(content_->overheated);
}

State Soc::state() const { return content_->board.state(); }

Result Soc::result() const {
    if (!content_->graph) throw Error{"result: the workload was left out, so there is none; read state()"};
    if (!content_->result)
        throw Error{"result: the workload has not finished; wait until done() rises, or read state()"};
    return *content_->result;
}

void Soc::set_frequency(const std::string& device, const std::string& frequency) {
    with_public_errors([&] { content_->started_board("set_frequency").set_frequency(device, frequency); });
}

void Soc::set_split(const std::map<std::string, double>& shares) {
    with_public_errors([&] { content_->started_board("set_split").set_split(shares); });
}

void Soc::set_fan_level(std::size_t level) {
    with_public_errors([&] { content_->started_board("set_fan_level").set_fan_level(level); });
}

void Soc::set_ambient_c(double ambient_c) {
    with_public_errors([&] { content_->started_board("set_ambient_c").set_ambient_c(ambient_c); });
}

}  // namespace soctwin::api

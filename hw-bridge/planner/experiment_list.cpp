#include "hw-bridge/planner/experiment_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "common/text/strings.hpp"
#include "common/yaml/load.hpp"
#include "hw-bridge/system/host_array.hpp"

namespace soctwin::bridge {
namespace {

using Device = DeviceAbilities;

/// Most experiments run this far up a clock's table, where a board seldom throttles.
constexpr double cool_clock = 0.7;
/// A rail's monitor averages over a quarter of a second, and a fit takes power only from runs of 2 s or more.
constexpr double short_run_s = 3;
/// A die settles in seconds, and a heat sink in minutes.
constexpr double step_s = 20;
constexpr double settling_s = 8;
constexpr double soak_s = 110;
constexpr double hot_check_s = 60;
/// On a machine that does not throttle, other programs disturb a time more than heat does, so runs are repeated.
constexpr double repeats = 5;

Hertz point_at(const Device& device, double along) {
    return device.points[static_cast<std::size_t>(std::lround(along * static_cast<double>(device.points.size() - 1)))];
}

/// The value of `each` that sets those points of a device's table. Nothing varies if its clock cannot be set.
std::string at_clocks(const Device& device, std::initializer_list<double> alongs) {
    if (device.points.size() < 2) return "{}";
    std::vector<std::string> values;
    for (const double along : alongs) values.push_back(megahertz_text(point_at(device, along)));
    values.erase(std::unique(values.begin(), values.end()), values.end());
    return fmt::format("{{frequency.{}: [{}]}}", device.name, join(values));
}

class Lister {
public:
    Lister(const Abilities& abilities, Effort effort) : abilities_{abilities}, effort_{effort} {
        for (const Device& device : abilities.processors) {
            if (!device.is_group) devices_.push_back(&device);
            if (!device.is_group) names_.push_back(device.name);
        }
    }

    ExperimentList run(const std::vector<SizedProgram>& programs) {
        const std::string fan =
            abilities_.fan_duties.empty() ? "" : fmt::format("fan: {:g}", abilities_.fan_duties.back());
        list_.defaults =
            yaml::parse(fmt::format("{{frequency: {}, duration: {:g} s, {}}}", clocks_at(cool_clock), short_run_s, fan),
                        "the plan");
        for (const Device* device : devices_) add_power_and_arithmetic(*device);
        for (const Device& device : abilities_.processors) {
            if (device.compute_units > 0)
                add("{{name: launch-{0}, load: launch, devices: {0}, duration: 1 s}}", device.name);
        }
        for (const Device* device : devices_) add_memory(*device);
        add_contention();
        add_exchange();
        for (const SizedProgram& program : programs) add_runs_alone(program);
        if (abilities_.has_temperature) add_heat();
        for (const SizedProgram& program : programs) add_checks(program);
        if (programs.empty() && (abilities_.has_temperature || abilities_.has_power)) {
            add("{{name: check-heat, role: check, load: heat, devices: {}, frequency: {}, lead: 2 s, duration: {}}}",
                devices_.back()->name, clocks_at(1), scaled(hot_check_s));
        }
        return list_;
    }

private:
    template <typename... Values>
    void add(const std::string& pattern, const Values&... values) {
        list_.experiments.children.push_back(yaml::parse(fmt::format(fmt::runtime(pattern), values...), "the plan"));
    }

    bool has_room_for(Worth worth, const std::string& what) {
        if (worth > effort_.least_worth && std::count(list_.dropped.begin(), list_.dropped.end(), what) == 0)
            list_.dropped.push_back(what);
        return worth <= effort_.least_worth;
    }

    std::string scaled(double seconds) const { return fmt::format("{:.0f} s", std::ceil(seconds * effort_.share)); }

    std::string clocks_at(double along) const {
        std::vector<std::string> entries;
        for (const Device* device : devices_) {
            if (!device->points.empty())
                entries.push_back(device->name + ": " + megahertz_text(point_at(*device, along)));
        }
        return "{" + join(entries) + "}";
    }

    /// Enough work-items to fill the largest GPU, and on a card enough rounds to hide its launches.
    std::string arithmetic_sizes() const {
        const Device& last = *devices_.back();
        return fmt::format("{{items: {}, rounds: {}}}", 4096 * std::max<std::uint64_t>(last.compute_units, 4),
                           last.is_card ? 8192 : 1024);
    }

    /// Far beyond the caches of all those devices, but within the machine's memory. A power of two.
    static double beyond_caches(const std::vector<const Device*>& devices) {
        double bytes = 0x1p26;
        for (const Device* device : devices)
            bytes = std::max({bytes, 4 * device->last_cache.value(), device->is_card ? 0x1p29 : 0});
        return std::exp2(std::min(std::ceil(std::log2(bytes)),
                                  std::floor(std::log2(static_cast<double>(physical_memory_bytes()) / 8))));
    }

    static std::string stream_sizes(const std::vector<const Device*>& devices) {
        return fmt::format("{{n: {:.0f}}}", beyond_caches(devices) / 8);
    }

    void add_power_and_arithmetic(const Device& device) {
        const bool shows_power = abilities_.has_power || abilities_.has_temperature;
        const bool is_first = &device == devices_.front();
        if (shows_power && (is_first || device.points.size() > 1) &&
            has_room_for(Worth::useful, "idling at several clocks"))
            add("{{name: idle-{}, load: idle, duration: 2 s, each: {}}}", device.name,
                at_clocks(device, {0, 0.2, 0.4, 0.6, 0.8, 0.9, 1}));
        const bool sweeps =
            shows_power && device.points.size() > 1 && has_room_for(Worth::useful, "arithmetic at several clocks");
        add("{{name: arithmetic-{0}, load: arithmetic, devices: {0}, sizes: {1}, lead: 0.5 s, each: {2}}}", device.name,
            arithmetic_sizes(), sweeps ? at_clocks(device, {0.2, 0.45, cool_clock, 0.85}) : "{}");
        if (abilities_.has_power && has_room_for(Worth::extra, "operands that flip few bits")) {
            add("{{name: toggle-{0}, load: toggle, devices: {0}, sizes: {1}, lead: 0.5 s, each: {{sizes.random_bits: "
                "[0, 23]}}}}",
                device.name, arithmetic_sizes());
        }
    }

    void add_memory(const Device& device) {
        add("{{name: stream-{0}, load: stream, devices: {0}, sizes: {1}, lead: 0.5 s}}", device.name,
            stream_sizes({&device}));
        if (device.cores.empty()) return;
        if (device.cores.size() > 1)
            add("{{name: stream-{0}, load: stream, devices: {0}, sizes: {1}, duration: 1 s}}", device.cores[0],
                stream_sizes({&device}));
        add("{{name: latency-{}, load: latency, devices: {}, duration: 1 s, each: {{sizes.bytes: [{:.0f}, {:.0f}, "
            "{:.0f}]}}}}",
            device.name, device.cores[0], device.first_cache.value() / 4, device.first_cache.value() * 4,
            beyond_caches({&device}));
    }

    void add_contention() {
        std::vector<const Device*> masters;
        std::copy_if(devices_.begin(), devices_.end(), std::back_inserter(masters),
                     [](const Device* device) { return !device->is_card; });
        const auto chaser =
            std::find_if(masters.rbegin(), masters.rend(), [](const Device* device) { return !device->cores.empty(); });
        if (chaser == masters.rend()) return;
        const Device& cpu = **chaser;
        const std::string chase = fmt::format("load: latency, devices: {}, sizes: {{bytes: {:.0f}}}, duration: 1 s",
                                              cpu.cores[0], beyond_caches({&cpu}));
        const std::string sizes = stream_sizes(masters);
        for (const Device* other : masters) {
            if (other == &cpu) continue;
            add("{{name: stream-{0}-{1}, load: stream, devices: [{0}, {1}], sizes: {2}}}", cpu.name, other->name,
                sizes);
            add("{{name: latency-beside-{0}, {1}, beside: {{load: stream, devices: {0}, sizes: {2}}}}}", other->name,
                chase, sizes);
        }
        if (masters.size() == 1 && cpu.cores.size() > 1) {
            add("{{name: latency-beside-{}, {}, beside: {{load: stream, devices: [{}], sizes: {}}}}}", cpu.name, chase,
                fmt::join(cpu.cores.begin() + 1, cpu.cores.end(), ", "), sizes);
        }
        if (abilities_.memory.points.size() > 1 && has_room_for(Worth::useful, "a slower memory clock"))
            add("{{name: latency-memory, {}, each: {}}}", chase, at_clocks(abilities_.memory, {0.5}));
    }

    void add_exchange() {
        const std::vector<const Device*> devices = program_devices(abilities_);
        if (devices.size() < 2 || !has_room_for(Worth::useful, "copies between the devices")) return;
        add("{{name: exchange, workload: micro/exchange, split: {{{}: 0.5, {}: 0.5}}, iterations: 10, duration: 1 s, "
            "each: {{sizes.n: [4096, 1048576], layout: [contiguous, interleaved]}}}}",
            devices[0]->name, devices[1]->name);
    }

    void add_heat() {
        const std::string step = fmt::format("load: heat, sizes: {}, lead: 2 s, duration: {}, rest: {}",
                                             arithmetic_sizes(), scaled(step_s), scaled(step_s));
        if (!abilities_.watched_cores.empty() && has_room_for(Worth::useful, "a heat step on each core"))
            add("{{name: heat-core, {}, frequency: {}, each: {{devices: [{}]}}}}", step, clocks_at(1),
                join(abilities_.watched_cores));
        add("{{name: heat, {}, each: {{devices: [{}]}}}}", step, join(names_));
        const std::string soak = fmt::format("load: heat, sizes: {}, devices: [{}], lead: 2 s, duration: {}, rest: {}",
                                             arithmetic_sizes(), join(names_), scaled(soak_s), scaled(step_s));
        const std::vector<double>& duties = abilities_.fan_duties;
        if (duties.empty()) add("{{name: soak, {}}}", soak);
        for (auto duty = duties.rbegin(); duty != duties.rend(); ++duty) {
            if (duty == duties.rbegin() || duty + 1 == duties.rend() ||
                has_room_for(Worth::useful, "the fan's middle speeds"))
                add("{{name: fan-{:.0f}, {}, fan: {:g}, frequency: {}}}", 100 * *duty, soak, *duty, clocks_at(0.5));
        }
        // Leakage and the throttling itself show only at the temperatures of the checks.
        if (abilities_.throttles) add("{{name: hot, {}, {}}}", soak, flat_out());
    }

    std::string flat_out() const {
        return "frequency: " + clocks_at(1) +
               (abilities_.fan_duties.empty() ? "" : fmt::format(", fan: {:g}", abilities_.fan_duties.front()));
    }

    /// The keys of a run of about `seconds`, if one iteration takes `iteration`.
    std::string run_of(const SizedProgram& program, std::uint64_t size, Seconds iteration, double seconds,
                       double lead_s) const {
        const double iterations = std::max(std::ceil(seconds / iteration.value()), 2.0);
        const double count = abilities_.throttles ? 1 : std::max(std::round(repeats * effort_.share), 1.0);
        return fmt::format(
            "workload: polybench/{}, sizes: {{n: {}}}, iterations: {:.0f}, warm_up: 1, lead: {:g} s, repeats: {:.0f}",
            program.name, size, iterations, abilities_.has_temperature ? lead_s : 0, count);
    }

    void add_runs_alone(const SizedProgram& program) {
        const std::vector<const Device*> devices = program_devices(abilities_);
        for (std::size_t i = 0; i < devices.size(); ++i) {
            const Device& device = *devices[i];
            // Without a meter, the power of a program shows in how far it warms a settled board.
            const double lead_s = abilities_.has_power ? 1 : std::ceil(settling_s * effort_.share) + 1;
            // Two clocks tell cycles from stalls. The lower one may take twice as long as the trial.
            const double slowest = device.points.size() > 1 ? device.points.back() / point_at(device, 0.35) : 1;
            add("{{name: {0}-{1}, {2}, split: {{{1}: 1}}, duration: {3:.0f} s, each: {4}, rest: {5} s}}", program.name,
                device.name, run_of(program, program.size, program.times[i], short_run_s, lead_s),
                std::ceil(slowest * short_run_s), at_clocks(device, {0.35, cool_clock}), abilities_.has_power ? 1 : 0);
        }
    }

    void add_checks(const SizedProgram& program) {
        const std::vector<const Device*> devices = program_devices(abilities_);
        const double seconds = abilities_.throttles ? std::ceil(hot_check_s * effort_.share) : short_run_s;
        // The lead shows how warm the board is, and so when it will throttle.
        const double lead_s = abilities_.throttles ? std::ceil(step_s * effort_.share) : 2;
        // Throttling and contention make a run longer than its devices' times alone say.
        const std::string settings = fmt::format("role: check, {}, duration: {:.0f} s", flat_out(), 1.5 * seconds);
        if (devices.size() == 1) {
            const double smaller =
                std::pow(static_cast<double>(program.other_size) / static_cast<double>(program.size), 2);
            add("{{name: check-{}, {}, {}, split: {{{}: 1}}}}", program.name, settings,
                run_of(program, program.other_size, smaller * program.times[0], seconds, lead_s), devices[0]->name);
            return;
        }
        const double level = program.times[1] / (program.times[0] + program.times[1]);
        // At the second share the first device ends last, and at the level one either may.
        for (const double share : {level, std::min(1.5 * level, (1 + level) / 2)}) {
            if (share != level && !has_room_for(Worth::useful, "a second share of each co-run")) continue;
            const std::string own = fmt::format("{:.3g}", share);
            add("{{name: check-{}-{}, {}, {}, split: {{{}: {}, {}: {:.12g}}}}}", program.name, own, settings,
                run_of(program, program.size, share * program.times[0], seconds, lead_s), devices[0]->name, own,
                devices[1]->name, 1 - std::stod(own));
        }
    }

    const Abilities& abilities_;
    Effort effort_;
    /// Without the further core groups.
    std::vector<const Device*> devices_;
    std::vector<std::string> names_;
    ExperimentList list_{{}, yaml::Node::list(), {}};
};

}  // namespace

ExperimentList list_experiments(const Abilities& abilities, const std::vector<SizedProgram>& programs, Effort effort) {
    return Lister{abilities, effort}.run(programs);
}

}  // namespace soctwin::bridge

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "common/scenario_document.hpp"
#include "common/text/strings.hpp"
#include "platform-models/description/readers.hpp"
#include "platform-models/governors/linux_kernel.hpp"

namespace soctwin {
namespace {

using yaml::Fields;
using yaml::Value;

void read_heat(const std::optional<Value>& thermal, const std::vector<Value>& devices, Platform& platform) {
    const yaml::Node nothing = yaml::Node::map();
    const Fields parts = thermal.value_or(Value{nothing})
                             .fields({"package", "floorplan", "fitted_die", "nodes", "links", "fan_level", "fan_duty",
                                      "sensing", "sensors", "zones", "leakage_step", "runaway"});
    if (parts.optional("package") || parts.optional("floorplan")) read_die(parts, devices, platform);
    read_thermal(parts, platform);
    const std::vector<std::string> nodes = names_of(platform.thermal.network.nodes);
    for (std::size_t i = 0; i < devices.size(); ++i) {
        const auto heats = Fields{devices[i]}.optional("heats");
        if (!heats || !platform.devices[i].heats.empty()) continue;
        for (const Value& name : heats->one_or_more()) platform.devices[i].heats.push_back(name.one_of(nodes, "node"));
    }
    for (const Value& zone : parts.entries("zones")) platform.thermal.zones.push_back(read_zone(zone, platform));
    fit_network_to_devices(parts.optional("fitted_die"), devices, platform);
}

/// The other keys of `power` only scale these.
bool states_a_power_term(const yaml::Node& device) {
    const auto terms = {"capacitance", "idle_capacitance", "base", "leakage", "transfer_energy"};
    return std::any_of(terms.begin(), terms.end(), [&](const std::string& term) {
        const yaml::Node* stated = yaml::find_path(device, "power." + term);
        return stated != nullptr && stated->kind != yaml::Node::Kind::null;
    });
}

ThreadCosts read_thread_costs(const Value& value) {
    const Fields fields =
        value.fields({"create_cycles", "cached_stacks", "fresh_stack_cycles", "wake", "claim_cycles", "limit"});
    constexpr yaml::Range counts{0, 1e12};
    ThreadCosts costs;
    fields.read("create_cycles", costs.create_cycles, counts);
    fields.read("cached_stacks", costs.cached_stacks, counts);
    fields.read("fresh_stack_cycles", costs.fresh_stack_cycles, counts);
    fields.read("wake", costs.wake, {0, 10});
    fields.read("claim_cycles", costs.claim_cycles, counts);
    if (const auto limit = fields.optional("limit")) costs.limit = limit->whole(1, 1'000'000'000);
    return costs;
}

RuntimeSetup read_runtime(const std::optional<Value>& value, const Platform& platform) {
    RuntimeSetup runtime;
    for (std::size_t i = 0; i < platform.processor_count(); ++i) runtime.devices.push_back(i);
    if (!value) return runtime;
    const Fields fields = value->fields({"setup", "host", "enqueue_cycles", "devices", "threads"});
    if (const auto threads = fields.optional("threads")) runtime.threads = read_thread_costs(*threads);
    fields.read("setup", runtime.setup);
    fields.read("enqueue_cycles", runtime.enqueue_cycles, {0, 1e12});
    if (const auto devices = fields.optional("devices")) runtime.devices = read_processors(*devices, platform);
    std::vector<std::string> cpus;
    for (const Device& device : platform.devices) {
        if (device.kind == DeviceKind::cpu) cpus.push_back(device.name);
    }
    if (const auto host = fields.optional("host")) runtime.host = host->one_of(cpus, "CPU");
    return runtime;
}

void read_lineage(const Value& value, RuntimeSetup& runtime) {
    std::vector<std::string> setups;
    for (const Value& name : value.fields({"setups", "hardware", "name"}).required("setups").one_or_more())
        setups.push_back(name.text());
    // It starts from the stated set-up, unless --set has since stated another.
    if (setups.back() != runtime.setup) return;
    runtime.setup = setups.front();
    runtime.inherited_setups.assign(setups.begin() + 1, setups.end());
}

}  // namespace

std::string_view name_of(DeviceKind kind) {
    if (kind == DeviceKind::memory) return "memory";
    return kind == DeviceKind::cpu ? "cpu" : "gpu";
}

std::vector<std::string> Platform::processor_names() const {
    std::vector<std::string> names = names_of(devices);
    names.pop_back();
    return names;
}

bool Platform::states_power(std::size_t device) const {
    return std::count(unpowered.begin(), unpowered.end(), device) == 0;
}

bool Platform::states_rail_power(std::size_t clock) const {
    return std::none_of(unpowered.begin(), unpowered.end(),
                        [&](std::size_t device) { return devices[device].clock == clock; });
}

std::vector<std::size_t> read_processors(const Value& names, const Platform& platform) {
    std::vector<std::size_t> chosen;
    for (const Value& name : names.one_or_more()) {
        const std::size_t device = name.one_of(platform.processor_names(), "device");
        if (std::count(chosen.begin(), chosen.end(), device) > 0) {
            name.fail(fmt::format("{} is named twice; keep one", quote(name.text())));
        }
        chosen.push_back(device);
    }
    std::sort(chosen.begin(), chosen.end());
    return chosen;
}

void read_environment(const Fields& fields, Environment& environment) {
    fields.read("ambient", environment.ambient, plausible_temperature);
    const auto start = fields.optional("start");
    if (!start) return;
    const std::string& text = start->text();
    if (text == "idle" || text == "ambient") {
        environment.start = {text == "idle" ? StartState::Kind::idle : StartState::Kind::ambient, {}};
    } else if (text.empty() || std::isalpha(static_cast<unsigned char>(text.front())) != 0) {
        start->fail(fmt::format("{} is not a start; valid: idle, ambient, or a temperature like 50 C", quote(text)));
    } else {
        environment.start = {StartState::Kind::uniform, start->quantity<Celsius>(plausible_temperature)};
    }
}

Platform read_platform(const Value& document) {
    const Fields fields = document.fields({"name", "description", "devices", "thermal", "environment", "runtime",
                                           "calibration", "validation", "lineage", "linux"});
    Platform platform;
    platform.name = "platform";
    fields.read("name", platform.name);
    fields.read("description", platform.description);

    const Value written = fields.required("devices");
    const yaml::Node arranged = arrange_devices(written);
    const std::vector<Value> devices = Value{arranged, written.path()}.entries();
    for (const Value& entry : devices) {
        if (!states_a_power_term(entry.node())) platform.unpowered.push_back(platform.devices.size());
        read_device(entry, platform);
    }

    read_heat(fields.optional("thermal"), devices, platform);
    if (const auto environment = fields.optional("environment")) {
        read_environment(environment->fields({"ambient", "start"}), platform.environment);
    }
    platform.runtime = read_runtime(fields.optional("runtime"), platform);
    // A scenario reads this again for its governors, as it does their tunables.
    if (const auto kernel = fields.optional("linux")) read_linux_kernel(*kernel);
    if (const auto lineage = fields.optional("lineage")) read_lineage(*lineage, platform.runtime);
    platform.new_parts = read_new_parts(fields, devices);
    return platform;
}

Platform load_platform(const std::string& name_or_path) {
    const yaml::Node document = load_platform_document(name_or_path);
    return read_platform(Value{document});
}

}  // namespace soctwin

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

/// step_wise acts only when a reading changes, so in whole degrees it would let a slow node drift far past its trip.
/// Boards read such nodes with thermistors, in thousandths. A step that a user states stands.
void refine_thermistors(const Fields& parts, Platform& platform) {
    constexpr Kelvin thermistor_step{0.001};
    const yaml::Node* common = yaml::find_path(parts.self().node(), "sensing.step");
    if (common != nullptr && common->provenance.origin != yaml::Origin::published) return;
    for (const ThermalZone& zone : platform.thermal.zones) {
        if (!starts_with(zone.policy, "step_wise")) continue;
        for (const std::size_t index : zone.sensors) {
            Sensor& sensor = platform.thermal.sensors[index];
            const auto heats_it = [&](const Device& device) {
                return std::count(device.heats.begin(), device.heats.end(), sensor.node) > 0;
            };
            if (std::none_of(platform.devices.begin(), platform.devices.end(), heats_it) &&
                yaml::find_path(parts.self().node(), "sensors." + sensor.name + ".step") == nullptr)
                sensor.step = thermistor_step;
        }
    }
}

void read_heat(const std::optional<Value>& thermal, const DeviceEntries& devices, Platform& platform) {
    const yaml::Node nothing = yaml::Node::map();
    const Fields parts = thermal.value_or(Value{nothing})
                             .fields({"package", "floorplan", "fitted_die", "nodes", "links", "fan_level", "fan_duty",
                                      "sensing", "sensors", "zones", "leakage_step", "runaway"});
    if (parts.optional("package") || parts.optional("floorplan")) read_die(parts, devices, platform);
    read_thermal(parts, platform);
    for (const DeviceId id : devices.ids()) {
        const auto heats = Fields{devices[id]}.optional("heats");
        if (!heats || !platform.devices[id].heats.empty()) continue;
        for (const Value& name : heats->one_or_more())
            platform.devices[id].heats.push_back(read_id(name, platform.thermal.network.nodes, "node"));
    }
    std::vector<ThermalZone>& zones = platform.thermal.zones;
    for (const Value& zone : parts.entries("zones")) zones.push_back(read_zone(zone, platform));
    // Zones that read their sensors in the same instant decide in this order.
    const auto rank_of = [](const ThermalZone& zone) {
        return std::tuple{zone.trips.empty() ? Celsius{} : zone.trips.front().temperature, zone.name};
    };
    std::sort(zones.begin(), zones.end(), [&](const auto& a, const auto& b) { return rank_of(a) < rank_of(b); });
    fit_network_to_devices(parts.optional("fitted_die"), devices, platform);
    refine_thermistors(parts, platform);
}

/// With one memory there is no choice. With several, each processor has to say.
void attach_processors(const DeviceEntries& entries, Platform& platform) {
    std::vector<std::string> names;
    for (const DeviceId memory : platform.memories) names.push_back(platform.devices[memory].name);
    for (const DeviceId id : platform.processors) {
        if (const auto memory = Fields{entries[id]}.optional("attached_to")) {
            platform.devices[id].processor().attached_to = MemoryId{memory->one_of(names, "memory")};
        } else if (names.size() > 1) {
            entries[id].fail(
                fmt::format("the platform has several memories ({}); say which this device works in, "
                            "like 'attached_to: {}'",
                            join(names), names.front()));
        }
    }
}

/// A processor that works in another memory than the host's cannot do without a link.
void add_default_links(Platform& platform) {
    constexpr Link pci_express{BytesPerSecond{10e9}, Seconds{20e-6}};
    const std::optional<DeviceId> host = platform.host_cpu();
    if (!host) return;
    for (const DeviceId id : platform.processors) {
        ProcessorModel& processor = platform.devices[id].processor();
        if (!processor.link && processor.attached_to != platform.devices[*host].processor().attached_to)
            processor.link = pci_express;
    }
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
    runtime.devices = platform.processors;
    if (!value) return runtime;
    const Fields fields = value->fields(
        {"setup", "host", "enqueue_cycles", "devices", "threads", "merge_rate", "background", "waits", "migration"});
    if (const auto migration = fields.optional("migration")) {
        const Fields costs = migration->fields({"within_cluster", "between_clusters"});
        costs.read("within_cluster", runtime.migration.within_cluster, {0, 10});
        costs.read("between_clusters", runtime.migration.between_clusters, {0, 10});
    }
    if (const auto threads = fields.optional("threads")) runtime.threads = read_thread_costs(*threads);
    fields.read("setup", runtime.setup);
    fields.read("enqueue_cycles", runtime.enqueue_cycles, {0, 1e12});
    if (const auto waits = fields.optional("waits"))
        runtime.always_waits = waits->one_of({"always", "as-stated"}, "rule for waiting") == 0;
    fields.read("merge_rate", runtime.merge_rate, {1e3, 1e16});
    if (const auto devices = fields.optional("devices")) runtime.devices = read_processors(*devices, platform);
    std::vector<std::string> cpus;
    for (const Device& device : platform.devices) {
        if (device.kind() == DeviceKind::cpu) cpus.push_back(device.name);
    }
    if (const auto host = fields.optional("host"))
        runtime.host = find_id(platform.devices, cpus[host->one_of(cpus, "CPU")]);
    if (const auto background = fields.optional("background")) {
        if (!runtime.host) background->fail("it is the host's; name one with 'runtime.host'");
        const Hertz slowest = platform.clock_of(*runtime.host).points.front().frequency;
        runtime.background = background->quantity<Hertz>({0, slowest.value() / 2});
    }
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

std::optional<DeviceId> Platform::first_of(DeviceKind kind) const {
    const auto found =
        std::find_if(processors.begin(), processors.end(), [&](DeviceId id) { return devices[id].kind() == kind; });
    return found != processors.end() ? std::optional{*found} : std::nullopt;
}

DeviceId Platform::main_memory() const {
    return memories[devices[runtime.host.value_or(processors.front())].processor().attached_to];
}

std::vector<DeviceId> Platform::processors_on(MemoryId memory) const {
    std::vector<DeviceId> attached;
    std::copy_if(processors.begin(), processors.end(), std::back_inserter(attached),
                 [&](DeviceId id) { return devices[id].processor().attached_to == memory; });
    return attached;
}

std::vector<DeviceId> Platform::devices_on(ClockId clock) const {
    std::vector<DeviceId> clocked;
    for (const DeviceId id : devices.ids()) {
        if (devices[id].clock == clock) clocked.push_back(id);
    }
    return clocked;
}

std::vector<std::string> Platform::processor_names() const {
    std::vector<std::string> names;
    for (const DeviceId id : processors) names.push_back(devices[id].name);
    return names;
}

bool Platform::states_rail_power(ClockId clock) const {
    return std::all_of(devices.begin(), devices.end(),
                       [&](const Device& device) { return device.clock != clock || device.states_power; });
}

std::optional<DeviceId> Platform::processor_without_power() const {
    const auto found =
        std::find_if(processors.begin(), processors.end(), [&](DeviceId id) { return !devices[id].states_power; });
    return found != processors.end() ? std::optional{*found} : std::nullopt;
}

std::vector<DeviceId> read_processors(const Value& names, const Platform& platform) {
    std::vector<DeviceId> chosen;
    for (const Value& name : names.one_or_more()) {
        const DeviceId device = platform.processors[name.one_of(platform.processor_names(), "device")];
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
                                           "calibration", "validation", "lineage", "linux", "caches", "masters"});
    Platform platform;
    platform.name = "platform";
    fields.read("name", platform.name);
    fields.read("description", platform.description);

    const Value written = fields.required("devices");
    const yaml::Node listed = list_devices(written);
    const DeviceEntries devices{Value{listed, written.path()}.entries()};
    for (const Value& entry : devices) read_device(entry, platform);
    if (platform.memories.empty() || platform.processors.empty()) {
        written.fail(
            fmt::format("found {} of kind memory and {} of kind cpu, gpu or npu; a platform needs at least one of each",
                        platform.memories.size(), platform.processors.size()));
    }
    attach_processors(devices, platform);

    read_heat(fields.optional("thermal"), devices, platform);
    if (const auto environment = fields.optional("environment")) {
        read_environment(environment->fields({"ambient", "start"}), platform.environment);
    }
    platform.runtime = read_runtime(fields.optional("runtime"), platform);
    add_default_links(platform);
    read_shared_caches(fields, platform);
    read_steady_masters(fields, platform);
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

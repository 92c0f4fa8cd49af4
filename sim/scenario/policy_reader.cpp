#include "sim/scenario/policy_reader.hpp"

#include <fmt/core.h>

#include "common/text/strings.hpp"
#include "platform-models/description/readers.hpp"
#include "platform-models/governors/frequency_policy.hpp"
#include "sim/scenario/cpu_scheduling.hpp"
#include "sim/scenario/plugins.hpp"

namespace soctwin {
namespace {

using yaml::Fields;
using yaml::Node;
using yaml::Value;

/// One entry per clock, from a map by device. Core groups that share a clock must agree on what `read` gives.
template <typename Read>
PerClock<std::optional<Value>> entry_per_clock(const Fields& fields, const std::string& key, const Platform& platform,
                                               Read read) {
    PerClock<std::optional<Value>> entries(platform.clocks.size());
    for (const Value& entry : fields.entries(key)) {
        const ClockId clock = platform.devices[read_key_id(entry, platform.devices, "device")].clock;
        const std::string owner = quote(platform.clocks[clock].name);
        if (entries[clock] && read(*entries[clock], clock) != read(entry, clock)) {
            entry.fail(fmt::format("{} differs from the {} of another device on the clock {}; set only {}",
                                   quote(entry.text()), key, owner, owner));
        }
        entries[clock] = entry;
    }
    return entries;
}

DeviceKind kind_on(const Platform& platform, ClockId clock) {
    return platform.devices[platform.devices_on(clock).front()].kind();
}

/// A clock's tunables by governor: the scenario's, laid over the platform's. Those of governors not in use are checked
/// too.
Node tunables_of(const Fields& fields, const Platform& platform, ClockId clock) {
    const std::string& name = platform.clocks[clock].name;
    Node tunables = Node::map();
    for (const std::string& path : {"platform.devices." + name + ".tunables", "tunables." + name}) {
        if (const Node* written = yaml::find_path(fields.self().node(), path)) yaml::merge(tunables, *written);
    }
    for (const Value& entry : Value{tunables, "tunables." + name}.entries()) {
        std::vector<std::string> governors = frequency_governor_names(kind_on(platform, clock));
        governors.emplace_back("plugin");
        if (entry.key_among(governors, "governor") + 1 < governors.size())
            make_frequency_policy(entry.key(), platform.clocks[clock], entry);
    }
    return tunables;
}

Node map_at(const Node& parent, const std::string& path) {
    const Node* found = yaml::find_path(parent, path);
    return found != nullptr ? *found : Node::map();
}

void read_governor(const Value& governor, const Node& tunables, const LinuxKernel& kernel, ClockId id,
                   Scenario& scenario) {
    const Clock& clock = scenario.platform.clocks[id];
    GovernorFactory factory;
    if (names_a_plugin(governor)) {
        factory = load_governor(governor, clock, map_at(tunables, "plugin"));
        scenario.has_own_policy = true;
    } else {
        const DeviceKind kind = kind_on(scenario.platform, id);
        const std::vector<std::string> names = frequency_governor_names(kind);
        const std::string& name = names[governor.one_of(names, fmt::format("{} governor", name_of(kind)))];
        if (name == "powersave") scenario.conditions.requested_points[id] = 0;
        factory = [name, clock, kernel, own = map_at(tunables, name)] {
            return make_frequency_policy(name, clock, Value{own}, kernel);
        };
        if (!factory()) return;
    }
    scenario.conditions.governors[id] = std::move(factory);
}

ThreadMapping read_threads(const Value& value) {
    const Fields fields = value.fields({"method", "count", "chunk"});
    ThreadMapping mapping;
    mapping.method =
        static_cast<ThreadMapping::Method>(fields.required("method").one_of(thread_method_names(), "method"));
    if (mapping.method != ThreadMapping::Method::all_at_a_time || fields.optional("count")) {
        mapping.threads = fields.required("count").whole(1, 1'000'000'000);
    }
    if (const auto chunk = fields.optional("chunk")) mapping.chunk = chunk->whole(1, most_work_items);
    return mapping;
}

}  // namespace

void read_policies(const Fields& fields, Scenario& scenario) {
    const Platform& platform = scenario.platform;
    const auto point_of = [&](const Value& entry, ClockId clock) {
        return read_operating_point(entry, platform.clocks[clock]);
    };
    const auto frequencies = entry_per_clock(fields, "frequency", platform, point_of);
    const auto governors = entry_per_clock(fields, "governor", platform,
                                           [](const Value& entry, ClockId /*clock*/) { return entry.text(); });
    for (const Value& entry : fields.entries("tunables")) {
        if (entry.key() != "split" && entry.key() != "cpu_scheduler")
            entry.key_among(names_of(platform.clocks), "clock");
    }
    const Node described = map_at(fields.self().node(), "platform.linux");
    const LinuxKernel kernel = read_linux_kernel(Value{described, "platform.linux"});
    bool has_schedutil = true;
    for (const ClockId clock : platform.clocks.ids()) {
        if (kind_on(platform, clock) == DeviceKind::cpu)
            has_schedutil = has_schedutil && governors[clock] && governors[clock]->text() == "schedutil";
        if (frequencies[clock]) scenario.conditions.requested_points[clock] = point_of(*frequencies[clock], clock);
        const Node tunables = tunables_of(fields, platform, clock);
        if (governors[clock]) read_governor(*governors[clock], tunables, kernel, clock, scenario);
    }
    read_cpu_scheduling(fields, kernel, has_schedutil, scenario);
    if (const auto split = fields.optional("split"); split && names_a_plugin(*split)) {
        load_splitter(*split, map_at(fields.self().node(), "tunables.split"), scenario);
    }
    if (const auto threads = fields.optional("threads")) scenario.threads = read_threads(*threads);
}

}  // namespace soctwin

#include <fmt/core.h>

#include <algorithm>

#include "common/text/strings.hpp"
#include "platform-models/description/readers.hpp"

namespace soctwin {
namespace {

using yaml::Fields;
using yaml::Value;

/// What steady masters must leave to the processors, at the memory's lowest clock.
constexpr double most_steady_share = 0.9;

std::vector<DeviceId> read_sharers(const Value& value, const Platform& platform) {
    const bool is_a_word = value.is_scalar() && !find_id(platform.devices, value.text());
    if (!is_a_word) return read_processors(value, platform);
    std::vector<std::string> valid = platform.processor_names();
    valid.insert(valid.begin(), {"all", "cpus"});
    value.one_of(valid, "group or device");
    std::vector<DeviceId> sharers;
    for (const DeviceId id : platform.processors) {
        if (value.text() == "all" || platform.devices[id].kind() == DeviceKind::cpu) sharers.push_back(id);
    }
    if (sharers.empty()) value.fail("the platform has no CPU; name the devices that share the cache");
    return sharers;
}

}  // namespace

void read_shared_caches(const Fields& document, Platform& platform) {
    for (const Value& entry : document.entries("caches")) {
        const Fields fields =
            entry.fields({"description", "size", "line", "ways", "latency", "shared_by", "power", "at_size"});
        const Value shared_by = fields.required("shared_by");
        const std::vector<DeviceId> sharers = read_sharers(shared_by, platform);
        const MemoryId memory = platform.devices[sharers.front()].processor().attached_to;
        const auto is_elsewhere = [&](DeviceId id) { return platform.devices[id].processor().attached_to != memory; };
        if (std::any_of(sharers.begin(), sharers.end(), is_elsewhere))
            shared_by.fail("these devices work in different memories; name those of one");
        const auto latency = fields.required("latency").quantity<Seconds>({0, 1e-3});
        // A size of 0 lets a sweep take the cache away.
        if (fields.required("size").quantity<Bytes>(yaml::non_negative) == Bytes{}) continue;
        const SharedCache cache{entry.key_as_name(), read_cache(fields), latency};
        for (const DeviceId id : sharers) platform.devices[id].processor().memory.shared.push_back(cache);
        Watts power;
        Bytes at_size = cache.cache.size;
        fields.read("power", power, {0, 1e4});
        fields.read("at_size", at_size, yaml::positive);
        Device& behind = platform.devices[platform.memories[memory]];
        if (power > Watts{} && !behind.states_power) {
            fields.required("power").fail(fmt::format(
                "it counts on the rail of {}, which states no power; give that its 'power' too", quote(behind.name)));
        }
        behind.power.caches += power * (cache.cache.size / at_size);
    }
    for (const DeviceId id : platform.processors) {
        std::vector<SharedCache>& shared = platform.devices[id].processor().memory.shared;
        std::sort(shared.begin(), shared.end(), [](const SharedCache& a, const SharedCache& b) {
            return std::tie(a.latency, a.cache.size, a.name) < std::tie(b.latency, b.cache.size, b.name);
        });
    }
}

void read_steady_masters(const Fields& document, Platform& platform) {
    std::vector<std::string> names;
    for (const DeviceId id : platform.memories) names.push_back(platform.devices[id].name);
    for (const Value& entry : document.entries("masters")) {
        const Fields fields = entry.fields({"description", "bandwidth", "attached_to"});
        const auto named = fields.optional("attached_to");
        const DeviceId id =
            named ? platform.memories[MemoryId{named->one_of(names, "memory")}] : platform.main_memory();
        Dram& dram = platform.devices[id].dram();
        const Value bandwidth = fields.required("bandwidth");
        dram.steady += bandwidth.quantity<BytesPerSecond>(yaml::non_negative);
        const std::vector<OperatingPoint>& points = platform.clock_of(id).points;
        const BytesPerSecond least = dram.bandwidth * (points.front().frequency / points.back().frequency);
        if (dram.steady <= most_steady_share * least) continue;
        bandwidth.fail(
            fmt::format("the steady masters read {}, and {} carries only {} at {}; lower it, or take the "
                        "memory's slowest operating points away",
                        to_text(dram.steady, 3), quote(platform.devices[id].name), to_text(least, 3),
                        to_text(points.front().frequency)));
    }
}

}  // namespace soctwin

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "common/files/bundle.hpp"
#include "common/text/strings.hpp"
#include "platform-models/description/readers.hpp"

namespace soctwin {
namespace {

using yaml::Fields;
using yaml::non_negative;
using yaml::Value;

constexpr std::size_t most_operating_points = 256;
constexpr yaml::Range rate{1e-3, 1e6};
constexpr yaml::Range cycles{0, 1e12};
constexpr yaml::Range delay{0, 10};
constexpr yaml::Range voltage{0.1, 5};
constexpr yaml::Range frequency_range{1e6, 1e11};

DeviceKind read_kind(const Value& entry) {
    entry.entries();
    return static_cast<DeviceKind>(Fields{entry}.required("kind").one_of({"cpu", "gpu", "memory"}, "kind"));
}

Clock read_clock(const Fields& fields) {
    Clock clock{fields.self().key(), {}, {}};
    const Value points = fields.required("operating_points");
    const std::vector<Value> items = points.items();
    if (items.empty() || items.size() > most_operating_points) {
        points.fail(fmt::format("there are {} operating points; give 1 to {}", items.size(), most_operating_points));
    }
    for (const Value& item : items) {
        if (!item.is_list() || item.items().size() != 2) item.fail("write an operating point like [600 MHz, 0.9 V]");
        const OperatingPoint point{item.items()[0].quantity<Hertz>(frequency_range),
                                   item.items()[1].quantity<Volts>(voltage)};
        const auto is_slower = [&](const OperatingPoint& other) { return other.frequency < point.frequency; };
        const auto position = std::partition_point(clock.points.begin(), clock.points.end(), is_slower);
        if (position != clock.points.end() && position->frequency == point.frequency) {
            item.fail(fmt::format("{} is listed twice; keep one", to_text(point.frequency)));
        }
        clock.points.insert(position, point);
    }
    fields.read("switch_delay", clock.switch_delay, delay);
    return clock;
}

Cache read_cache(const Value& value) {
    const Fields fields = value.fields({"size", "line", "ways"});
    Cache cache;
    fields.read("line", cache.line, {4, 4096});
    cache.size = fields.required("size").quantity<Bytes>({cache.line.value(), 1e12});
    if (const auto ways = fields.optional("ways")) cache.ways = static_cast<double>(ways->whole(0, 1024));
    return cache;
}

MemoryPath read_memory_path(const Value& value) {
    const Fields fields =
        value.fields({"l1", "l2", "l1_miss_cycles", "miss_overlap", "stream_overlap", "page", "page_walk"});
    MemoryPath path;
    path.l1 = read_cache(fields.required("l1"));
    path.l2 = read_cache(fields.required("l2"));
    fields.read("l1_miss_cycles", path.l1_miss_cycles, cycles);
    fields.read("miss_overlap", path.miss_overlap, rate);
    fields.read("stream_overlap", path.stream_overlap, rate);
    fields.read("page", path.page, {64, 1e12});
    fields.read("page_walk", path.page_walk, delay);
    return path;
}

template <typename Core>
void read_flop_rates(const Fields& fields, Core& core) {
    core.scalar_flops_per_cycle = fields.required("scalar_flops_per_cycle").number(rate);
    core.vector_flops_per_cycle = core.scalar_flops_per_cycle;
    fields.read("vector_flops_per_cycle", core.vector_flops_per_cycle, rate);
}

CpuCore read_cpu_core(const Value& value) {
    const Fields fields = value.fields({"instructions_per_cycle", "memory_ops_per_cycle", "scalar_flops_per_cycle",
                                        "vector_flops_per_cycle", "item_cycles", "group_cycles"});
    CpuCore core;
    core.instructions_per_cycle = fields.required("instructions_per_cycle").number(rate);
    read_flop_rates(fields, core);
    fields.read("memory_ops_per_cycle", core.memory_ops_per_cycle, rate);
    fields.read("item_cycles", core.item_cycles, cycles);
    fields.read("group_cycles", core.group_cycles, cycles);
    return core;
}

TripipeCore read_tripipe_core(const Value& value) {
    const Fields fields = value.fields({"arithmetic_pipes", "scalar_flops_per_cycle", "vector_flops_per_cycle",
                                        "threads", "groups", "thread_cycles", "task_cycles"});
    TripipeCore core;
    core.arithmetic_pipes = static_cast<double>(fields.required("arithmetic_pipes").whole(1, 4096));
    read_flop_rates(fields, core);
    fields.read("threads", core.threads, {1, 1e6});
    fields.read("groups", core.groups, {1, 1e6});
    fields.read("thread_cycles", core.thread_cycles, cycles);
    fields.read("task_cycles", core.task_cycles, cycles);
    return core;
}

PowerModel read_power(const Value& value) {
    const Fields fields = value.fields({"capacitance", "idle_capacitance", "stalled_activity", "base", "leakage",
                                        "transfer_energy", "fixed_voltage", "counter_model"});
    PowerModel power;
    fields.read("capacitance", power.capacitance, {0, 1e-6});
    fields.read("idle_capacitance", power.idle_capacitance, {0, 1e-6});
    fields.read_fraction("stalled_activity", power.stalled_activity);
    fields.read("base", power.base, {0, 1e4});
    fields.read("transfer_energy", power.transfer_energy, {0, 1e-6});
    if (const auto fixed = fields.optional("fixed_voltage")) power.fixed_voltage = fixed->quantity<Volts>(voltage);
    if (const auto model = fields.optional("counter_model")) {
        power.counter_model = locate(counter_model_shelf, model->text(), model->place());
    }
    if (const auto leakage = fields.optional("leakage")) {
        const Fields terms = leakage->fields({"power", "doubling", "voltage_exponent"});
        power.leakage.power = terms.required("power").quantity<Watts>({0, 1e4});
        terms.read("doubling", power.leakage.doubling, {2, 1e6});
        terms.read("voltage_exponent", power.leakage.voltage_exponent, {0, 10});
    }
    return power;
}

Dram read_dram(const Fields& fields) {
    Dram dram;
    dram.bandwidth = fields.required("bandwidth").quantity<BytesPerSecond>({1e3, 1e16});
    dram.latency = fields.required("latency").quantity<Seconds>({0, 1e-3});
    fields.read_fraction("clocked_latency", dram.clocked_latency);
    fields.read("queueing", dram.queueing, {0, 100});
    fields.read_fraction("lower_priority_delay", dram.lower_priority_delay);
    if (const auto rule = fields.optional("arbitration")) {
        dram.arbitration = static_cast<Arbitration>(rule->one_of({"priority", "fair", "weighted"}, "arbitration"));
    }
    return dram;
}

void read_processor(const Fields& fields, Device& device) {
    device.cores = fields.required("cores").whole(1, most_cores);
    fields.read("launch_latency", device.launch_latency, delay);
    fields.read("bus_priority", device.bus_priority, non_negative);
    fields.read("bus_weight", device.bus_weight, rate);
    device.memory = read_memory_path(fields.required("memory"));
    if (device.kind == DeviceKind::cpu) {
        device.cpu = read_cpu_core(fields.required("core"));
    } else {
        device.gpu = read_tripipe_core(fields.required("core"));
    }
}

/// A core group takes from its owner whatever it does not say itself.
yaml::Node fill_in_group(const Value& entry, const Value& owner_name, const std::vector<Value>& entries) {
    std::vector<std::string> names;
    std::vector<Value> owners;
    for (const Value& other : entries) {
        if (other.node().find("group_of") != nullptr) continue;
        names.push_back(other.key());
        owners.push_back(other);
    }
    for (const std::string shared : {"kind", "operating_points", "switch_delay"}) {
        if (const auto own = Fields{entry}.optional(shared)) {
            own->fail(fmt::format("a core group has its owner's {}; set it on {}", shared, quote(owner_name.text())));
        }
    }
    const Value& owner = owners[owner_name.one_of(names, "owner")];
    if (read_kind(owner) == DeviceKind::memory) owner_name.fail("a memory has no core groups; name a CPU or GPU");
    yaml::Node filled = owner.node();
    filled.erase("bridge");
    if (yaml::Node* power = filled.find("power")) power->erase("base");
    yaml::merge(filled, entry.node());
    filled.key = entry.key();
    filled.key_place = entry.node().key_place;
    return filled;
}

}  // namespace

yaml::Node arrange_devices(const Value& devices) {
    const std::vector<Value> entries = devices.entries();
    if (entries.size() > most_devices) {
        devices.fail(fmt::format("there are {} devices; the limit is {}", entries.size(), most_devices));
    }
    yaml::Node arranged = yaml::Node::map();
    std::size_t memories = 0;
    for (const DeviceKind kind : {DeviceKind::cpu, DeviceKind::gpu, DeviceKind::memory}) {
        std::vector<yaml::Node> groups;
        for (const Value& entry : entries) {
            if (const auto owner = Fields{entry}.optional("group_of")) {
                yaml::Node filled = fill_in_group(entry, *owner, entries);
                if (read_kind(Value{filled, entry.path()}) == kind) groups.push_back(std::move(filled));
            } else if (read_kind(entry) == kind) {
                arranged.children.push_back(entry.node());
                memories += kind == DeviceKind::memory ? 1 : 0;
            }
        }
        arranged.children.insert(arranged.children.end(), groups.begin(), groups.end());
    }
    if (memories != 1 || entries.size() < 2) {
        devices.fail(
            fmt::format("found {} of kind memory and {} of kind cpu or gpu; a platform needs one memory and "
                        "at least one processor",
                        memories, entries.size() - memories));
    }
    return arranged;
}

void read_device(const Value& entry, Platform& platform) {
    Device device;
    device.name = entry.key_as_name();
    device.kind = read_kind(entry);
    std::vector<std::string> keys{"kind", "description", "operating_points", "power", "heats", "bridge"};
    if (device.kind == DeviceKind::memory) {
        keys.insert(keys.end(),
                    {"bandwidth", "latency", "clocked_latency", "queueing", "lower_priority_delay", "arbitration"});
        device.dram = read_dram(entry.fields(keys));
    } else {
        keys.insert(keys.end(), {"cores", "group_of", "switch_delay", "launch_latency", "bus_priority", "bus_weight",
                                 "core", "memory"});
        read_processor(entry.fields(keys), device);
    }
    const Fields fields{entry};
    if (const auto power = fields.optional("power")) device.power = read_power(*power);
    if (const auto owner = fields.optional("group_of")) {
        device.clock = owner->one_of(names_of(platform.clocks), "owner");
    } else {
        device.clock = platform.clocks.size();
        platform.clocks.push_back(read_clock(fields));
    }
    platform.devices.push_back(std::move(device));
}

std::size_t read_operating_point(const Value& frequency, const Clock& clock) {
    const auto wanted = frequency.quantity<Hertz>(yaml::positive);
    std::size_t above = 0;
    for (std::size_t i = 0; i < clock.points.size(); ++i) {
        if (std::abs((clock.points[i].frequency - wanted).value()) < 1e3) return i;
        if (clock.points[i].frequency < wanted) above = i + 1;
    }
    const auto at = [&](std::size_t i) { return to_text(clock.points[i].frequency); };
    std::string nearest = fmt::format("they run from {} to {}", at(0), at(clock.top()));
    if (above > 0 && above <= clock.top()) nearest = fmt::format("the nearest are {} and {}", at(above - 1), at(above));
    frequency.fail(fmt::format("{} has no operating point at {}; {}", quote(clock.name), frequency.text(), nearest));
}

}  // namespace soctwin

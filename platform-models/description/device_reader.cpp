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

Cache read_own_cache(const Fields& fields, std::size_t cores) {
    Cache cache = read_cache(fields);
    if (const auto own = fields.optional("private")) cache.is_private = own->boolean();
    const auto stated = fields.optional("at_cores");
    if (!stated) return cache;
    if (cache.is_private) stated->fail("each core has its own private cache, however many there are; remove this");
    cache.size *= static_cast<double>(cores) / static_cast<double>(stated->whole(1, most_cores));
    return cache;
}

std::vector<IdleState> read_idle_states(const Fields& cpu) {
    std::vector<std::pair<IdleState, Value>> listed;
    for (const Value& entry : cpu.entries("idle_states")) {
        const Fields fields = entry.fields({"power", "residency", "wake_up"});
        listed.push_back(
            {{fields.required("power").quantity<Watts>({0, 1e4}), fields.required("residency").quantity<Seconds>(delay),
              fields.required("wake_up").quantity<Seconds>(delay)},
             entry});
    }
    std::sort(listed.begin(), listed.end(), [](const auto& a, const auto& b) {
        return std::pair{a.first.residency, b.first.power} < std::pair{b.first.residency, a.first.power};
    });
    std::vector<IdleState> states;
    for (const auto& [state, entry] : listed) {
        if (!states.empty() && state.power >= states.back().power)
            entry.fail("it saves no power over a state with a shorter residency; lower its power, or remove it");
        states.push_back(state);
    }
    return states;
}

Tlb read_tlb(const Value& value) {
    const Fields fields = value.fields({"entries", "miss_cycles", "miss_reads"});
    Tlb tlb;
    fields.read("entries", tlb.entries, {1, 1e9});
    fields.read("miss_cycles", tlb.miss_cycles, cycles);
    fields.read("miss_reads", tlb.miss_reads, {0, 16});
    return tlb;
}

MemoryPath read_memory_path(const Value& value, std::size_t cores) {
    const Fields fields = value.fields({"l1", "l2", "l1_miss_cycles", "l2_miss_cycles", "miss_overlap",
                                        "stream_overlap", "page", "page_walk", "tlb", "store_cost", "overlap"});
    MemoryPath path;
    path.l1 = read_own_cache(fields.required("l1").fields({"size", "line", "ways", "at_cores"}), cores);
    path.l2 = read_own_cache(fields.required("l2").fields({"size", "line", "ways", "at_cores", "private"}), cores);
    fields.read("l1_miss_cycles", path.l1_miss_cycles, cycles);
    fields.read("l2_miss_cycles", path.l2_miss_cycles, cycles);
    fields.read("miss_overlap", path.miss_overlap, rate);
    fields.read("stream_overlap", path.stream_overlap, rate);
    fields.read("page", path.page, {64, 1e12});
    fields.read("page_walk", path.page_walk, delay);
    if (const auto tlb = fields.optional("tlb")) path.tlb = read_tlb(*tlb);
    fields.read("store_cost", path.store_cost, rate);
    fields.read("overlap", path.overlap, {1, 100});
    return path;
}

template <typename Core>
void read_flop_rates(const Fields& fields, Core& core) {
    core.scalar_flops_per_cycle = fields.required("scalar_flops_per_cycle").number(rate);
    core.vector_flops_per_cycle = core.scalar_flops_per_cycle;
    fields.read("vector_flops_per_cycle", core.vector_flops_per_cycle, rate);
}

CpuCore read_cpu_core(const Value& value) {
    const Fields fields =
        value.fields({"instructions_per_cycle", "memory_ops_per_cycle", "scalar_flops_per_cycle",
                      "vector_flops_per_cycle", "item_cycles", "group_cycles", "barrier_cycles", "vector_register"});
    CpuCore core;
    core.instructions_per_cycle = fields.required("instructions_per_cycle").number(rate);
    read_flop_rates(fields, core);
    fields.read("memory_ops_per_cycle", core.memory_ops_per_cycle, rate);
    fields.read("item_cycles", core.item_cycles, cycles);
    fields.read("vector_register", core.vector_register, {4, 1024});
    fields.read("group_cycles", core.group_cycles, cycles);
    fields.read("barrier_cycles", core.barrier_cycles, cycles);
    return core;
}

TripipeCore read_tripipe_core(const Value& value) {
    const Fields fields = value.fields({"arithmetic_pipes", "scalar_flops_per_cycle", "vector_flops_per_cycle",
                                        "threads", "groups", "thread_cycles", "task_cycles", "threads_to_fill"});
    TripipeCore core;
    core.arithmetic_pipes = static_cast<double>(fields.required("arithmetic_pipes").whole(1, 4096));
    read_flop_rates(fields, core);
    fields.read("threads", core.threads, {1, 1e6});
    fields.read("groups", core.groups, {1, 1e6});
    if (const auto threads = fields.optional("threads_to_fill")) core.threads_to_fill = threads->number({1, 1e6});
    fields.read("thread_cycles", core.thread_cycles, cycles);
    fields.read("task_cycles", core.task_cycles, cycles);
    return core;
}

SimtCore read_simt_core(const Value& value) {
    const Fields fields =
        value.fields({"lanes", "wavefront", "flops_per_lane", "wavefronts", "groups", "wavefronts_to_fill",
                      "memory_lanes", "local_lanes", "local_memory", "barrier_cycles", "task_cycles"});
    SimtCore core;
    core.lanes = static_cast<double>(fields.required("lanes").whole(1, 65536));
    core.wavefront = static_cast<double>(fields.required("wavefront").whole(1, 1024));
    fields.read("flops_per_lane", core.flops_per_lane, rate);
    fields.read("wavefronts", core.wavefronts, {1, 1e6});
    fields.read("groups", core.groups, {1, 1e6});
    fields.read("wavefronts_to_fill", core.wavefronts_to_fill, {1, 1e6});
    fields.read("memory_lanes", core.memory_lanes, rate);
    fields.read("local_lanes", core.local_lanes, rate);
    fields.read("local_memory", core.local_memory, {1, 1e12});
    fields.read("barrier_cycles", core.barrier_cycles, cycles);
    fields.read("task_cycles", core.task_cycles, cycles);
    return core;
}

PowerModel read_power(const Value& value) {
    const Fields fields =
        value.fields({"capacitance", "idle_capacitance", "stalled_activity", "base", "leakage", "transfer_energy",
                      "fixed_voltage", "counter_model", "clocked_base", "at_area", "data_dependence"});
    PowerModel power;
    fields.read("capacitance", power.capacitance, {0, 1e-6});
    fields.read("idle_capacitance", power.idle_capacitance, {0, 1e-6});
    fields.read_fraction("stalled_activity", power.stalled_activity);
    fields.read_fraction("data_dependence", power.data_dependence);
    fields.read("base", power.base, {0, 1e4});
    fields.read_fraction("clocked_base", power.clocked_base);
    fields.read("transfer_energy", power.transfer_energy, {0, 1e-6});
    if (const auto fixed = fields.optional("fixed_voltage")) power.fixed_voltage = fixed->quantity<Volts>(voltage);
    if (const auto model = fields.optional("counter_model")) {
        power.counter_model = locate(counter_model_folder, model->text(), model->place());
    }
    if (const auto leakage = fields.optional("leakage")) {
        const Fields terms = leakage->fields({"power", "doubling", "voltage_exponent"});
        power.leakage.power = terms.required("power").quantity<Watts>({0, 1e4});
        terms.read("doubling", power.leakage.doubling, {2, 1e6});
        terms.read("voltage_exponent", power.leakage.voltage_exponent, {0, 10});
    }
    return power;
}

/// A core with more area has more transistors to switch and to leak.
void scale_power_to_area(const Value& at_area, Device& device, Platform& platform) {
    const double reference_m2 = read_area_m2(at_area);
    if (device.core_area_m2 == 0 || device.core_area_m2 == reference_m2) return;
    const double ratio = device.core_area_m2 / reference_m2;
    device.power.capacitance *= ratio;
    device.power.idle_capacitance *= ratio;
    device.power.leakage.power *= ratio;
    platform.resized.push_back(
        fmt::format("a core of {} has {:.3g} times the area that its power values describe", device.name, ratio));
}

std::vector<CurvePoint> read_curve(const Value& value) {
    if (value.items().empty()) value.fail("the curve has no points; add some, like [[80%, 1.5]], or remove it");
    std::vector<CurvePoint> curve{{0, 1}};
    for (const Value& item : value.items()) {
        if (!item.is_list() || item.items().size() != 2)
            item.fail("write a point as a load and a multiple of the unloaded latency, like [80%, 1.5]");
        const CurvePoint point{item.items()[0].fraction({0, 1, true}), item.items()[1].number({1, 1e3})};
        if (point.load <= curve.back().load || point.stretch < curve.back().stretch)
            item.fail("list the points by rising load; the latency may not fall");
        curve.push_back(point);
    }
    return curve;
}

Dram read_dram(const Fields& fields) {
    Dram dram;
    dram.bandwidth = fields.required("bandwidth").quantity<BytesPerSecond>({1e3, 1e16});
    dram.latency = fields.required("latency").quantity<Seconds>({0, 1e-3});
    fields.read_fraction("clocked_latency", dram.clocked_latency);
    fields.read("queueing", dram.queueing, {0, 100});
    if (const auto banks = fields.optional("banks")) dram.banks = static_cast<double>(banks->whole(1, 1024));
    fields.read("write_cost", dram.write_cost, {0.1, 100});
    if (const auto curve = fields.optional("curve")) dram.curve = read_curve(*curve);
    for (const char* key : {"queueing", "banks"}) {
        if (const auto own = fields.optional(key); own && own->place().is_typed() && !dram.curve.empty())
            own->fail("the memory's 'curve' stands in its place; change that, or drop this");
    }
    fields.read_fraction("lower_priority_delay", dram.lower_priority_delay);
    if (const auto rule = fields.optional("arbitration")) {
        dram.arbitration = static_cast<Arbitration>(rule->one_of({"priority", "fair", "weighted"}, "arbitration"));
    }
    return dram;
}

OperationCosts read_operation_costs(const Value& value) {
    constexpr yaml::Range multiples{1, 1e6};
    const Fields fields = value.fields({"double", "division", "function", "atomic"});
    OperationCosts costs;
    fields.read("double", costs.double_flop, multiples);
    fields.read("division", costs.division, multiples);
    fields.read("function", costs.function, multiples);
    fields.read("atomic", costs.atomic, multiples);
    return costs;
}

Link read_link(const Value& value) {
    const Fields fields = value.fields({"bandwidth", "latency"});
    Link link{fields.required("bandwidth").quantity<BytesPerSecond>({1e3, 1e16}), {}};
    fields.read("latency", link.latency, delay);
    return link;
}

/// Format 1 held these costs under `uncorrected`, where they applied only to kernels without corrections.
void migrate_uncorrected(const Value& value, ProcessorModel& processor) {
    const Fields fields = value.fields({"item_cycles", "loop_cycles", "page_walk"});
    fields.read("item_cycles", processor.call_cycles, cycles);
    if (const auto loop = fields.optional("loop_cycles"))
        processor.memory.store_cost = std::max(loop->number(cycles), 1.0);
    if (!processor.format_1.page_walk) processor.format_1.page_walk = processor.memory.page_walk;
    fields.read("page_walk", processor.memory.page_walk, delay);
}

/// A value that the user has changed since is the one that 0.1.0 would have used too.
Format1Timing read_format_1(const Value& value, const yaml::Node& device) {
    const Fields fields = value.fields(
        {"instructions_per_cycle", "groups", "l1_miss_cycles", "miss_overlap", "stream_overlap", "page_walk"});
    const auto earlier = [&](const std::string& group, const std::string& key) -> std::optional<Value> {
        const yaml::Node* now = yaml::find_path(device, group + "." + key);
        const bool is_changed = now != nullptr && now->provenance.origin == yaml::Origin::unstated;
        return is_changed ? std::nullopt : fields.optional(key);
    };
    const auto number = [&](const char* group, const char* key) {
        const auto stated = earlier(group, key);
        return stated ? std::optional{stated->number(rate)} : std::nullopt;
    };
    Format1Timing timing{number("core", "instructions_per_cycle"), number("core", "groups"),
                         number("memory", "l1_miss_cycles"),       number("memory", "miss_overlap"),
                         number("memory", "stream_overlap"),       std::nullopt};
    if (const auto walk = earlier("memory", "page_walk")) timing.page_walk = walk->quantity<Seconds>(delay);
    return timing;
}

void read_bus_place(const Fields& fields, ProcessorModel& processor) {
    fields.read("bus_priority", processor.bus_priority, non_negative);
    fields.read("bus_weight", processor.bus_weight, rate);
    if (const auto link = fields.optional("link")) processor.link = read_link(*link);
}

ProcessorModel read_processor(const Fields& fields, std::size_t cores) {
    ProcessorModel processor;
    fields.read("launch_latency", processor.launch_latency, delay);
    read_bus_place(fields, processor);
    processor.layers = read_layer_rates(fields, read_kind(fields.self()));
    if (const auto costs = fields.optional("operations")) processor.operations = read_operation_costs(*costs);
    processor.memory = read_memory_path(fields.required("memory"), cores);
    fields.read("call_cycles", processor.call_cycles, cycles);
    if (const auto dealing = fields.optional("dealing"))
        processor.dealing = static_cast<Dealing>(dealing->one_of({"on-demand", "blocks", "in-turn"}, "way of dealing"));
    if (const auto earlier = fields.optional("format_1"))
        processor.format_1 = read_format_1(*earlier, fields.self().node());
    if (const auto stored = fields.optional("uncorrected")) migrate_uncorrected(*stored, processor);
    return processor;
}

Gpu read_gpu(const Fields& fields, std::size_t cores) {
    const auto model = fields.optional("model");
    if (model && model->one_of({"tripipe", "simt"}, "model") == 1)
        return {read_processor(fields, cores), read_simt_core(fields.required("core"))};
    return {read_processor(fields, cores), read_tripipe_core(fields.required("core"))};
}

/// Reads the keys that depend on the kind, and refuses those of other kinds.
void read_model(const Value& entry, Device& device) {
    const DeviceKind kind = read_kind(entry);
    std::vector<std::string> keys{"kind",   "description", "operating_points", "power", "heats",
                                  "bridge", "area",        "tunables"};
    if (kind == DeviceKind::memory) {
        keys.insert(keys.end(), {"bandwidth", "latency", "clocked_latency", "queueing", "lower_priority_delay",
                                 "arbitration", "write_cost", "curve", "banks"});
        device.model = read_dram(entry.fields(keys));
        return;
    }
    keys.insert(keys.end(), {"cores", "group_of", "like", "switch_delay", "bus_priority", "bus_weight", "core",
                             "attached_to", "link", "layers"});
    if (kind == DeviceKind::gpu) keys.emplace_back("model");
    if (kind == DeviceKind::cpu) keys.insert(keys.end(), {"idle_states", "capacity_dmips_mhz"});
    if (kind != DeviceKind::npu)
        keys.insert(keys.end(),
                    {"launch_latency", "memory", "operations", "uncorrected", "call_cycles", "dealing", "format_1"});
    const Fields fields = entry.fields(keys);
    device.cores = fields.required("cores").whole(1, most_cores);
    if (kind == DeviceKind::gpu) {
        device.model = read_gpu(fields, device.cores);
        return;
    }
    if (kind == DeviceKind::npu) {
        Npu& npu = device.model.emplace<Npu>();
        read_bus_place(fields, npu);
        read_npu(fields, npu);
        return;
    }
    Cpu cpu{read_processor(fields, device.cores), read_cpu_core(fields.required("core")), read_idle_states(fields)};
    if (const auto capacity = fields.optional("capacity_dmips_mhz")) cpu.capacity_dmips_mhz = capacity->number(rate);
    device.model = std::move(cpu);
}

/// The other keys of `power` only scale these.
bool states_a_power_term(const yaml::Node& device) {
    const auto terms = {"capacitance", "idle_capacitance", "base", "leakage", "transfer_energy"};
    return std::any_of(terms.begin(), terms.end(), [&](const std::string& term) {
        const yaml::Node* stated = yaml::find_path(device, "power." + term);
        return stated != nullptr && stated->kind != yaml::Node::Kind::null;
    });
}

}  // namespace

Cache read_cache(const Fields& fields) {
    Cache cache;
    fields.read("line", cache.line, {4, 4096});
    cache.size = fields.required("size").quantity<Bytes>({cache.line.value(), 1e12});
    if (const auto ways = fields.optional("ways")) cache.ways = static_cast<double>(ways->whole(0, 1024));
    return cache;
}

double read_area_m2(const Value& value) { return value.measure(Dimension::area, {1e-9, 1e-2}); }

void read_device(const Value& entry, Platform& platform) {
    Device device;
    device.name = entry.key_as_name();
    read_model(entry, device);
    device.states_power = states_a_power_term(entry.node());
    const Fields fields{entry};
    if (const auto power = fields.optional("power")) device.power = read_power(*power);
    if (const auto area = fields.optional("area")) device.core_area_m2 = read_area_m2(*area);
    if (const auto* npu = std::get_if<Npu>(&device.model)) {
        if (const auto stated = Fields{fields.required("core")}.optional("at_multipliers"))
            device.core_area_m2 *= npu->rows * npu->columns / static_cast<double>(stated->whole(1, 1ULL << 32U));
    }
    if (const auto power = fields.optional("power")) {
        if (const auto at_area = Fields{*power}.optional("at_area")) scale_power_to_area(*at_area, device, platform);
    }
    const auto owner = fields.optional("group_of");
    device.clock = owner ? read_id(*owner, platform.clocks, "owner") : platform.clocks.add(read_clock(fields));
    const DeviceId id = platform.devices.add(std::move(device));
    if (platform.devices[id].is_processor()) {
        platform.processors.push_back(id);
    } else {
        platform.memories.add(id);
    }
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

#include "sim/analytic/bench.hpp"

#include "platform-models/power/device_power.hpp"
#include "sim/engine/simulate.hpp"
#include "sim/runtime/program.hpp"

namespace soctwin::analytic {
namespace {

/// What the bench's cooling leaves of a thermal resistance to the air, and of one inside the package.
constexpr double cooled_to_air = 0.1;
constexpr double cooled_inside = 0.3;

/// One launch on one device, over all iterations.
struct Pass {
    const Device& device;
    const Demand& demand;
    const GroupCost& cost;
    double groups;
    /// Work-items per work-group, stretched as the workload's correction stretches their instructions.
    double items;
};

void count_cpu(const Pass& pass, CpuCounters& counters) {
    const Demand& demand = pass.demand;
    const double accesses = demand.loads() + demand.stores();
    counters.loads_and_stores += pass.groups * pass.items * accesses;
    counters.instructions +=
        pass.groups * pass.items * (demand.flops / demand.vector_width + demand.integer_ops + accesses);
    counters.l2_refills += pass.groups * (pass.cost.traffic / pass.device.processor().memory.l2.line);
}

/// `group_cycles` is how long a work-group takes, stalls included.
void count_gpu(const Pass& pass, double group_cycles, GpuCounters& counters) {
    const GroupCost& cost = pass.cost;
    const double per_core = pass.groups / static_cast<double>(pass.device.cores);
    const double accesses =
        std::min(pass.items * (pass.demand.loads() + pass.demand.stores()), cost.memory_pipe_cycles);
    const double pipe_cycles = group_cycles - cost.serial_cycles;
    const bool is_memory_bound = pipe_cycles > cost.other_pipe_cycles * (1 + 1e-9);
    const double l2_misses = cost.traffic / pass.device.processor().memory.l2.line;
    const double l1_misses =
        (cost.memory_pipe_cycles - accesses) / std::max(pass.device.processor().memory.l1_miss_cycles, 1.0);
    const auto* tripipe = std::get_if<TripipeCore>(&std::get<Gpu>(pass.device.model).core);
    const double task_cycles = tripipe != nullptr ? tripipe->task_cycles : 0;
    counters.tripipe_cycles += per_core * (group_cycles - std::min(task_cycles, cost.serial_cycles));
    counters.arithmetic_instructions += per_core * cost.other_pipe_cycles;
    counters.load_store_instructions += per_core * accesses;
    counters.load_store_issues += per_core * (is_memory_bound ? pipe_cycles : cost.memory_pipe_cycles);
    counters.l2_misses += pass.groups * l2_misses;
    counters.l2_lookups += pass.groups * std::max(l1_misses, l2_misses);
}

}  // namespace

void require_completed(const Result& result) {
    if (!result.is_finished()) throw RunError{"a profile run stopped: " + result.limit};
}

Bench::Bench(Scenario scenario) : scenario_{std::move(scenario)}, own_points_{scenario_.conditions.requested_points} {
    scenario_.conditions.throttle = false;
    scenario_.conditions.environment.start = {StartState::Kind::ambient, {}};
    scenario_.conditions.hold_clocks();
    scenario_.kernel_shares.clear();
    scenario_.time_limit = longest_time_limit;
    // The models get the voltage that a meter would read.
    for (const Device& device : platform().devices) {
        for (OperatingPoint& point : scenario_.platform.clocks[device.clock].points)
            point.voltage = rail_voltage(device.power, point);
    }
    for (ThermalLink& link : scenario_.platform.thermal.network.links) {
        for (KelvinPerWatt& resistance : link.resistance) resistance *= link.to ? cooled_inside : cooled_to_air;
    }
}

const std::vector<OperatingPoint>& Bench::points(DeviceId device) const { return platform().clock_of(device).points; }

void Bench::load(Workload workload, std::string setup) {
    scenario_.layout = workload.layout;
    scenario_.workload = std::move(workload);
    scenario_.setup = std::move(setup);
}

void Bench::set_clock(DeviceId device, std::size_t point) {
    scenario_.conditions.requested_points[platform().devices[device].clock] = point;
}

Result Bench::run(const Shares& shares) {
    scenario_.split = {SplitMethod::shares, shares};
    Result result = simulate(scenario_);
    require_completed(result);
    return result;
}

Profile Bench::profile(DeviceId device, std::size_t point) {
    scenario_.conditions.requested_points = own_points_;
    set_clock(device, point);
    const Result result = run(all_on(device, platform()));
    const DeviceResult& own = result.devices.at(platform().devices[device].name);
    const bool has_power = platform().devices[device].states_power;
    Profile profile{
        points(device)[point], Seconds{own.kernel_s}, Watts{has_power ? own.energy_j / result.time_s : 0}, {}, {}, {}};
    profile.rates.mean = Bytes{result.dram_bytes} / profile.time;
    count(device, profile);
    return profile;
}

void Bench::count(DeviceId device, Profile& profile) const {
    const Program program{scenario_};
    const Device& target = platform().devices[device];
    for (std::size_t i = 0; i < scenario_.workload.launches.size(); ++i) {
        const Launch& launch = scenario_.workload.launches[i];
        const Pass pass{
            target, *launch.demand, program.cost(i, device),
            static_cast<double>(launch.range.groups()) * static_cast<double>(scenario_.workload.iterations) *
                launch.runs,
            static_cast<double>(launch.range.group_size()) * factors_for(scenario_, device, launch).compute};
        const Seconds wave = program.undisturbed_time(device, {&pass.cost, {}, target.cores, 1, 0, 0});
        profile.rates.peak = std::max(profile.rates.peak, static_cast<double>(target.cores) * pass.cost.traffic / wave);
        if (target.kind() == DeviceKind::cpu) {
            count_cpu(pass, profile.cpu);
        } else {
            count_gpu(pass, wave * profile.point.frequency, profile.gpu);
        }
    }
    profile.gpu.active_cycles = profile.time * profile.point.frequency;
}

Watts Bench::idle_power(DeviceId device, std::size_t point) const {
    const Device& target = platform().devices[device];
    const double growth = leakage_growth(target.power, scenario_.conditions.environment.ambient);
    return DevicePower{target, platform().clock_of(device), point}.total(0, growth);
}

Watts Bench::idle_power_without(const std::vector<DeviceId>& devices) const {
    Watts sum;
    for (const DeviceId i : platform().devices.ids()) {
        if (std::count(devices.begin(), devices.end(), i) == 0)
            sum += idle_power(i, own_points_[platform().devices[i].clock]);
    }
    return sum;
}

}  // namespace soctwin::analytic

#include "platform-models/memory/dram_model.hpp"

#include <algorithm>
#include <cmath>

namespace soctwin {
namespace {

/// Masters have few requests in flight, so their queue stops growing and the grant limits them instead.
constexpr double longest_queue_utilization = 0.9;
constexpr int most_sweeps = 100;
constexpr double settled = 1e-9;
constexpr unsigned known_load_bits = 6;
/// A forecast shares the bus out only a few times, and would spend more on the memo than it saves.
constexpr std::size_t shares_before_recalling = 8;

/// Bit by bit, which takes a few instructions and needs no list of its fields.
bool is_same(const GroupCost& one, const GroupCost& other) {
    using Bits = std::array<std::uint64_t, sizeof(GroupCost) / sizeof(std::uint64_t)>;
    Bits first;
    Bits second;
    std::memcpy(first.data(), &one, sizeof first);
    std::memcpy(second.data(), &other, sizeof second);
    std::uint64_t difference = 0;
#pragma GCC unroll 16
    for (std::size_t i = 0; i < first.size(); ++i) difference |= first[i] ^ second[i];
    return difference == 0;
}

double stretch_on(const std::vector<CurvePoint>& curve, double load) {
    const auto above =
        std::find_if(curve.begin() + 1, curve.end(), [&](const CurvePoint& point) { return point.load > load; });
    const CurvePoint& below = *(above - 1);
    if (above == curve.end()) return below.stretch;
    return below.stretch + (above->stretch - below.stretch) * (load - below.load) / (above->load - below.load);
}

/// The x at which `next(x)` is x, for a `next` that never rises. This is the Illinois form of false position.
template <typename Next>
double fixed_point(const Next& next) {
    double far = 0;
    double near = next(far);
    double far_gap = near;
    double near_gap = next(near) - near;
    for (int step = 0; step < most_sweeps && std::abs(near_gap) > settled * near; ++step) {
        const double x = near - near_gap * (near - far) / (near_gap - far_gap);
        const double gap = next(x) - x;
        if (gap * near_gap < 0) {
            far = near;
            far_gap = near_gap;
        } else {
            far_gap /= 2;
        }
        near = x;
        near_gap = gap;
    }
    return near + near_gap;
}

/// What the core that wants most may take, when cores with unequal wants share `available`. Cores that are all alike
/// get equal parts.
BytesPerSecond grant_per_core(const ThreadMix& mix, const std::vector<BytesPerSecond>& wants,
                              BytesPerSecond available) {
    BytesPerSecond all;
    for (std::size_t i = 0; i < wants.size(); ++i) all += mix.parts[i].cores * wants[i];
    if (all == BytesPerSecond{}) return available;
    const BytesPerSecond grant = available * std::min(*std::max_element(wants.begin(), wants.end()) / all, 1.0);
    if (all <= available) return grant;
    // Each round, the cores that want less than their part leave the rest to the others.
    for (BytesPerSecond level;;) {
        BytesPerSecond left = available;
        double cores = 0;
        for (std::size_t i = 0; i < wants.size(); ++i) {
            if (wants[i] <= level) {
                left -= mix.parts[i].cores * wants[i];
            } else {
                cores += mix.parts[i].cores;
            }
        }
        if (cores == 0 || left / cores <= level) return std::min(grant, level);
        level = left / cores;
    }
}

}  // namespace

DramModel::DramModel(const Dram& dram, Hertz top_clock, const std::vector<BusMaster>& masters)
    : dram_{dram},
      top_clock_{top_clock},
      arbiter_{dram.arbitration, masters},
      loads_(masters.size()),
      contentions_(masters.size()),
      demands_(masters.size()),
      rates_(masters.size()),
      serials_(masters.size()),
      paces_alone_(masters.size()) {
    set_clock(top_clock_);
}

void DramModel::add_master(BusMaster master) {
    arbiter_.add(master);
    loads_.emplace_back();
    serials_.emplace_back();
    paces_alone_.emplace_back();
    contentions_.emplace_back();
    demands_.emplace_back();
    rates_.emplace_back();
    shares_ = {};
}

void DramModel::set_clock(Hertz clock) {
    for (std::size_t master = 0; master < loads_.size(); ++master) set_load(master, loads_[master]);
    capacity_ = dram_.bandwidth * (clock / top_clock_);
    unloaded_latency_ = dram_.latency * (1 + dram_.clocked_latency * (top_clock_ / clock - 1));
}

Seconds DramModel::latency(double utilization) const {
    if (!dram_.curve.empty()) return unloaded_latency_ * stretch_on(dram_.curve, utilization);
    const double queued = std::min(utilization, longest_queue_utilization);
    // Sakasegawa's formula for the wait at a queue with several servers. With one it is that of a plain queue.
    const double all_busy = dram_.banks == 1 ? queued : std::pow(queued, std::sqrt(2 * (dram_.banks + 1)) - 1);
    return unloaded_latency_ * (1 + dram_.queueing * all_busy / (dram_.banks * (1 - queued)));
}

DramModel::Contention DramModel::contention_of(std::size_t master) const {
    BytesPerSecond equal_or_higher;
    BytesPerSecond lower;
    for (std::size_t other = 0; other < demands_.size(); ++other) {
        if (other != master) (arbiter_.outranks(master, other) ? lower : equal_or_higher) += demands_[other];
    }
    // A request that has begun is not broken off, so part of the lower priorities' traffic goes first all the same.
    const BytesPerSecond unavoidable = dram_.lower_priority_delay * lower + dram_.steady;
    return {(equal_or_higher + unavoidable) / capacity_, arbiter_.available(capacity_ - unavoidable, demands_, master)};
}

Hertz DramModel::pace(const BusLoad& load, const Contention& contention) const {
    const Bytes bytes = bus_bytes(*load.cost);
    if (bytes > Bytes{} && contention.available == BytesPerSecond{}) return {};
    const Seconds transfer = bytes > Bytes{} ? load.busy_cores * bytes / contention.available : Seconds{};
    const Seconds siblings_bus_time = std::max(load.busy_cores - 1, 0.0) * bytes / capacity_;
    const auto next_hz = [&](double pace_hz) {
        const double ahead = contention.ahead + siblings_bus_time * Hertz{pace_hz};
        return 1 / load.cost->time(load.clock, latency(ahead), transfer).value();
    };
    return Hertz{siblings_bus_time > Seconds{} ? fixed_point(next_hz) : next_hz(0)};
}

BytesPerSecond DramModel::pace_mix(const BusLoad& load, const Contention& contention) {
    std::vector<ThreadMix::Part>& parts = load.mix->parts;
    double cores = 0;
    for (const ThreadMix::Part& part : parts) cores += part.cores;
    const double siblings = std::max(cores - 1, 0.0) / cores;
    wants_.resize(parts.size());
    const auto next_bytes_per_s = [&](double own_bytes_per_s) {
        const Seconds wait = latency(contention.ahead + siblings * (BytesPerSecond{own_bytes_per_s} / capacity_));
        BytesPerSecond grant = contention.available / std::max(cores, 1.0);
        if (parts.size() > 1) {
            for (std::size_t i = 0; i < parts.size(); ++i)
                wants_[i] = bus_bytes(*parts[i].cost) / parts[i].cost->time(load.clock, wait);
            grant = grant_per_core(*load.mix, wants_, contention.available);
        }
        BytesPerSecond demand;
        for (ThreadMix::Part& part : parts) {
            const Bytes bytes = bus_bytes(*part.cost);
            part.pace = grant > BytesPerSecond{} ? 1 / part.cost->time(load.clock, wait, bytes / grant) : Hertz{};
            demand += part.cores * bytes * part.pace;
        }
        return demand.value();
    };
    return BytesPerSecond{siblings > 0 ? fixed_point(next_bytes_per_s) : next_bytes_per_s(0)};
}

const DramModel::KnownLoad& DramModel::recognise(const BusLoad& load) {
    const GroupCost& cost = *load.cost;
    // These tell nearly all loads apart.
    const double work = (cost.serial_cycles + cost.memory_pipe_cycles) + (cost.exposed_misses + cost.traffic.value());
    const std::uint64_t hash = mixed_in(0, work + (load.clock.value() * load.busy_cores + capacity_.value()));
    if (known_loads_.empty()) known_loads_.resize(std::size_t{1} << known_load_bits);
    KnownLoad& known = known_loads_[hash >> (64 - known_load_bits)];
    if (known.clock != load.clock || known.busy_cores != load.busy_cores || known.capacity != capacity_ ||
        !is_same(known.cost, cost))
        known = {cost, load.clock, load.busy_cores, capacity_, ++loads_met_, alone(load)};
    return known;
}

void DramModel::look_up(std::size_t master) {
    const KnownLoad& known = recognise(loads_[master]);
    serials_[master] = known.serial;
    paces_alone_[master] = known.alone;
}

void DramModel::solve() {
    const std::vector<BusLoad>& loads = loads_;
    std::fill(rates_.begin(), rates_.end(), Hertz{});
    std::fill(demands_.begin(), demands_.end(), BytesPerSecond{});
    std::fill(contentions_.begin(), contentions_.end(), Contention{});
    // Solves for one master after another until none moves the others.
    bool moved = true;
    for (int sweep = 0; moved && sweep < most_sweeps; ++sweep) {
        moved = false;
        for (std::size_t i = loads.size(); i-- > 0;) {
            if (loads[i].cost == nullptr && loads[i].mix == nullptr) continue;
            const Contention now = contention_of(i);
            if (std::abs(now.ahead - contentions_[i].ahead) < settled &&
                std::abs((now.available - contentions_[i].available) / capacity_) < settled)
                continue;
            moved = true;
            contentions_[i] = now;
            if (loads[i].mix != nullptr) {
                demands_[i] = pace_mix(loads[i], now);
                continue;
            }
            rates_[i] = pace(loads[i], now);
            demands_[i] = loads[i].busy_cores * bus_bytes(*loads[i].cost) * rates_[i];
        }
    }
    traffic_ = occupied_ = {};
    for (std::size_t i = 0; i < loads.size(); ++i) {
        if (loads[i].cost != nullptr) traffic_ += loads[i].busy_cores * loads[i].cost->traffic * rates_[i];
        occupied_ += demands_[i];
        if (loads[i].mix == nullptr) continue;
        for (const ThreadMix::Part& part : loads[i].mix->parts) {
            traffic_ += part.cores * part.cost->traffic * part.pace;
            rates_[i] += part.pace;
        }
    }
}

/// All that the shares depend on.
const std::vector<double>& DramModel::question() {
    for (const double& serial : serials_) {
        if (serial == unknown_serial) look_up(static_cast<std::size_t>(&serial - serials_.data()));
    }
    if (mixes_ == 0) return serials_;
    std::vector<double>& asked = question_with_mixes_ = serials_;
    asked.push_back(capacity_.value());
    for (std::size_t master = 0; master < loads_.size(); ++master) {
        if (loads_[master].mix == nullptr) continue;
        // No other number of the question is negative.
        asked.push_back(-1 - static_cast<double>(master));
        asked.push_back(loads_[master].clock.value());
        for (const ThreadMix::Part& part : loads_[master].mix->parts) {
            asked.push_back(static_cast<double>(reinterpret_cast<std::uintptr_t>(part.cost)));
            asked.push_back(part.cores);
        }
    }
    return asked;
}

template <typename Visit>
void DramModel::for_each_result(const Visit& visit) {
    visit(traffic_);
    visit(occupied_);
    Hertz* rate = rates_.data();
    for (BytesPerSecond& demand : demands_) {
        visit(demand);
        visit(*rate++);
    }
    if (mixes_ == 0) return;
    for (const BusLoad& load : loads_) {
        for (std::size_t part = 0; load.mix != nullptr && part < load.mix->parts.size(); ++part)
            visit(load.mix->parts[part].pace);
    }
}

const std::vector<Hertz>& DramModel::share() {
    if (++shares_made_ <= shares_before_recalling) {
        solve();
    } else if (const std::vector<double>& asked = question(); const double* next = shares_.recall(asked)) {
        for_each_result([&](auto& result) { result = std::decay_t<decltype(result)>{*next++}; });
    } else {
        solve();
        std::vector<double>& answer = shares_.remember(asked);
        for_each_result([&](const auto& result) { answer.push_back(result.value()); });
    }
    return rates_;
}

const std::vector<Hertz>& DramModel::share(const std::vector<BusLoad>& loads) {
    for (std::size_t master = 0; master < loads.size(); ++master) set_load(master, loads[master]);
    return share();
}

BusTerms DramModel::terms_for(std::size_t master) const {
    // A request's delay cannot be taken back, so a master that is starved for now must not be told to wait for ever.
    constexpr double least_share = 0.01;
    const Contention contention = contention_of(master);
    const BytesPerSecond available = std::max(contention.available, least_share * capacity_);
    return {latency(contention.ahead), available, available / dram_.write_cost,
            capacity_ / std::min(dram_.write_cost, 1.0)};
}

Hertz DramModel::alone(const BusLoad& load) const {
    return pace(load, {dram_.steady / capacity_, capacity_ - dram_.steady});
}

}  // namespace soctwin

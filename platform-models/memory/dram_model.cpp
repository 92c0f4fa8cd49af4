#include "platform-models/memory/dram_model.hpp"

namespace soctwin {
namespace {

/// Masters have few requests in flight, so their queue stops growing and the grant limits them instead.
constexpr double longest_queue_utilization = 0.8;

std::vector<BusMaster> masters_of(const Platform& platform) {
    std::vector<BusMaster> masters(platform.processor_count());
    for (std::size_t i = 0; i < masters.size(); ++i) {
        masters[i] = {platform.devices[i].bus_priority, platform.devices[i].bus_weight};
    }
    return masters;
}

Hertz rate_at(const BusLoad& load, Seconds latency) { return 1 / load.cost->time(load.clock, latency); }

Bytes bytes_per_wave(const BusLoad& load) { return load.busy_cores * load.cost->traffic; }

Hertz within_grant(const BusLoad& load, Hertz rate, BytesPerSecond grant) {
    return bytes_per_wave(load) * rate > grant ? grant / bytes_per_wave(load) : rate;
}

}  // namespace

DramModel::DramModel(const Platform& platform)
    : dram_{platform.memory().dram},
      top_clock_{platform.clocks[platform.memory().clock].points.back().frequency},
      arbiter_{dram_.arbitration, masters_of(platform)},
      offered_(platform.processor_count()),
      granted_(platform.processor_count()),
      rates_(platform.processor_count()) {
    set_clock(top_clock_);
}

void DramModel::set_clock(Hertz clock) {
    capacity_ = dram_.bandwidth * (clock / top_clock_);
    unloaded_latency_ = dram_.latency * (1 + dram_.clocked_latency * (top_clock_ / clock - 1));
}

Seconds DramModel::latency(double utilization) const {
    const double queued = std::min(utilization, longest_queue_utilization);
    return unloaded_latency_ * (1 + dram_.queueing * queued / (1 - queued));
}

const std::vector<Hertz>& DramModel::share(const std::vector<BusLoad>& loads) {
    const std::size_t count = loads.size();
    for (std::size_t i = 0; i < count; ++i) {
        const BusLoad& load = loads[i];
        offered_[i] = load.cost != nullptr ? bytes_per_wave(load) * rate_at(load, unloaded_latency_) : BytesPerSecond{};
    }
    for (std::size_t i = 0; i < count; ++i) {
        rates_[i] = {};
        granted_[i] = {};
        if (loads[i].cost == nullptr) continue;
        BytesPerSecond ahead;
        for (std::size_t other = 0; other < count; ++other) {
            ahead += offered_[other] * (arbiter_.outranks(i, other) ? dram_.lower_priority_delay : 1.0);
        }
        rates_[i] = rate_at(loads[i], latency(ahead / capacity_));
        granted_[i] = bytes_per_wave(loads[i]) * rates_[i];
    }
    arbiter_.grant(capacity_, granted_);
    traffic_ = {};
    for (std::size_t i = 0; i < count; ++i) {
        if (loads[i].cost != nullptr) rates_[i] = within_grant(loads[i], rates_[i], granted_[i]);
        traffic_ += granted_[i];
    }
    return rates_;
}

Hertz DramModel::alone(const BusLoad& load) const {
    const BytesPerSecond offered = bytes_per_wave(load) * rate_at(load, unloaded_latency_);
    return within_grant(load, rate_at(load, latency(offered / capacity_)), capacity_);
}

}  // namespace soctwin

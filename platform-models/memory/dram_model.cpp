#include "platform-models/memory/dram_model.hpp"

#include <cmath>

namespace soctwin {
namespace {

/// Masters have few requests in flight, so their queue stops growing and the grant limits them instead.
constexpr double longest_queue_utilization = 0.9;
constexpr int most_sweeps = 100;
constexpr double settled = 1e-9;

Bytes bytes_per_wave(const BusLoad& load) { return load.busy_cores * load.cost->traffic; }

Hertz within_grant(const BusLoad& load, Hertz rate, BytesPerSecond grant) {
    return bytes_per_wave(load) * rate > grant ? grant / bytes_per_wave(load) : rate;
}

}  // namespace

DramModel::DramModel(const Dram& dram, Hertz top_clock, const std::vector<BusMaster>& masters)
    : dram_{dram},
      top_clock_{top_clock},
      arbiter_{dram.arbitration, masters},
      ahead_(masters.size()),
      granted_(masters.size()),
      rates_(masters.size()) {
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

Hertz DramModel::pace_behind(const BusLoad& load, double others) const {
    return 1 / load.cost->time(load.clock, latency(others));
}

void DramModel::settle_latencies(const std::vector<BusLoad>& loads) {
    std::fill(rates_.begin(), rates_.end(), Hertz{});
    std::fill(granted_.begin(), granted_.end(), BytesPerSecond{});
    std::fill(ahead_.begin(), ahead_.end(), -1.0);
    bool moved = true;
    for (int sweep = 0; moved && sweep < most_sweeps; ++sweep) {
        moved = false;
        for (std::size_t i = loads.size(); i-- > 0;) {
            if (loads[i].cost == nullptr) continue;
            BytesPerSecond others;
            for (std::size_t other = 0; other < loads.size(); ++other) {
                if (other != i)
                    others += granted_[other] * (arbiter_.outranks(i, other) ? dram_.lower_priority_delay : 1.0);
            }
            const double ahead = others / capacity_;
            if (std::abs(ahead - ahead_[i]) < settled) continue;
            moved = true;
            ahead_[i] = ahead;
            rates_[i] = pace_behind(loads[i], ahead);
            granted_[i] = bytes_per_wave(loads[i]) * rates_[i];
        }
    }
}

const std::vector<Hertz>& DramModel::share(const std::vector<BusLoad>& loads) {
    const std::size_t count = loads.size();
    settle_latencies(loads);
    arbiter_.grant(capacity_, granted_);
    traffic_ = {};
    for (std::size_t i = 0; i < count; ++i) {
        if (loads[i].cost != nullptr) rates_[i] = within_grant(loads[i], rates_[i], granted_[i]);
        traffic_ += granted_[i];
    }
    return rates_;
}

Hertz DramModel::alone(const BusLoad& load) const { return within_grant(load, pace_behind(load, 0), capacity_); }

}  // namespace soctwin

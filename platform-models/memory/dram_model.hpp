#pragma once

#include <array>
#include <vector>

#include "platform-models/compute/group_cost.hpp"
#include "platform-models/memory/arbiter.hpp"
#include "platform-models/memory/share_memo.hpp"

namespace soctwin {

/// The threads of one cluster that use the bus, by their costs. Sharing the bus out fills in the paces.
struct ThreadMix {
    struct Part {
        /// It must not change while the bus lives.
        const GroupCost* cost = nullptr;
        /// How many cores run it, which under time-sharing is no whole number.
        double cores = 0;
        /// Per second and whole core.
        Hertz pace = {};
    };

    std::vector<Part> parts;
};

/// What a device is running.
struct BusLoad {
    /// Null while it is idle.
    const GroupCost* cost = nullptr;
    Hertz clock;
    double busy_cores = 0;
    /// In place of `cost` and `busy_cores`.
    ThreadMix* mix = nullptr;

    bool uses_the_bus() const { return mix != nullptr || (cost != nullptr && cost->uses_the_bus()); }
};

/// What a request of one master meets.
struct BusTerms {
    Seconds latency;
    /// The bandwidth for reads that it would get if it asked for everything, and that for writes.
    BytesPerSecond reading;
    BytesPerSecond writing;
    /// The most that the bus carries of either.
    BytesPerSecond capacity;
};

/// Finds how fast each device works when they share one DRAM.
class DramModel {
public:
    /// It starts at its top clock.
    DramModel(const Dram& dram, Hertz top_clock, const std::vector<BusMaster>& masters);

    std::size_t masters() const { return rates_.size(); }
    void add_master(BusMaster master);
    void set_clock(Hertz clock);
    /// With what the steady masters take.
    BytesPerSecond capacity() const { return capacity_; }
    /// `utilization` is the share of the capacity that other cores put in a core's queue, whichever device they belong
    /// to. Its own traffic is not among it, since a core's overlap is measured with that traffic present.
    Seconds latency(double utilization) const;
    /// The bytes that would be read in the time that the bus spends on one work-group.
    Bytes bus_bytes(const GroupCost& cost) const { return cost.traffic + (dram_.write_cost - 1) * cost.written; }

    /// Its cost or its mix must stay as they are until the next call for that master.
    void set_load(std::size_t master, const BusLoad& load) {
        if (loads_[master].mix != nullptr) --mixes_;
        if (load.mix != nullptr) ++mixes_;
        loads_[master] = load;
        serials_[master] = load.cost != nullptr ? unknown_serial : 0;
    }
    const BusLoad& load(std::size_t master) const { return loads_[master]; }
    /// Work-groups per second and busy core, for each master. For a mix it is the sum of its parts' paces. Valid
    /// until the next call.
    const std::vector<Hertz>& share();
    /// Sets every master's load first.
    const std::vector<Hertz>& share(const std::vector<BusLoad>& loads);
    /// The pace of a load that shares the bus only with the steady masters.
    Hertz alone(const BusLoad& load) const;
    /// The same, but quicker for a load that it has met before.
    Hertz recalled_alone(const BusLoad& load) { return recognise(load).alone; }
    /// The same for a master's own load, which must be no mix.
    Hertz alone(std::size_t master) {
        if (serials_[master] == unknown_serial) look_up(master);
        return paces_alone_[master];
    }
    /// Beside the other masters' loads in the last `share`.
    BusTerms terms_for(std::size_t master) const;

    /// The traffic of the last `share`'s loads, and that of the steady masters.
    BytesPerSecond traffic() const { return traffic_; }
    BytesPerSecond steady_traffic() const { return dram_.steady; }
    /// The share of the capacity that both take.
    double utilization() const { return (occupied_ + dram_.steady) / capacity_; }

private:
    /// What the other masters leave to one.
    struct Contention {
        /// The share of the capacity that they put in its queue.
        double ahead = -1;
        BytesPerSecond available;
    };

    struct KnownLoad {
        GroupCost cost;
        Hertz clock;
        double busy_cores = 0;
        BytesPerSecond capacity;
        /// No other load has had this number.
        double serial = 0;
        Hertz alone;
    };

    static constexpr double unknown_serial = -1;

    const KnownLoad& recognise(const BusLoad& load);
    void look_up(std::size_t master);
    void solve();
    const std::vector<double>& question();
    template <typename Visit>
    void for_each_result(const Visit& visit);
    Contention contention_of(std::size_t master) const;
    Hertz pace(const BusLoad& load, const Contention& contention) const;
    /// Sets the paces of the load's mix, and returns its demand.
    BytesPerSecond pace_mix(const BusLoad& load, const Contention& contention);

    Dram dram_;
    Hertz top_clock_;
    Arbiter arbiter_;
    BytesPerSecond capacity_;
    Seconds unloaded_latency_;
    /// Per master. A demand is in bus bytes.
    std::vector<BusLoad> loads_;
    std::vector<Contention> contentions_;
    std::vector<BytesPerSecond> demands_;
    std::vector<Hertz> rates_;
    BytesPerSecond traffic_;
    BytesPerSecond occupied_;
    /// What each part of a mix would take on one core if the bus had room. Kept to save its allocation.
    std::vector<BytesPerSecond> wants_;
    /// A run meets the same few loads again and again, and in the same combinations.
    std::vector<KnownLoad> known_loads_;
    double loads_met_ = 0;
    /// Of each master's load: 0 for none or a mix, and negative until it is looked up.
    std::vector<double> serials_;
    std::vector<Hertz> paces_alone_;
    std::size_t mixes_ = 0;
    std::vector<double> question_with_mixes_;
    ShareMemo shares_;
    std::size_t shares_made_ = 0;
};

}  // namespace soctwin

#include "sim/cache_replay/address_replay.hpp"

#include <algorithm>
#include <boost/random/taus88.hpp>
#include <boost/random/uniform_01.hpp>
#include <cmath>

#include "common/scramble.hpp"
#include "platform-models/compute/simt_cost.hpp"
#include "platform-models/compute/tripipe_cost.hpp"
#include "platform-models/memory/cache_model.hpp"
#include "sim/cache_replay/set_cache.hpp"

namespace soctwin {
namespace {

/// References lie this far apart, each in the middle of its own stretch.
constexpr double stretch_bytes = 0x1p44;

/// One access of a work-item, apart from where the item's own data start.
struct Touch {
    std::size_t reference;
    double offset_bytes;
};

/// One work-item's accesses in program order, up to `most`.
class AccessOrder {
public:
    AccessOrder(const Demand& demand, std::size_t most) : demand_{demand}, most_{most} {
        std::vector<Touch> all;
        for (std::size_t i = 0; i < demand.accesses.size(); ++i) all.push_back({i, 0});
        walk(all, 0);
    }

    std::vector<Touch> touches;

private:
    void walk(const std::vector<Touch>& held, std::size_t depth) {
        std::vector<Touch> inner;
        for (double step = 0; touches.size() < most_; ++step) {
            inner.clear();
            for (const Touch& touch : held) {
                const Access& access = demand_.accesses[touch.reference];
                if (access.loop_stride.size() <= depth || step >= std::round(demand_.trips(access, depth))) continue;
                inner.push_back(
                    {touch.reference, touch.offset_bytes + step * access.loop_stride[depth] * access.element.value()});
            }
            if (inner.empty()) break;
            walk(inner, depth + 1);
        }
        for (const Touch& touch : held) {
            if (demand_.accesses[touch.reference].loop_stride.size() == depth) touches.push_back(touch);
        }
    }

    const Demand& demand_;
    std::size_t most_;
};

/// The work-groups that a GPU core runs at once; 0 on a CPU.
double interleaved_groups(const Device& device, const Demand& demand, const NdRange& range) {
    const auto* gpu = std::get_if<Gpu>(&device.model);
    if (gpu == nullptr) return 0;
    const auto* tripipe = std::get_if<TripipeCore>(&gpu->core);
    const double fitting = tripipe != nullptr ? resident_groups(*tripipe, range)
                                              : resident_groups(std::get<SimtCore>(gpu->core), demand, range);
    return std::max(
        1.0, std::min(fitting, std::ceil(static_cast<double>(range.groups()) / static_cast<double>(device.cores))));
}

/// The global id of the item at a place in the order of the work-groups.
std::array<double, 3> id_at(const NdRange& range, std::uint64_t place) {
    std::uint64_t group = place / range.group_size();
    std::uint64_t local = place % range.group_size();
    std::array<double, 3> id{};
    for (std::size_t d = 0; d < id.size(); ++d) {
        id.at(d) = static_cast<double>(group % range.groups_along(d) * range.local.at(d) + local % range.local.at(d));
        group /= range.groups_along(d);
        local /= range.local.at(d);
    }
    return id;
}

class Replay {
public:
    Replay(const Device& device, const Demand& demand)
        : path_{device.processor().memory},
          demand_{demand},
          l1_(device.cores, SetCache{path_.l1}),
          l2_{path_.l2},
          last_(demand.accesses.size()) {}

    CacheBehaviour seen;

    void touch(std::size_t core, const Touch& touch, const std::array<double, 3>& id) {
        const Access& access = demand_.accesses[touch.reference];
        if (draw() >= std::max(access.loads, access.stores)) return;
        double offset = touch.offset_bytes;
        for (std::size_t d = 0; d < id.size(); ++d)
            offset += id.at(d) * access.item_stride.at(d) * access.element.value();
        if (access.is_irregular()) {
            const bool is_near = !access.reuse.empty() && draw() < access.reuse.front();
            if (!is_near) last_[touch.reference] = draw() * access.footprint.value();
            offset = last_[touch.reference];
        }
        const double start =
            (static_cast<double>(touch.reference) + 0.5) * stretch_bytes + std::fmod(offset, stretch_bytes / 2);
        const double bytes = access.is_irregular() ? 1 : access.element.value();
        for (double at = 0; at < bytes; at += path_.l1.line.value())
            fetch(core, static_cast<std::uint64_t>(start + at), access);
    }

private:
    double draw() { return boost::random::uniform_01<double>{}(engine_); }

    void fetch(std::size_t core, std::uint64_t address, const Access& access) {
        // Pages lie anywhere in physical memory.
        const auto page = static_cast<std::uint64_t>(path_.page.value());
        const std::uint64_t physical = scramble(address / page) % (std::uint64_t{1} << 32U) * page + address % page;
        const bool is_near = l1_[core].access(physical, false).is_hit;
        if (!is_near && access.loads > 0) ++seen.l1_misses;
        if (is_near && access.stores == 0) return;
        const SetCache::Outcome outcome = l2_.access(physical, access.stores > 0);
        if (outcome.writes_back) seen.dram_traffic += path_.l2.line;
        if (access.loads == 0 || outcome.is_hit) return;
        ++seen.l2_misses;
        seen.dram_traffic += path_.l2.line;
    }

    const MemoryPath& path_;
    const Demand& demand_;
    std::vector<SetCache> l1_;
    SetCache l2_;
    std::vector<double> last_;
    /// Seeded alike every time, so that a profile can be repeated.
    boost::random::taus88 engine_;
};

}  // namespace

CacheBehaviour replay_addresses(const Device& device, const Demand& demand, const NdRange& range,
                                std::uint64_t most_accesses) {
    const auto resident = static_cast<std::uint64_t>(interleaved_groups(device, demand, range));
    const std::uint64_t threads = std::max<std::uint64_t>(1, resident * range.group_size());
    const std::vector<Touch> touches =
        AccessOrder{demand, std::max<std::size_t>(1, most_accesses / threads / device.cores)}.touches;
    if (touches.empty()) return {};
    // Each core takes a work-group, or as many as it holds, and then the next that no other core has taken.
    const std::uint64_t batch = std::max(threads, range.group_size());
    Replay replay{device, demand};
    double accesses = 0;
    for (std::uint64_t turn = 0; accesses < static_cast<double>(most_accesses); turn += threads) {
        const std::uint64_t first = turn / batch * batch * device.cores + turn % batch;
        if (first >= range.items()) break;
        std::vector<std::pair<std::size_t, std::array<double, 3>>> running;
        for (std::uint64_t thread = 0; thread < threads; ++thread) {
            for (std::size_t core = 0; core < device.cores; ++core) {
                const std::uint64_t place = first + core * batch + thread;
                if (place < range.items()) running.emplace_back(core, id_at(range, place));
            }
        }
        for (const Touch& touch : touches) {
            for (const auto& [core, id] : running) replay.touch(core, touch, id);
        }
        accesses += static_cast<double>(touches.size() * running.size());
    }
    double per_item = 0;
    for (const Access& access : demand.accesses) per_item += demand.passes(access);
    const double scale = per_item * static_cast<double>(range.items()) / accesses;
    return {replay.seen.l1_misses * scale, replay.seen.l2_misses * scale, replay.seen.dram_traffic * scale};
}

CacheBehaviour estimate_behaviour(const Device& device, const Demand& demand, const NdRange& range) {
    const MemoryPath& path = device.processor().memory;
    const double resident = interleaved_groups(device, demand, range);
    const auto cores = static_cast<double>(device.cores);
    const auto groups = static_cast<double>(range.groups());
    const CacheMisses l1 = estimate_misses(demand, range, path.l1, {resident, 1, path.page});
    const double sharers = path.l2.is_private ? 1 : cores;
    const CacheMisses l2 = estimate_misses(
        demand, range, path.l2, {resident * sharers, resident > 0 ? 1 : std::min(sharers, groups), path.page});
    return {l1.total() * groups, l2.total() * groups, l2.traffic * groups};
}

}  // namespace soctwin

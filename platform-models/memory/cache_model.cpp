#include "platform-models/memory/cache_model.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace soctwin {
namespace {

/// A shorter loop, such as a stencil's, does not decide whether a reference streams.
constexpr double shortest_streaming_loop = 8;

/// One loop of the nest that the kernel's own loops form with those over items and groups.
struct Level {
    double trips;
    /// Set for one of the kernel's own loops, whose trips each reference states.
    std::optional<std::size_t> loop;
    /// Otherwise each step moves this many items along this dimension.
    std::size_t dimension = 0;
    double items = 1;
};

struct Walk {
    double trips;
    double stride_bytes;
};

/// Innermost first.
std::vector<Level> levels_of(const Demand& demand, const NdRange& range, double interleaved_groups) {
    std::size_t deepest = 0;
    for (const Access& access : demand.accesses) deepest = std::max(deepest, access.loop_stride.size());
    std::vector<Level> levels;
    levels.reserve(deepest + 3 * range.dimensions);
    const auto add_loops = [&] {
        for (std::size_t depth = deepest; depth-- > 0;) levels.push_back({0, depth});
    };
    if (interleaved_groups <= 0) add_loops();
    for (std::size_t d = 0; d < range.dimensions; ++d)
        levels.push_back({static_cast<double>(range.local.at(d)), {}, d, 1});
    std::array<double, 3> at_once{};
    double resident = std::max(interleaved_groups, 1.0);
    for (std::size_t d = 0; d < range.dimensions; ++d) {
        at_once.at(d) = std::min(resident, static_cast<double>(range.groups_along(d)));
        resident /= at_once.at(d);
        levels.push_back({at_once.at(d), {}, d, static_cast<double>(range.local.at(d))});
    }
    if (interleaved_groups > 0) add_loops();
    for (std::size_t d = 0; d < range.dimensions; ++d) {
        const auto groups = static_cast<double>(range.groups_along(d));
        levels.push_back({groups / at_once.at(d), {}, d, static_cast<double>(range.local.at(d)) * at_once.at(d)});
    }
    return levels;
}

Walk walk_of(const Demand& demand, const Access& access, const Level& level) {
    const double element = access.element.value();
    if (!level.loop) return {level.trips, std::abs(access.item_stride.at(level.dimension)) * level.items * element};
    if (*level.loop >= access.loop_stride.size()) return {1, 0};
    return {demand.trips(access, *level.loop), std::abs(access.loop_stride[*level.loop]) * element};
}

/// The addresses that some nested loops touch: equal runs of bytes, a gap apart.
struct Footprint {
    double run_bytes;
    double runs = 1;
    double gap_bytes = 0;

    double lines(double line_bytes) const { return runs * std::max(1.0, run_bytes / line_bytes); }
};

/// The walks are in the order of their strides.
Footprint footprint_of(const std::vector<Walk>& walks, double element_bytes, double line_bytes) {
    Footprint print{element_bytes};
    double span_bytes = element_bytes;
    for (const Walk& walk : walks) {
        if (walk.stride_bytes == 0 || walk.trips <= 1) continue;
        const double reach_bytes = (walk.trips - 1) * walk.stride_bytes;
        if (print.runs == 1 && walk.stride_bytes <= std::max(print.run_bytes, line_bytes)) {
            print.run_bytes += reach_bytes;
        } else if (print.runs > 1 && walk.stride_bytes < span_bytes) {
            // The copies overlap, as a stencil's rows do.
            print.runs += std::min(reach_bytes / print.gap_bytes, (walk.trips - 1) * print.runs);
        } else {
            if (print.runs == 1) print.gap_bytes = walk.stride_bytes;
            print.runs *= walk.trips;
        }
        span_bytes += reach_bytes;
    }
    return print;
}

/// How full the sets are that a strided footprint falls into. Pages lie anywhere in physical memory,
/// so only the part of a stride within a page selects sets.
double conflict_pressure(const Footprint& print, const Cache& cache, Bytes page) {
    if (cache.ways == 0 || print.runs <= cache.ways) return 0;
    const double period_bytes = std::min(cache.size.value() / cache.ways, page.value());
    const auto offset = static_cast<std::uint64_t>(std::fmod(print.gap_bytes, period_bytes));
    const auto alignment_bytes = static_cast<double>(std::gcd(offset, static_cast<std::uint64_t>(period_bytes)));
    return print.runs * alignment_bytes / cache.size.value();
}

/// Replacement is not perfectly least-recently-used, so reuse fades between full and twice full.
double survival(double pressure) { return std::clamp(2 - pressure, 0.0, 1.0); }

double leading_stride_bytes(const Access& access, const Demand& demand) {
    if (access.is_irregular()) return access.footprint.value();
    for (std::size_t depth = access.loop_stride.size(); depth-- > 0;) {
        if (access.loop_stride[depth] != 0 && demand.trips(access, depth) >= shortest_streaming_loop) {
            return std::abs(access.loop_stride[depth]) * access.element.value();
        }
    }
    return std::abs(access.item_stride[0]) * access.element.value();
}

/// Lines that each reference fetches over the whole launch.
std::vector<double> lines_fetched(const Demand& demand, const NdRange& range, const Cache& cache, const CacheUse& use) {
    const double line_bytes = cache.line.value();
    const std::size_t count = demand.accesses.size();
    std::vector<std::vector<Walk>> walks(count);
    std::vector<Footprint> inner;
    std::vector<double> fetched;
    inner.reserve(count);
    fetched.reserve(count);
    for (const Access& access : demand.accesses) {
        inner.push_back({access.element.value()});
        fetched.push_back(inner.back().lines(line_bytes));
    }
    const std::vector<Level> levels = levels_of(demand, range, use.interleaved_groups);
    for (std::vector<Walk>& each : walks) each.reserve(levels.size());
    for (const Level& level : levels) {
        double live_lines = 0;
        for (const Footprint& print : inner) live_lines += print.lines(line_bytes);
        const double fullness = live_lines * use.sharers * (cache.line / cache.size);
        for (std::size_t i = 0; i < count; ++i) {
            const Access& access = demand.accesses[i];
            const Walk walk = walk_of(demand, access, level);
            // It comes round once, so it fetches nothing more.
            if (walk.trips == 1) continue;
            const auto is_longer = [&](const Walk& other) { return other.stride_bytes > walk.stride_bytes; };
            walks[i].insert(std::find_if(walks[i].begin(), walks[i].end(), is_longer), walk);
            const Footprint outer = footprint_of(walks[i], access.element.value(), line_bytes);
            const double kept = survival(std::max(fullness, conflict_pressure(inner[i], cache, use.page)));
            const double growth = outer.lines(line_bytes) / inner[i].lines(line_bytes);
            fetched[i] *= kept * growth + (1 - kept) * walk.trips;
            inner[i] = outer;
        }
    }
    for (std::size_t i = 0; i < count; ++i) {
        const Access& access = demand.accesses[i];
        if (!access.is_irregular()) continue;
        const double touches =
            static_cast<double>(range.items()) * demand.passes(access) * std::max({access.loads, access.stores, 1.0});
        fetched[i] = std::clamp(access.footprint / cache.line, touches * (1 - hit_share(access, cache.size)), touches);
    }
    return fetched;
}

bool is_aligned_stream(const Access& access, const Demand& demand, Bytes line, Bytes page) {
    if (access.is_irregular() || access.loop_stride.empty()) return false;
    const Bytes step = std::abs(access.loop_stride.back()) * access.element;
    const auto keeps_offset = [&](double stride) {
        return std::fmod(stride * access.element.value(), page.value()) == 0;
    };
    return step > Bytes{} && step < line && demand.trips(access, access.loop_stride.size() - 1) * step >= line &&
           std::all_of(access.item_stride.begin(), access.item_stride.end(), keeps_offset);
}

/// The chance of `least` or more successes in that many trials.
double binomial_tail(std::size_t trials, std::size_t least, double chance) {
    if (chance >= 1) return trials >= least ? 1 : 0;
    double tail = 0;
    double term = std::pow(1 - chance, trials);
    for (std::size_t k = 0; k <= trials; ++k) {
        if (k >= least) tail += term;
        term *= static_cast<double>(trials - k) / static_cast<double>(k + 1) * chance / (1 - chance);
    }
    return tail;
}

}  // namespace

double hit_share(const Access& irregular, Bytes cache) {
    if (cache >= irregular.footprint) return 1;
    Bytes reach;
    double share = 0;
    for (const double next_share : irregular.reuse) {
        const Bytes next_reach = std::max(4 * reach, Bytes{1024});
        if (cache <= next_reach) return share + (next_share - share) * ((cache - reach) / (next_reach - reach));
        reach = next_reach;
        share = next_share;
    }
    return share + (1 - share) * ((cache - reach) / (irregular.footprint - reach));
}

CacheMisses estimate_misses(const Demand& demand, const NdRange& range, const Cache& cache, const CacheUse& use) {
    const std::vector<double> fetched = lines_fetched(demand, range, cache, use);
    const double items_at_once = use.interleaved_groups * static_cast<double>(range.group_size());
    const std::vector<double> apart =
        use.drift > 0 ? lines_fetched(demand, range, cache, {0, items_at_once, use.page}) : std::vector<double>{};
    CacheMisses misses;
    for (std::size_t i = 0; i < fetched.size(); ++i) {
        const Access& access = demand.accesses[i];
        const Bytes stride{leading_stride_bytes(access, demand)};
        const bool is_scattered = stride > std::max(cache.line, access.element);
        const double lost = use.drift > 0 && is_scattered ? use.drift * std::max(apart[i] - fetched[i], 0.0) : 0;
        const double lines = (fetched[i] + lost) / static_cast<double>(range.groups());
        const double reads = lines * std::min(access.loads, 1.0);
        misses.lines += lines;
        misses.written += lines * std::min(access.stores, 1.0) * cache.line;
        misses.traffic += (reads + lines * std::min(access.stores, 1.0)) * cache.line;
        (is_scattered ? misses.scattered : misses.in_order) += reads;
        if (is_scattered && stride >= use.page) misses.page_crossing += reads * fetched[i] / (fetched[i] + lost);
    }
    return misses;
}

double estimate_tlb_misses(const Demand& demand, const NdRange& range, const MemoryPath& path, CacheUse use) {
    if (path.tlb.miss_cycles == 0 && path.tlb.miss_reads == 0) return 0;
    use.sharers = 1;
    return estimate_misses(demand, range, {path.tlb.entries * path.page, path.page, 0}, use).lines;
}

double estimate_stream_conflicts(const Demand& demand, const NdRange& range, const Cache& cache, Bytes page) {
    if (cache.ways == 0) return 0;
    std::size_t streams = 0;
    double loads = 0;
    for (const Access& access : demand.accesses) {
        if (!is_aligned_stream(access, demand, cache.line, page)) continue;
        ++streams;
        loads += access.loads * demand.passes(access);
    }
    if (streams == 0) return 0;
    // Pages lie anywhere in physical memory, so two streams share a set by chance.
    const double same_set = page / (cache.size / cache.ways);
    return static_cast<double>(range.group_size()) * loads *
           binomial_tail(streams - 1, static_cast<std::size_t>(cache.ways), same_set);
}

}  // namespace soctwin

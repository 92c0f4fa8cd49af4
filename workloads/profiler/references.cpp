#include "workloads/profiler/references.hpp"

#include <algorithm>
#include <cmath>

#include "workloads/profiler/reuse.hpp"

namespace soctwin::profiler {
namespace {

/// Steps that differ by less than a cache line behave as one stride.
constexpr double same_stride_bytes = 64;
constexpr double least_agreement = 0.7;
/// With a stencil's loops, within what a workload file takes.
constexpr std::size_t deepest_nest = 8;
constexpr std::size_t most_references = 256;

struct Step {
    double bytes = 0;
    bool is_steady = true;
};

std::optional<Step> typical(std::vector<double> steps) {
    if (steps.empty()) return std::nullopt;
    std::sort(steps.begin(), steps.end());
    const double median = steps[steps.size() / 2];
    const auto agreeing = std::count_if(steps.begin(), steps.end(),
                                        [&](double step) { return std::abs(step - median) < same_stride_bytes; });
    return Step{median, static_cast<double>(agreeing) >= least_agreement * static_cast<double>(steps.size())};
}

/// From `from` in one work-item to `to` in the same item, or in its neighbour along a dimension.
std::optional<Step> step_between(const Site& from, const Site& to, std::optional<std::size_t> dimension) {
    std::vector<double> steps;
    for (const auto& [id, touch] : from.first_touches) {
        Id next = id;
        if (dimension) ++next.at(*dimension);
        const auto other = to.first_touches.find(next);
        if (other == to.first_touches.end() || other->second.iterations != touch.iterations) continue;
        steps.push_back(other->second.address - touch.address);
    }
    return typical(std::move(steps));
}

/// An id that is divided, as in a flattened matrix, moves the address too rarely for neighbours to show it. One that
/// wraps round, as into a small table, moves it less far than they suggest.
void reconcile_with_span(Access& access, const Site& site, const NdRange& range) {
    double explained = 1;
    std::optional<std::size_t> still;
    for (std::size_t d = 0; d < range.dimensions; ++d) {
        explained += std::abs(access.item_stride.at(d)) * static_cast<double>(range.global.at(d) - 1);
        if (access.item_stride.at(d) == 0 && range.global.at(d) > 1) still = d;
    }
    for (std::size_t depth = 0; depth < access.loops.size(); ++depth) {
        explained += std::abs(access.loop_stride[depth]) * access.loops[depth];
    }
    const double span = (site.highest - site.lowest) / site.element;
    if (explained > 8 * (span + 1)) {
        access.footprint = (span + 1) * access.element;
        const double step = access.loop_stride.empty() ? access.item_stride[0] : access.loop_stride.back();
        access.reuse = {std::max(0.0, 1 - std::abs(step) * site.element / same_stride_bytes)};
    }
    if (still && span > 4 * explained)
        access.item_stride.at(*still) = span / static_cast<double>(range.global.at(*still));
}

Access access_of(const Site& site, const Observation& seen, const NdRange& range) {
    Access access;
    access.element = Bytes{site.element};
    const bool has_strides = is_regular(site, range);
    const auto in_elements = [&](const Step& step) {
        if (has_strides) return step.bytes / site.element;
        // Of an irregular reference, all that matters is whether neighbours share a line.
        return (step.is_steady ? std::min(std::abs(step.bytes), same_stride_bytes) : same_stride_bytes) / site.element;
    };
    for (std::size_t depth = 0; depth < std::min(site.loops.size(), deepest_nest); ++depth) {
        access.loops.push_back(std::max(1.0, seen.trips[site.loops[depth]]));
        const Step step = typical(site.loop_steps[depth]).value_or(Step{});
        access.loop_stride.push_back(in_elements(step));
    }
    for (std::size_t d = 0; d < range.dimensions; ++d) {
        const Step step = step_between(site, site, d).value_or(Step{});
        access.item_stride.at(d) = in_elements(step);
    }
    if (has_strides) {
        reconcile_with_span(access, site, range);
    } else {
        access.footprint = Bytes{site.highest - site.lowest + site.element};
        access.reuse = reuse_shares(site.window);
    }
    return access;
}

/// Sites that move together.
struct Family {
    const Site* first;
    Access access;
    /// Of each member from the first, in elements.
    std::vector<double> offsets;
    double loads = 0;
    double stores = 0;

    std::optional<double> offset_of(const Site& site, const Access& its) const {
        if (site.buffer != first->buffer || site.loops != first->loops || site.element != first->element ||
            its.item_stride != access.item_stride || its.loop_stride != access.loop_stride) {
            return std::nullopt;
        }
        const std::optional<Step> step = step_between(*first, site, std::nullopt);
        if (!step || !step->is_steady) return std::nullopt;
        // A store shares its lines with the loads of the same address, and with no stencil.
        const bool is_mixed = site.is_store ? loads > 0 : stores > 0;
        if (is_mixed && (step->bytes != 0 || offsets.size() > 1)) return std::nullopt;
        return step->bytes / site.element;
    }

    /// Whether its loops fetch the lines of a lone load anyway, as a stencil's do those of its centre.
    bool covers(const Family& lone) const {
        return loads > 0 && !access.loops.empty() && lone.stores == 0 && lone.access.loops.empty() &&
               !lone.access.is_irregular() && first->buffer == lone.first->buffer &&
               access.item_stride == lone.access.item_stride && first->lowest <= lone.first->lowest &&
               first->highest >= lone.first->highest;
    }
};

/// Folds the offsets into loops: the nearest neighbours first, then the rows that they form, and so on.
void add_stencil_loops(Access& access, std::vector<double> offsets) {
    const auto outer = static_cast<std::ptrdiff_t>(access.loops.size());
    std::sort(offsets.begin(), offsets.end());
    while (offsets.size() > 1 && access.loops.size() < deepest_nest) {
        double nearest = offsets[1] - offsets[0];
        for (std::size_t i = 2; i < offsets.size(); ++i) nearest = std::min(nearest, offsets[i] - offsets[i - 1]);
        std::vector<double> centres;
        for (std::size_t start = 0, end = 1; start < offsets.size(); start = end++) {
            while (end < offsets.size() && offsets[end] - offsets[end - 1] <= 2 * nearest) ++end;
            centres.push_back((offsets[start] + offsets[end - 1]) / 2);
        }
        access.loops.insert(access.loops.begin() + outer,
                            static_cast<double>(offsets.size()) / static_cast<double>(centres.size()));
        access.loop_stride.insert(access.loop_stride.begin() + outer, nearest);
        offsets = std::move(centres);
    }
}

Access reference_of(const Family& family) {
    Access access = family.access;
    if (!access.is_irregular()) add_stencil_loops(access, family.offsets);
    const double passes = Demand{}.passes(access);
    access.loads = family.loads / passes;
    access.stores = family.stores / passes;
    return access;
}

}  // namespace

bool is_regular(const Site& site, const NdRange& range) {
    for (const std::vector<double>& steps : site.loop_steps) {
        if (!typical(steps).value_or(Step{}).is_steady) return false;
    }
    for (std::size_t d = 0; d < range.dimensions; ++d) {
        if (!step_between(site, site, d).value_or(Step{}).is_steady) return false;
    }
    return true;
}

std::vector<Access> find_references(const Observation& seen, const NdRange& range) {
    std::vector<Family> families;
    for (const Site& site : seen.sites) {
        if (site.count == 0) continue;
        const Access access = access_of(site, seen, range);
        std::optional<double> offset;
        auto family = families.begin();
        while (family != families.end() && !(offset = family->offset_of(site, access))) ++family;
        if (!offset) {
            // Past the limit, the last reference takes the counts of the rest.
            if (families.size() < most_references) families.push_back({&site, access, {}});
            family = families.end() - 1;
        }
        if (std::count(family->offsets.begin(), family->offsets.end(), offset.value_or(0)) == 0) {
            family->offsets.push_back(offset.value_or(0));
        }
        (site.is_store ? family->stores : family->loads) += site.count;
    }
    for (Family& family : families) {
        const auto covers = [&](const Family& other) { return other.covers(family); };
        if (std::any_of(families.begin(), families.end(), covers)) family.access.item_stride = {};
    }
    std::vector<Access> references(families.size());
    std::transform(families.begin(), families.end(), references.begin(), reference_of);
    return references;
}

}  // namespace soctwin::profiler

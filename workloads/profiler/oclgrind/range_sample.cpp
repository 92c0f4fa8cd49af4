#include "workloads/profiler/oclgrind/range_sample.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "workloads/description/chunks.hpp"
#include "workloads/profiler/references.hpp"

namespace soctwin::profiler {
namespace {

using Purpose = Recorder::Purpose;

constexpr std::uint64_t most_groups = 1024;
constexpr std::uint64_t fewest_groups = 4;
constexpr std::uint64_t most_probes = 24;
/// Setting up a work-item takes as long as this many instructions, whether it runs or not.
constexpr double set_up_cost = 12;
constexpr double usual_patience = 1000;
constexpr double endless_patience = 1e300;
/// A sample whose cost was underestimated stops after this many budgets.
constexpr std::uint64_t most_budgets = 4;
/// An item that does this many times the most that a sampled one did is of another kind.
constexpr double unusual_work = 4;
constexpr std::size_t most_gatherings = 4;

Id id_in(const Id& extent, std::uint64_t linear) {
    return {linear % extent[0], linear / extent[0] % extent[1], linear / extent[0] / extent[1]};
}

/// A step that visits every number below `count` and spreads any run of visits evenly.
std::uint64_t golden_step(std::uint64_t count) {
    auto step = static_cast<std::uint64_t>(0.618 * static_cast<double>(count)) + 1;
    while (std::gcd(step, count) != 1) ++step;
    return step;
}

GroupRun whole_group_of(const NdRange& range, const Id& group, double patience) {
    GroupRun run{group, std::vector<std::uint64_t>(range.group_size()), patience};
    std::iota(run.items.begin(), run.items.end(), 0);
    return run;
}

class Sample {
public:
    explicit Sample(const SampledLaunch& launch)
        : interpreter_{launch.interpreter},
          recorder_{launch.recorder},
          shape_{launch.shape},
          range_{launch.range},
          budget_{launch.budget},
          groups_{range_.groups_along(0), range_.groups_along(1), range_.groups_along(2)} {}

    Observation take(bool may_leave_out) {
        patience_ = may_leave_out ? usual_patience : endless_patience;
        probe();
        const double set_up = set_up_cost * static_cast<double>(range_.items());
        const bool fits = work_per_item_ * static_cast<double>(range_.items()) + set_up <= static_cast<double>(budget_);
        if (fits) patience_ = std::max(patience_, static_cast<double>(budget_));
        std::vector<GroupWork> work =
            count({0, range_.groups()}, fits ? HUGE_VAL : static_cast<double>(budget_), std::nullopt);
        const bool is_whole = sampled_ == range_.items();
        auto items = static_cast<double>(sampled_);
        const std::vector<GatheredWork> gathered = is_whole ? std::vector<GatheredWork>{} : count_gathered(work, items);
        const std::string doubt = is_whole ? "" : unseen_work();
        Observation seen = recorder_.conclude(items, range_);
        seen.sampled_items = sampled_;
        seen.groups = std::move(work);
        seen.gathered = gathered;
        seen.is_exact = is_whole && !interpreter_.has_left_out_iterations();
        if (!doubt.empty()) seen.warnings.push_back(doubt);
        return seen;
    }

private:
    /// What one item did, or a whole group where those must run.
    struct Probe {
        std::uint64_t group;
        std::uint64_t item;
        std::size_t items;
        std::vector<bool> visits;
        double work_per_item;
    };

    GroupRun whole_group(const Id& group) const { return whole_group_of(range_, group, patience_); }

    /// Leaves no trace in memory.
    Probe run_probe(std::uint64_t group, std::uint64_t item) {
        GroupRun run = whole_group(id_in(groups_, group));
        if (!shape_.needs_whole_groups) run.items = {item};
        const double before = recorder_.work();
        const Interpreter::Mark mark = interpreter_.mark();
        recorder_.take_visits();
        interpreter_.run(run);
        interpreter_.undo(mark);
        return {group, item, run.items.size(), recorder_.take_visits(),
                (recorder_.work() - before) / static_cast<double>(run.items.size())};
    }

    /// Returns how many items ran.
    std::size_t try_item(const Id& id) {
        const Id& local = range_.local;
        const std::uint64_t group =
            id[0] / local[0] + groups_[0] * (id[1] / local[1] + groups_[1] * (id[2] / local[2]));
        const std::uint64_t item = id[0] % local[0] + local[0] * (id[1] % local[1] + local[1] * (id[2] % local[2]));
        return probes_.emplace_back(run_probe(group, item)).items;
    }

    /// The corners, where indices go out of bounds, then some items with their neighbours, which show the strides
    /// and the cost. Every other one has its neighbours in other work-groups, which shows conflicts.
    void probe() {
        std::size_t items = 0;
        for (unsigned corner = 0; corner < 1U << range_.dimensions; ++corner) {
            Id id{};
            for (std::size_t d = 0; d < range_.dimensions; ++d)
                id.at(d) = ((corner >> d) & 1U) * (range_.global.at(d) - 1);
            items += try_item(id);
        }
        const std::uint64_t after_corners = interpreter_.instructions();
        for (std::uint64_t i = 0;
             i < most_probes && (i < 2 || interpreter_.instructions() - after_corners < budget_ / 4); ++i) {
            Id id = id_in(range_.global, scramble(i) % range_.items());
            for (std::size_t d = 0; d < range_.dimensions && i % 2 == 0; ++d)
                id.at(d) += range_.local.at(d) - 1 - id.at(d) % range_.local.at(d);
            items += try_item(id);
            for (std::size_t d = 0; d < range_.dimensions; ++d) {
                Id next = id;
                const bool ran_already = ++next.at(d) % range_.local.at(d) != 0 && shape_.needs_whole_groups;
                if (next.at(d) < range_.global.at(d) && !ran_already) items += try_item(next);
            }
        }
        cost_per_item_ = static_cast<double>(interpreter_.instructions()) / static_cast<double>(items);
        work_per_item_ = recorder_.work() / static_cast<double>(items);
        const std::vector<Site>& sites = recorder_.sites();
        if (!std::all_of(sites.begin(), sites.end(), [&](const Site& site) { return is_regular(site, range_); }))
            watch_window();
    }

    /// Consecutive work-groups from the middle of the range, with every iteration.
    void watch_window() {
        recorder_.set_purpose(Purpose::window);
        const std::uint64_t stop = interpreter_.instructions() + budget_ / 4;
        for (std::uint64_t group = range_.groups() / 2; group < range_.groups() && interpreter_.instructions() < stop;
             ++group) {
            GroupRun run = whole_group(id_in(groups_, group));
            run.patience = endless_patience;
            run.cut_off = stop - interpreter_.instructions();
            interpreter_.run(run);
        }
        interpreter_.undo();
    }

    /// One work-group from each of many equal stretches of those groups, and of it as many items as the budget allows.
    /// With `worth`, the items together count as that many.
    std::vector<GroupWork> count(GroupRange groups, double budget, std::optional<double> worth) {
        const std::uint64_t size = range_.group_size();
        const double set_up = set_up_cost * static_cast<double>(size);
        const double least_cost = set_up + cost_per_item_ * static_cast<double>(shape_.needs_whole_groups ? size : 1);
        std::uint64_t strata = most_groups;
        while (strata > fewest_groups && static_cast<double>(strata) * least_cost > budget) strata /= 2;
        strata = std::isinf(budget) ? groups.count : std::min(strata, groups.count);
        const double affordable = (budget / static_cast<double>(strata) - set_up) / cost_per_item_;
        const std::uint64_t items =
            shape_.needs_whole_groups
                ? size
                : static_cast<std::uint64_t>(std::clamp(affordable, 1.0, static_cast<double>(size)));

        recorder_.set_purpose(Purpose::sample);
        recorder_.set_weight(worth ? *worth / static_cast<double>(strata * items) : 1);
        const std::uint64_t stop = worth ? UINT64_MAX : interpreter_.instructions() + most_budgets * budget_;
        const std::uint64_t stratum_step = golden_step(strata);
        const std::uint64_t item_step = golden_step(size);
        const double width = static_cast<double>(groups.count) / static_cast<double>(strata);
        std::vector<GroupWork> work;
        for (std::uint64_t i = 0; i < strata && (i < fewest_groups || interpreter_.instructions() < stop); ++i) {
            // Golden-ratio offsets cover the faster dimensions evenly, and so the borders.
            const auto stratum = static_cast<double>(i * stratum_step % strata);
            const double offset = std::fmod(0.5 + stratum * 0.6180339887, 1.0);
            const auto group =
                groups.first + std::min(static_cast<std::uint64_t>((stratum + offset) * width), groups.count - 1);
            GroupRun run = whole_group(id_in(groups_, group));
            if (items < size) {
                run.items.resize(items);
                for (std::uint64_t& item : run.items) item = (scramble(i) % size + item * item_step) % size;
            }
            const double before = recorder_.work();
            interpreter_.run(run);
            sampled_ += items;
            work.push_back({group, (recorder_.work() - before) / static_cast<double>(items)});
        }
        return work;
    }

    /// The consecutive groups around a probe's in which the same item is unusual too.
    template <typename IsUnusual>
    GroupRange extent_of(const Probe& start, const IsUnusual& is_unusual) {
        recorder_.set_purpose(Purpose::probe);
        const auto reach = [&](std::uint64_t room, bool is_upwards) {
            const auto holds = [&](std::uint64_t steps) {
                return steps <= room &&
                       is_unusual(run_probe(is_upwards ? start.group + steps : start.group - steps, start.item));
            };
            std::uint64_t known = 0;
            std::uint64_t step = 1;
            for (; holds(known + step); step *= 2) known += step;
            while ((step /= 2) > 0) known += holds(known + step) ? step : 0;
            return known;
        };
        const std::uint64_t below = reach(start.group, false);
        return {start.group - below, below + 1 + reach(range_.groups() - 1 - start.group, true)};
    }

    /// Where a probe did what the sample never did, finds the groups that do so and samples them apart. `items` is what
    /// the counts are to be divided by, and grows by what those groups are worth.
    std::vector<GatheredWork> count_gathered(const std::vector<GroupWork>& sample, double& items) {
        std::vector<std::size_t> missed;
        for (const auto& entry : shape_.blocks) {
            const BlockShape& block = entry.second;
            if ((block.access != nullptr || block.loop) && recorder_.block_runs()[block.index] == 0)
                missed.push_back(block.index);
        }
        const auto has_less = [](const GroupWork& a, const GroupWork& b) { return a.instructions < b.instructions; };
        const double most_work = unusual_work * std::max_element(sample.begin(), sample.end(), has_less)->instructions;
        const auto is_unusual = [&](const Probe& probe) {
            return probe.work_per_item > most_work ||
                   std::any_of(missed.begin(), missed.end(), [&](std::size_t block) { return probe.visits[block]; });
        };
        std::vector<GatheredWork> gathered;
        auto others = static_cast<double>(range_.groups());
        for (const Probe& probe : probes_) {
            const auto overlaps = [&](GroupRange groups) {
                const auto holds = [&](const GroupWork& work) { return work.group - groups.first < groups.count; };
                const auto meets = [&](const GatheredWork& known) {
                    return known.first < groups.first + groups.count && groups.first < known.first + known.groups;
                };
                return std::any_of(sample.begin(), sample.end(), holds) ||
                       std::any_of(gathered.begin(), gathered.end(), meets);
            };
            if (gathered.size() == most_gatherings || !is_unusual(probe) || overlaps({probe.group, 1})) continue;
            const GroupRange groups = extent_of(probe, is_unusual);
            if (overlaps(groups)) continue;
            gathered.push_back({groups.first, groups.count});
            others -= static_cast<double>(groups.count);
        }
        const double worth_of_a_group = items / others;
        for (GatheredWork& each : gathered) {
            const double worth = worth_of_a_group * static_cast<double>(each.groups);
            const std::vector<GroupWork> own =
                count({each.first, each.groups}, static_cast<double>(budget_) / most_gatherings, worth);
            for (const GroupWork& work : own) each.instructions += work.instructions / static_cast<double>(own.size());
            items += worth;
        }
        return gathered;
    }

    /// A warning, if code that could hold much of the work was never counted: a loop, or all of the kernel's stores.
    std::string unseen_work() const {
        const auto is_store = [](const Site& site) { return site.is_store && site.count > 0; };
        const bool has_stores = std::any_of(recorder_.sites().begin(), recorder_.sites().end(), is_store);
        const BlockShape* unseen = nullptr;
        for (const auto& entry : shape_.blocks) {
            const BlockShape& block = entry.second;
            const bool may_matter = block.is_header || (block.access != nullptr && (block.loop || !has_stores));
            if (may_matter && recorder_.block_runs()[block.index] == 0 &&
                (unseen == nullptr || block.index < unseen->index))
                unseen = &block;
        }
        if (unseen == nullptr) return "";
        return fmt::format(
            "no sampled item reached {}, so any work there is missing; if some items do reach it, raise --budget",
            source_line_of(unseen->access != nullptr ? unseen->access : unseen->first));
    }

    Interpreter& interpreter_;
    Recorder& recorder_;
    const KernelShape& shape_;
    const NdRange& range_;
    std::uint64_t budget_;
    Id groups_;
    double patience_ = 0;
    /// Instructions that are interpreted, and those with the ones left out.
    double cost_per_item_ = 0;
    double work_per_item_ = 0;
    std::uint64_t sampled_ = 0;
    std::vector<Probe> probes_;
};

}  // namespace

Observation sample_range(const SampledLaunch& launch, bool may_leave_out) { return Sample{launch}.take(may_leave_out); }

Observation sample_one_group(const SampledLaunch& launch, const Id& group, std::uint64_t limit) {
    GroupRun run = whole_group_of(launch.range, group, usual_patience);
    run.cut_off = limit;
    launch.recorder.set_purpose(Purpose::sample);
    const bool has_ended = launch.interpreter.run(run);
    Observation seen = launch.recorder.conclude(static_cast<double>(run.items.size()), launch.range);
    seen.sampled_items = run.items.size();
    seen.is_exact = has_ended && launch.range.groups() == 1 && !launch.interpreter.has_left_out_iterations();
    if (!has_ended) {
        seen.warnings.push_back(
            fmt::format("a work-group was still running after {} instructions, so the counts are the least "
                        "that it does; raise --budget",
                        limit));
    } else if (launch.range.groups() > 1) {
        seen.warnings.emplace_back(
            "its work-groups run for so long that one stands for all, and conflicts between them "
            "were not looked for; raise --budget");
    }
    return seen;
}

}  // namespace soctwin::profiler

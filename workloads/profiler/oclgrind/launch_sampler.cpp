#include "workloads/profiler/oclgrind/launch_sampler.hpp"

#include <fmt/core.h>
#include <oclgrind/Kernel.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/text/strings.hpp"
#include "workloads/profiler/oclgrind/interpreter.hpp"
#include "workloads/profiler/references.hpp"

namespace soctwin::profiler {
namespace {

using Purpose = Recorder::Purpose;

constexpr std::uint64_t largest_group = 4096;
constexpr std::uint64_t most_groups = 1024;
constexpr std::uint64_t fewest_groups = 4;
constexpr std::uint64_t most_probes = 24;
/// Setting up a work-item takes as long as this many instructions, whether it runs or not.
constexpr double set_up_cost = 12;
constexpr double usual_patience = 1000;
constexpr double endless_patience = 1e300;
/// A sample whose cost was underestimated stops after this many budgets.
constexpr std::uint64_t most_budgets = 4;

Id id_in(const Id& extent, std::uint64_t linear) {
    return {linear % extent[0], linear / extent[0] % extent[1], linear / extent[0] / extent[1]};
}

/// A step that visits every number below `count` and spreads any run of visits evenly.
std::uint64_t golden_step(std::uint64_t count) {
    auto step = static_cast<std::uint64_t>(0.618 * static_cast<double>(count)) + 1;
    while (std::gcd(step, count) != 1) ++step;
    return step;
}

/// Chooses the work-items of one launch and runs them.
class Sample {
public:
    Sample(Interpreter& interpreter, Recorder& recorder, const KernelShape& shape, const NdRange& range,
           std::uint64_t budget)
        : interpreter_{interpreter},
          recorder_{recorder},
          shape_{shape},
          range_{range},
          budget_{budget},
          groups_{range.groups_along(0), range.groups_along(1), range.groups_along(2)} {}

    Observation take(bool may_leave_out) {
        patience_ = may_leave_out ? usual_patience : endless_patience;
        probe();
        const double set_up = set_up_cost * static_cast<double>(range_.items());
        const bool fits = work_per_item_ * static_cast<double>(range_.items()) + set_up <= static_cast<double>(budget_);
        if (fits) patience_ = std::max(patience_, static_cast<double>(budget_));
        std::vector<GroupWork> work = count(fits);
        const bool is_exact = sampled_ == range_.items() && !interpreter_.has_left_out_iterations();
        Observation seen = recorder_.conclude(sampled_, range_);
        seen.groups = std::move(work);
        seen.is_exact = is_exact;
        return seen;
    }

private:
    GroupRun whole_group(const Id& group) const {
        GroupRun run{group, std::vector<std::uint64_t>(range_.group_size()), patience_};
        std::iota(run.items.begin(), run.items.end(), 0);
        return run;
    }

    /// Leaves no trace in memory. Returns how many items ran.
    std::size_t try_item(const Id& id) {
        const Id& local = range_.local;
        GroupRun run = whole_group({id[0] / local[0], id[1] / local[1], id[2] / local[2]});
        if (!shape_.needs_whole_groups)
            run.items = {id[0] % local[0] + local[0] * (id[1] % local[1] + local[1] * (id[2] % local[2]))};
        interpreter_.run(run);
        interpreter_.undo();
        return run.items.size();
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

    /// One work-group from each of many equal stretches of the range, and of it as many items as the budget allows.
    std::vector<GroupWork> count(bool everything) {
        const std::uint64_t size = range_.group_size();
        const double set_up = set_up_cost * static_cast<double>(size);
        const double least_cost = set_up + cost_per_item_ * static_cast<double>(shape_.needs_whole_groups ? size : 1);
        std::uint64_t strata = most_groups;
        while (strata > fewest_groups && static_cast<double>(strata) * least_cost > static_cast<double>(budget_))
            strata /= 2;
        strata = everything ? range_.groups() : std::min(strata, range_.groups());
        const double affordable =
            (static_cast<double>(budget_) / static_cast<double>(strata) - set_up) / cost_per_item_;
        const std::uint64_t items =
            everything || shape_.needs_whole_groups
                ? size
                : static_cast<std::uint64_t>(std::clamp(affordable, 1.0, static_cast<double>(size)));

        recorder_.set_purpose(Purpose::sample);
        const std::uint64_t stop = interpreter_.instructions() + most_budgets * budget_;
        const std::uint64_t stratum_step = golden_step(strata);
        const std::uint64_t item_step = golden_step(size);
        const double width = static_cast<double>(range_.groups()) / static_cast<double>(strata);
        std::vector<GroupWork> work;
        for (std::uint64_t i = 0; i < strata && (i < fewest_groups || interpreter_.instructions() < stop); ++i) {
            // Golden-ratio offsets cover the faster dimensions evenly, and so the borders.
            const auto stratum = static_cast<double>(i * stratum_step % strata);
            const double offset = std::fmod(0.5 + stratum * 0.6180339887, 1.0);
            const auto group = std::min(static_cast<std::uint64_t>((stratum + offset) * width), range_.groups() - 1);
            GroupRun run = whole_group(id_in(groups_, group));
            if (items < size) {
                run.items.resize(items);
                for (std::uint64_t& item : run.items) item = (scramble(i) % size + item * item_step) % size;
            }
            const double before = recorder_.work();
            interpreter_.run(run);
            sampled_ += items;
            work.push_back({group, recorder_.work() - before});
        }
        return work;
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
};

/// Gives the elements that the whole launch would have written the values of those that the sample wrote. Later
/// launches then see data like the real data, and not zeros.
void spread_results(const Buffer& buffer, std::byte* content, const std::vector<std::uint64_t>& written, double share) {
    const std::size_t bytes = buffer.type->bytes;
    std::vector<double> values(written.size());
    for (std::size_t i = 0; i < written.size(); ++i)
        values[i] = buffer.type->load(content + written[i] / bytes * bytes);
    for (std::uint64_t i = 0; i < buffer.count; ++i) {
        if (share >= 1 || scrambled_fraction(~i) < share)
            buffer.type->store(content + i * bytes, values[scramble(i) % values.size()]);
    }
}

double share_written(const Observation& seen, std::size_t buffer, double items, double bytes) {
    double stored = 0;
    for (const Site& site : seen.sites)
        stored += site.is_store && site.buffer == buffer ? site.count * site.element : 0;
    return stored * items / bytes;
}

}  // namespace

Observation WorkloadSampler::attempt(std::size_t launch, bool may_leave_out, bool& follows_data) {
    const KernelProgram& program = machine_.program();
    const NdRange& range = program.workload.launches[launch].range;
    const std::unique_ptr<oclgrind::Kernel> kernel = machine_.kernel(launch);
    const KernelShape shape = shape_of(*kernel->getFunction());
    follows_data = shape.follows_data;
    Recorder recorder{shape};
    Interpreter interpreter{machine_, launch, shape, recorder, limit_};
    Observation seen;
    try {
        interpreter.during_launch(*kernel, [&] {
            seen = Sample{interpreter, recorder, shape, range, budget_}.take(may_leave_out);
        });
    } catch (const InputError&) {
        interpreter.undo();
        throw;
    }
    seen.instructions = interpreter.instructions();
    seen.local_bytes = static_cast<double>(kernel->getLocalMemorySize());
    if (follows_data && !unfinished_input_of(launch).empty()) seen.warnings.push_back(unfinished_input_of(launch));
    for (std::size_t i = 0; i < program.buffers.size() && !seen.is_exact && launch + 1 < program.calls.size(); ++i) {
        const Buffer& buffer = program.buffers[i];
        const std::vector<std::uint64_t> written = interpreter.written_to(i);
        if (written.empty()) continue;
        if (!buffer.type->is_real) {
            unfinished_.insert(i);
            continue;
        }
        const double share =
            share_written(seen, i, static_cast<double>(range.items()), static_cast<double>(buffer.bytes()));
        spread_results(buffer, machine_.content(i), written, share);
    }
    return seen;
}

std::string WorkloadSampler::unfinished_input_of(std::size_t launch) const {
    for (const KernelArgument& argument : machine_.program().calls[launch].arguments) {
        if (argument.kind != KernelParameter::Kind::global || unfinished_.count(argument.buffer) == 0) continue;
        return fmt::format(
            "its path depends on data, and an earlier launch filled {} only in part; raise --budget "
            "until that launch runs in full",
            quote(machine_.program().buffers[argument.buffer].name));
    }
    return {};
}

Observation WorkloadSampler::observe(std::size_t launch) {
    const Launch& launched = machine_.program().workload.launches[launch];
    if (launched.range.group_size() > largest_group) {
        throw InputError{launched.place,
                         fmt::format("a work-group of {} items passes the profiler's limit of {}; lower 'local'",
                                     launched.range.group_size(), largest_group)};
    }
    bool follows_data = false;
    try {
        return attempt(launch, true, follows_data);
    } catch (const LimitError&) {
        throw;
    } catch (const InputError& fault) {
        if (!follows_data) throw;
        // The iterations that were left out may have computed the index.
        try {
            return attempt(launch, false, follows_data);
        } catch (const InputError&) {
            const std::string doubt = unfinished_input_of(launch);
            throw InputError{fault.what() + (doubt.empty() ? "" : ". Or the fault is the sample's: " + doubt)};
        }
    }
}

}  // namespace soctwin::profiler

#include "workloads/profiler/oclgrind/program_sampler.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "workloads/profiler/oclgrind/launch_sampler.hpp"
#include "workloads/profiler/profile.hpp"

namespace soctwin::profiler {
namespace {

/// More samples than this share their budgets.
constexpr std::uint64_t fully_funded_samples = 8;
constexpr std::uint64_t least_budget = 20'000;
/// Evenly spaced, they find the mean of a work that falls with the square of the run's number to 1 %.
constexpr double samples_of_unlike_runs = 5;
/// Preparing a launch takes about as long as this many instructions.
constexpr std::uint64_t cost_of_a_launch = 20'000;

double arithmetic_of(const Observation& seen) { return seen.arithmetic.flops + seen.arithmetic.integer_ops; }

double accesses_of(const Observation& seen) {
    return std::accumulate(seen.loads.begin(), seen.loads.end(), 0.0) +
           std::accumulate(seen.stores.begin(), seen.stores.end(), 0.0);
}

void scale_to(Observation& seen, double arithmetic, double accesses) {
    const auto factor = [](double wanted, double own) { return own > 0 ? wanted / own : 1; };
    const double more_arithmetic = factor(arithmetic, arithmetic_of(seen));
    const double more_accesses = factor(accesses, accesses_of(seen));
    if (std::abs(more_arithmetic - 1) + std::abs(more_accesses - 1) < 1e-9) return;
    seen.arithmetic.add(Arithmetic{seen.arithmetic}, more_arithmetic - 1);
    for (double& count : seen.loads) count *= more_accesses;
    for (double& count : seen.stores) count *= more_accesses;
    for (Site& site : seen.sites) site.count *= more_accesses;
    seen.is_exact = false;
}

/// The runs of one listed launch.
class Runs {
public:
    double count = 0;
    double samples = 1;

    /// Moves on to the next run, and says whether it is to be a sample.
    bool next() {
        const auto taken = static_cast<double>(kept_.size());
        const double due = samples > 1 ? std::floor((taken + 0.5) * count / samples) : 0;
        return ++present_ == due && taken < samples;
    }

    void add(Observation seen, const NdRange& range, bool is_sample) {
        points_.push_back({present_, static_cast<double>(range.items()), arithmetic_of(seen), accesses_of(seen)});
        if (!seen.split.dimension && !obstacle_) obstacle_ = seen.split;
        if (is_sample) kept_.push_back({std::move(seen), range});
    }

    /// The sample that is nearest to the mean, scaled to it.
    TypicalRun typical() const {
        const double arithmetic = mean_of(&Point::arithmetic);
        const double accesses = mean_of(&Point::accesses);
        const auto distance = [&](const TypicalRun& run) {
            return std::abs(
                std::log((arithmetic_of(run.seen) + accesses_of(run.seen) + 1) / (arithmetic + accesses + 1)));
        };
        TypicalRun nearest =
            *std::min_element(kept_.begin(), kept_.end(),
                              [&](const TypicalRun& a, const TypicalRun& b) { return distance(a) < distance(b); });
        scale_to(nearest.seen, arithmetic, accesses);
        if (obstacle_) nearest.seen.split = *obstacle_;
        return nearest;
    }

private:
    struct Point {
        double run;
        double items;
        double arithmetic;
        double accesses;
    };

    /// Each observed run stands for those that are nearest to it.
    double mean_of(double Point::*count_of) const {
        double items = 0;
        double operations = 0;
        for (std::size_t i = 0; i < points_.size(); ++i) {
            const double from = i > 0 ? (points_[i - 1].run + points_[i].run) / 2 : -0.5;
            const double to = i + 1 < points_.size() ? (points_[i].run + points_[i + 1].run) / 2 : count - 0.5;
            items += (to - from) * points_[i].items;
            operations += (to - from) * points_[i].items * points_[i].*count_of;
        }
        return operations / items;
    }

    double present_ = -1;
    std::vector<Point> points_;
    std::vector<TypicalRun> kept_;
    std::optional<SplitVerdict> obstacle_;
};

}  // namespace

std::vector<TypicalRun> sample_program(const KernelProgram& program, std::uint64_t budget) {
    const Workload& workload = program.workload;
    KernelProgram with_present_values = program;
    WorkloadSampler sampler{with_present_values, budgets_per_item * std::max(budget, default_budget)};
    std::vector<Runs> runs;
    for (const double count : workload.listed_runs()) runs.emplace_back().count = count;
    double samples = 0;
    // Where the data matter, the launches between the samples run too, for as long as each can run in full.
    bool runs_all = false;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        const std::vector<KernelArgument>& arguments = program.calls[i].arguments;
        const bool follows_data = workload.host_program && sampler.follows_data(i);
        runs_all = runs_all || follows_data;
        if (follows_data || workload.has_other_ranges(i) ||
            std::any_of(arguments.begin(), arguments.end(), std::mem_fn(&KernelArgument::varies)))
            runs[i].samples = std::min(runs[i].count, samples_of_unlike_runs);
        samples += runs[i].samples;
    }
    const std::uint64_t all_budgets = budget * fully_funded_samples;
    const std::uint64_t each =
        std::min(budget, std::max(all_budgets / static_cast<std::uint64_t>(samples), least_budget));

    std::uint64_t spent_between = 0;
    Replay replay{program};
    while (const HostCommand* command = replay.next()) {
        if (command->to) sampler.carry_out(*command, replay);
        if (command->kind != HostCommand::Kind::launch) continue;
        const std::size_t launch = command->launch;
        Runs& own = runs[workload.listed_index(launch)];
        const bool is_sample = own.next();
        if (!is_sample && !runs_all) {
            sampler.skip(launch);
            continue;
        }
        for (const auto& [place, value] : replay.values())
            with_present_values.calls[launch].arguments[place].value = value;
        Observation seen = sampler.observe(launch, each);
        spent_between += is_sample ? 0 : seen.instructions + cost_of_a_launch;
        runs_all = runs_all && seen.is_exact && spent_between < all_budgets;
        own.add(std::move(seen), workload.launches[launch].range, is_sample);
    }
    std::vector<TypicalRun> typical(runs.size());
    std::transform(runs.begin(), runs.end(), typical.begin(), std::mem_fn(&Runs::typical));
    return typical;
}

}  // namespace soctwin::profiler

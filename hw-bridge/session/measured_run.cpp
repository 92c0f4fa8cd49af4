#include "hw-bridge/session/measured_run.hpp"

#include <algorithm>

#include "common/text/strings.hpp"

namespace soctwin::bridge {
namespace {

ExecutionOptions with_kernel_shares(ExecutionOptions options, const RunPlan& plan) {
    options.kernel_shares = plan.kernel_shares;
    return options;
}

}  // namespace

MeasuredRun::MeasuredRun(Rig& rig, const RunPlan& plan, const RunOptions& options)
    : plan_{plan},
      options_{with_kernel_shares(rig.guarded(options.execution), plan)},
      targets_{rig.mapping.targets(plan.devices)},
      clocks_{rig.set_clocks(plan.clocks, plan.devices)},
      execution_{plan.program, targets_, plan.split, plan.layout, options_} {
    if (plan.wants_no_throttling)
        rig.options.notify("the bridge never disables a thermal trip, so the board may still throttle");
    execution_.warm_up(options.warm_up);
    execution_.stage();
}

TraceHeader MeasuredRun::header() const {
    const Split& split = execution_.split();
    std::vector<std::string> names;
    std::vector<std::string> loaded;
    for (const Target& target : targets_) {
        if (split.shares.empty() || split.shares[names.size()] > 0) loaded.push_back(target.name);
        names.push_back(target.name);
    }
    TraceHeader header{TraceOrigin::measured,
                       scenario_as_run(plan_, names, split, clocks_),
                       {{"experiment", "run"}, {"loaded", join(loaded, ",")}}};
    describe(clocks_, header);
    describe(targets_, header);
    return header;
}

void MeasuredRun::refuse_changed_results() {
    const std::string mismatch = compare_with_expected(plan_.program, execution_).mismatch;
    if (mismatch.empty()) return;
    if (!execution_.is_repeatable())
        return options_.notify(
            mismatch +
            ". A launch with atomics or a race may differ so from run to run; if it should not, do not split");
    const auto is_of_first_vendor = [&](const Target& target) {
        return target.lanes[0].device->platform_id == targets_[0].lanes[0].device->platform_id;
    };
    if (std::all_of(targets_.begin(), targets_.end(), is_of_first_vendor))
        throw RunError{"the split changed the results: " + mismatch +
                       ". Give the launch that does it 'splittable: false'"};
    options_.notify(mismatch + ". The split passed its check, so these vendors' devices most likely round differently");
}

RunTotals MeasuredRun::run(Recording* recording) {
    const SpanListener add_span = [&](const Span& span) { recording->add_span(span); };
    RunTotals totals =
        execution_.run(plan_.program.workload.iterations, recording != nullptr ? add_span : nullptr, plan_.duration);
    iterations_ = totals.iterations;
    // The check of the split foresaw the results of the workload as it is written.
    if (!totals.was_stopped && iterations_ == plan_.program.workload.iterations) refuse_changed_results();
    if (recording == nullptr) return totals;
    if (totals.sustained) {
        recording->add_result("iterations", static_cast<double>(totals.iterations));
        recording->add_result("sustained_first_hz", totals.sustained->first_hz);
        recording->add_result("sustained_last_hz", totals.sustained->last_hz);
    }
    recording->add_timing(totals.interval.start, totals.interval.end);
    recording->add_result("merge_s", totals.merge.time.value());
    recording->add_result("merge_bytes", static_cast<double>(totals.merge.bytes));
    for (std::size_t i = 0; i < targets_.size(); ++i) {
        recording->add_result("work_groups." + targets_[i].name, static_cast<double>(totals.targets[i].work_groups));
        recording->add_result("busy_s." + targets_[i].name, totals.targets[i].busy.value());
        const MoveTotals& transfer = totals.targets[i].transfer;
        recording->add_result("transfer_s." + targets_[i].name, transfer.time.value());
        recording->add_result("transfers." + targets_[i].name, static_cast<double>(transfer.count));
        recording->add_result("transfer_bytes." + targets_[i].name, static_cast<double>(transfer.bytes));
    }
    return totals;
}

Verification MeasuredRun::verify() {
    // The device with the largest share is presumably the fastest.
    const std::size_t alone = largest_share(execution_.split().shares);
    ExecutionOptions unsplit = options_;
    unsplit.kernel_shares.clear();
    KernelProgram as_run = plan_.program;
    as_run.workload.iterations = iterations_;
    return bridge::verify(as_run, execution_, targets_[alone], unsplit);
}

}  // namespace soctwin::bridge

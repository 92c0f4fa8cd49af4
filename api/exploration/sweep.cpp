#include "api/exploration/sweep.hpp"

#include <fmt/core.h>

#include "api/exploration/frame_limits.hpp"
#include "common/store/hdf5_content.hpp"
#include "common/store/table_file.hpp"
#include "common/text/strings.hpp"
#include "sim/sweep/mpi_ranks.hpp"
#include "sim/sweep/sweep.hpp"

namespace soctwin::api {
namespace {

SweepPlan make_plan(const SweepRequest& request, Listener& listener) {
    const LoadedScenario& loaded = request.scenario.load(listener);
    check_draws(request.options.uncertainty, loaded.document);
    return {loaded.document, request.scenario.overrides(), request.options};
}

bool varies_workload(const SweepPlan& plan) {
    for (const Axis& axis : plan.design().axes()) {
        if (starts_with(axis.key, "workload")) return true;
        for (const Level& level : axis.listed) {
            for (const Override& change : level.overrides) {
                if (starts_with(change.key, "workload")) return true;
            }
        }
    }
    return false;
}

void warn_about_rows(const SweepResponse& response, Listener& listener) {
    for (const auto& [status, tally] : response.statuses) {
        if (status == "ok") continue;
        listener.warn(fmt::format("{} point{} the status '{}'; the first: {}", tally.count,
                                  tally.count == 1 ? " has" : "s have", status,
                                  response.journal.row(tally.first).texts[SweepRow::cause]));
    }
    for (std::size_t axis = 0; axis < response.effects.size(); ++axis) {
        const Axis& own = response.plan.design().axes()[axis];
        if (own.steps && !own.is_continuous() && own.size() == 1)
            listener.warn(own.place.text() + ": this range has one value; its parts are FIRST:LAST:STEP");
        if (!response.effects[axis].changes_nothing) continue;
        listener.warn(
            fmt::format("varying {} changes nothing: the results are the same at each of its values", quote(own.key)));
    }
}

}  // namespace

std::optional<SweepResponse> sweep(const SweepRequest& request, Listener& listener) {
    return PreparedSweep{request, listener}.run();
}

PreparedSweep::PreparedSweep(SweepRequest request, Listener& listener)
    : request_{std::move(request)}, listener_{listener}, plan_{make_plan(request_, listener)} {
    if (request_.workers == std::size_t{0}) throw InputError{"a sweep needs at least one worker"};
    // Where the workload varies, only the rows can tell whether the limits have anything to limit.
    if (!varies_workload(plan_))
        check_frame_limits(request_.limits, request_.scenario.load(listener).scenario.workload);
    ranks_ = join_ranks();
}

Journal PreparedSweep::open_journal() {
    const std::size_t points = plan_.design().size();
    if (!request_.table_file) return Journal{points, inputs_.take_notes()};
    check_table_path(*request_.table_file);
    check_hdf5_content(*request_.table_file, Hdf5Content::sweep_table);
    inputs_.watch(own_program);
    Journal journal{request_.table_file->string() + ".journal", points, plan_.fingerprint(), request_.resume,
                    inputs_.take_notes()};
    if (request_.resume)
        listener_.inform(fmt::format("resuming: {} of {} points are done", journal.finished(), points));
    return journal;
}

std::optional<SweepResponse> PreparedSweep::run() && {
    Tasks tasks = sweep_tasks(plan_);
    tasks.perform = [this, perform = tasks.perform](std::size_t point) {
        // The point must run before the notes are taken, since they name the files that it read.
        const std::string row = perform(point);
        return row + inputs_.take_notes();
    };
    if (!is_leader()) {
        serve_leader(*ranks_, tasks, plan_.fingerprint());
        ranks_->finish();
        return std::nullopt;
    }

    Journal journal = open_journal();
    tasks.wanted = journal.missing();
    tasks.collect = [&](std::string_view line) {
        journal.add(line);
        listener_.count_points(journal.finished(), plan_.design().size());
    };
    listener_.count_points(journal.finished(), plan_.design().size());
    if (ranks_) {
        if (request_.workers) listener_.warn("-j is ignored under MPI, where each rank is one worker");
        lead_ranks(*ranks_, tasks, plan_.fingerprint());
        ranks_->finish();
    } else {
        run_in_workers(tasks, request_.workers.value_or(usable_cores()));
    }
    listener_.end_points();

    SweepResponse response{request_.scenario, std::move(plan_), std::move(journal), request_.limits};
    // Until the table is written, the journal is the only copy of the rows.
    if (!request_.table_file || listener_.attempt_output([&] { write_sweep_table(response, *request_.table_file); })) {
        response.journal.discard();
    } else {
        listener_.warn("the rows are kept; the same command with --resume writes the table from them");
    }
    warn_about_rows(response, listener_);
    return response;
}

}  // namespace soctwin::api

#include "api/calibration/calibrate_workload.hpp"

#include <fmt/core.h>

#include "api/calibration/output_files.hpp"
#include "api/calibration/table_input.hpp"
#include "calibration/compare/fit_record.hpp"
#include "calibration/compare/table_runs.hpp"
#include "calibration/fit/table_fit.hpp"
#include "calibration/fit/workload_review.hpp"
#include "calibration/fit/workload_runs.hpp"
#include "calibration/logs/checksum.hpp"
#include "calibration/validate/campaign.hpp"
#include "common/scenario_document.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/emit.hpp"

namespace soctwin::api {
namespace {

struct RunsToFit {
    /// One for each capture, or one for a whole table.
    std::vector<LogRecord> records;
    /// Empty for captures.
    std::vector<TableRow> rows;
    /// The first run's.
    yaml::Node workload;
    std::vector<TimedRun> runs;
    /// Each run's capture or row.
    std::vector<std::string> names;
};

/// A campaign may run several programs, and each is fitted to its own runs.
bool is_of_other_program(const CalibrateWorkloadRequest& request, const Measurement& run) {
    const auto is_it = [&](const std::string& named) { return printable(named) == run.record.name; };
    if (!request.workload || run.trace.spans.empty() ||
        std::any_of(request.captures.begin(), request.captures.end(), is_it))
        return false;
    return kernels_of(load_workload_document(*request.workload)).count(run.trace.spans.front().kernel) == 0;
}

RunsToFit read_table(const CalibrateWorkloadRequest& request, const std::string& path, Listener& listener) {
    const Place place{printable(path)};
    if (request.captures.size() > 1)
        throw InputError{place, "a table of runs is fitted alone; put all the runs in one table"};
    if (!request.platform) throw InputError{place, "a table does not say which board it is of; add --platform"};
    RunsToFit inputs;
    const std::vector<TableRow>& rows = inputs.rows = open_table(path, request.only_workload, listener);
    const Platform platform = load_platform(*request.platform);
    inputs.records = {{place.name, sha256_of_file(path)}};
    inputs.workload = request.workload ? load_workload_document(*request.workload) : infer_workload(rows, platform);
    inputs.runs = timed_runs_of(rows, table_scenario(platform, inputs.workload));
    for (const TableRow& row : rows) inputs.names.push_back(row.place.text());
    return inputs;
}

RunsToFit read_inputs(const CalibrateWorkloadRequest& request, Listener& listener) {
    for (const std::string& path : request.captures) {
        if (looks_like_table_of_runs(path, false)) return read_table(request, path, listener);
    }
    if (request.only_workload)
        throw InputError{"--only-workload picks from a table of runs; for captures, give --workload"};
    const Overrides overrides = twin_overrides(request.platform, request.workload);
    RunsToFit inputs;
    const auto visit = [&](const Measurement& each) {
        if (is_of_other_program(request, each)) return;
        RecordedRun run = read_recorded_run(each.trace, each.record.name, overrides);
        for (const std::string& warning : run.warnings) listener.warn(warning);
        if (inputs.runs.empty()) inputs.workload = std::move(run.workload);
        inputs.records.push_back(each.record);
        inputs.names.push_back(each.record.name);
        const soctwin::Scenario& last = inputs.runs.emplace_back(std::move(run.measured)).scenario;
        const soctwin::Scenario& first = inputs.runs.front().scenario;
        if (first.workload.name != last.workload.name || first.platform.name != last.platform.name) {
            throw InputError{Place{each.record.name},
                             "its workload or platform is not that of the first run; "
                             "name them with --workload and --platform"};
        }
    };
    visit_logs_to_fit(request.captures, "run", admission(request.access, Need::results, listener), visit);
    if (inputs.runs.empty())
        throw InputError{Place{printable("--workload " + *request.workload)},
                         "no capture that may be fitted ran its kernels; name another"};
    return inputs;
}

void warn_of_misfit(const WorkloadMisfit& misfit, const std::string& file, Listener& listener) {
    if (misfit.time > most_fit_error) {
        listener.warn(
            fmt::format("{}: the fit misses its own runs by {:.0f} % in time; check their clocks, shares and units. "
                        "If those are right, the workload lacks something that they show, such as a serial part",
                        file, 100 * misfit.time));
    }
    if (misfit.power > most_fit_error) {
        listener.warn(fmt::format(
            "{}: the fit misses its own runs by {:.0f} % in power, so its energies are wrong; check the units, "
            "and that the meter sees only the platform's rails. 'soctwin compare' shows each run",
            file, 100 * *misfit.power));
    }
}

/// Records what each device's fit rests on, by which a result says how far to trust it. Returns the worst misfits.
WorkloadMisfit record_coverages(const WorkloadFit& fit, const std::vector<TimedRun>& runs, yaml::Node& document) {
    const soctwin::Scenario& first = runs.front().scenario;
    WorkloadMisfit worst;
    for (const DeviceId device : first.platform.processors) {
        std::vector<const soctwin::Scenario*> own;
        for (const TimedRun& run : runs) {
            if (run.has_time_of(device)) own.push_back(&run.scenario);
        }
        if (own.empty()) continue;
        const WorkloadMisfit misfit = misfit_of(fit, runs, device);
        record_coverage(coverage_of(own, device, misfit), first, device, document);
        worst = {std::max(worst.time, misfit.time), std::max(worst.power, misfit.power)};
    }
    return worst;
}

yaml::Node corrected_document(const RunsToFit& inputs, const WorkloadFit& fit, const std::filesystem::path& output) {
    const std::vector<LogRecord>& records = inputs.records;
    std::string checksums;
    for (const LogRecord& record : records) checksums += record.sha256;
    const std::string source = fmt::format("{} run(s) with sha256 {:.16}", inputs.runs.size(),
                                           records.size() == 1 ? checksums : sha256_of(checksums));
    yaml::Node document = corrected_workload(inputs.workload, fit, inputs.runs.front().scenario,
                                             provenance_of_fit(records, source), output);
    record_fitted_logs(records, document);
    return document;
}

void record_fitted_rows(const RunsToFit& inputs, yaml::Node& document, Listener& listener) {
    FittedRuns fitted{document};
    for (std::size_t i = 0; i < inputs.rows.size(); ++i) fitted.add(inputs.rows[i], inputs.runs[i].scenario);
    fitted.write_to(document);
    if (fitted.are_too_many()) listener.warn(too_many_runs_text());
}

std::vector<FittedKernelTime> kernel_times(const RunsToFit& inputs, const WorkloadFit& fit) {
    std::vector<FittedKernelTime> times;
    for (std::size_t i = 0; i < inputs.runs.size(); ++i) {
        TimedRun run = inputs.runs[i];
        const auto before = simulated_times(run);
        apply_fit(fit, run.scenario);
        for (const auto& [part, fitted] : simulated_times(run))
            times.push_back({inputs.names[i], part, run.times.at(part), before.at(part), fitted});
    }
    return times;
}

}  // namespace

CalibrateWorkloadResponse calibrate_workload(const CalibrateWorkloadRequest& request, Listener& listener) {
    const RunsToFit inputs = read_inputs(request, listener);
    check_output(request.output, FileKind::workload);

    CalibrateWorkloadResponse response;
    const std::vector<TimedRun>& runs = inputs.runs;
    for (const LogRecord& record : inputs.records) response.quality.add(record.quality);
    response.setup = runs.front().scenario.setup;
    response.devices.values() = names_of(runs.front().scenario.platform.devices);
    response.fit = fit_workload(runs);
    if (response.fit.empty()) throw InputError{"every kernel time in these runs is 0; record a longer run"};
    for (const DeviceId device : revert_if_worse(response.fit, runs))
        response.unchanged.push_back(response.devices[device]);

    for (const DeviceId device : drop_unseen(response.fit, runs)) {
        listener.warn(
            fmt::format("{} ends early in every run, or no later than another device, so its speed is not fitted; add "
                        "a run on it alone",
                        quote(response.devices[device])));
    }
    yaml::Node document = corrected_document(inputs, response.fit, request.output);
    if (!inputs.rows.empty()) record_fitted_rows(inputs, document, listener);
    warn_of_misfit(record_coverages(response.fit, runs, document), printable(request.output.string()), listener);
    save(listener, request.output, yaml::emit(document));
    response.times = kernel_times(inputs, response.fit);
    return response;
}

}  // namespace soctwin::api

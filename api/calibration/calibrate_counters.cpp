#include "api/calibration/calibrate_counters.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "api/calibration/output_files.hpp"

namespace soctwin::api {
namespace {

RunTable read_table(const std::filesystem::path& path, const std::optional<std::string>& format,
                    const std::optional<std::string>& device, Listener& listener) {
    RunTable table = read_run_table(path, {format}, device);
    for (const std::string& warning : table.notes.warnings) listener.warn(warning);
    return table;
}

void warn_of_shared_workloads(const RunTable& train, const RunTable& test, Listener& listener) {
    std::set<std::string> fitted;
    for (const RunMeans& run : train.runs) fitted.insert(run.workload);
    const auto is_fitted = [&](const RunMeans& run) { return fitted.count(run.workload) > 0; };
    if (const auto shared = std::count_if(test.runs.begin(), test.runs.end(), is_fitted); shared > 0) {
        listener.warn(
            fmt::format("{}: {} of {} runs are of workloads that were fitted, so the test error flatters the model",
                        test.name, shared, test.runs.size()));
    }
}

}  // namespace

std::vector<std::string> CalibrateCountersResponse::names_of(const CounterSet& set) const {
    std::vector<std::string> names;
    for (const std::size_t index : set) names.push_back(table.counters[index]);
    return names;
}

std::vector<std::string> CalibrateCountersResponse::chosen_counters() const {
    return names_of(fit.sets.at(fit.model.terms.size() - 1).counters);
}

CalibrateCountersResponse calibrate_counters(const CalibrateCountersRequest& request, Listener& listener) {
    CalibrateCountersResponse response;
    const RunTable& table = response.table = read_table(request.table, request.format, request.device, listener);
    if (request.output) check_output(*request.output, FileKind::counter_model);
    const CounterFit& fit = response.fit = fit_counters(table, request.max_error);
    response.meets_max_error = !request.max_error || fit.selection_error <= *request.max_error;
    response.train = score_counters(fit.model, table, table);
    if (request.test_table) {
        const RunTable test = read_table(*request.test_table, request.format, table.device, listener);
        warn_of_shared_workloads(table, test, listener);
        response.test = score_counters(fit.model, table, test);
    }
    response.folds = cross_validate_counters(table, request.max_error);
    if (request.output && response.meets_max_error)
        save(listener, *request.output, counter_model_yaml(fit.model, fit.origin));
    return response;
}

}  // namespace soctwin::api

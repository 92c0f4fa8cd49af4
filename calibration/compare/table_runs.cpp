#include "calibration/compare/table_runs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "calibration/compare/mean_size.hpp"
#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/reader.hpp"
#include "sim/engine/simulate.hpp"
#include "sim/scenario/mapping.hpp"

namespace soctwin {
namespace {

/// Tables round their clocks and their shares.
constexpr double clock_tolerance = 0.005;
constexpr double share_tolerance = 0.011;

void require_name(const std::string& name, const std::vector<std::string>& valid, const char* column,
                  const Place& place) {
    if (std::count(valid.begin(), valid.end(), name) > 0) return;
    throw InputError{place, fmt::format("the column {}.{} names nothing of the platform's; {}", column, printable(name),
                                        suggest(name, valid))};
}

void set_clocks(const TableRow& row, Scenario& scenario) {
    const Platform& platform = scenario.platform;
    std::map<ClockId, std::size_t> points;
    for (const auto& [name, wanted_mhz] : row.frequency_mhz) {
        require_name(name, names_of(platform.devices), "frequency_mhz", row.place);
        const ClockId id = platform.devices[find_id(platform.devices, name).value()].clock;
        const std::vector<OperatingPoint>& all = platform.clocks[id].points;
        const auto distance = [wanted = megahertz(wanted_mhz)](const OperatingPoint& point) {
            return std::abs(point.frequency / wanted - 1);
        };
        const auto nearest = std::min_element(all.begin(), all.end(),
                                              [&](const auto& a, const auto& b) { return distance(a) < distance(b); });
        if (distance(*nearest) > clock_tolerance) {
            throw InputError{row.place, fmt::format("{} has no operating point at {:g} MHz; the nearest is {}. Remove "
                                                    "the row, or add the point to the platform",
                                                    quote(name), wanted_mhz, to_text(nearest->frequency))};
        }
        const auto point = static_cast<std::size_t>(nearest - all.begin());
        if (points.try_emplace(id, point).first->second != point)
            throw InputError{row.place,
                             fmt::format("{} shares its clock with another device of the row; give them one frequency",
                                         quote(name))};
        scenario.conditions.requested_points[id] = point;
    }
}

void set_split(const TableRow& row, Scenario& scenario) {
    const Platform& platform = scenario.platform;
    Shares shares(platform.devices.size());
    double sum = 0;
    for (const auto& [name, share] : row.split) {
        require_name(name, platform.processor_names(), "split", row.place);
        if (share < 0)
            throw InputError{row.place, fmt::format("split.{} is {:g}; a share is from 0 to 1", name, share)};
        sum += shares[find_id(platform.devices, name).value()] = share;
    }
    if (row.split.empty() && platform.processors.size() == 1) sum = shares[platform.processors.front()] = 1;
    if (std::abs(sum - 1) > share_tolerance) {
        throw InputError{row.place, fmt::format("its shares sum to {:g}; give each device that worked its share in a "
                                                "column like split.{}, so that they sum to 1",
                                                sum, platform.devices[scenario.devices.back()].name)};
    }
    for (double& share : shares) share /= sum;
    if (const auto why = useless_share(shares, scenario)) throw InputError{row.place, *why};
    scenario.split = {SplitMethod::shares, shares};
}

void set_cores(const TableRow& row, Scenario& scenario) {
    for (const auto& [name, cores] : row.cores) {
        require_name(name, scenario.platform.processor_names(), "cores", row.place);
        const DeviceId id = find_id(scenario.platform.devices, name).value();
        const std::size_t all = scenario.platform.devices[id].cores;
        if (cores == 0 && scenario.split.shares[id] == 0) continue;
        if (cores < 1 || cores > static_cast<double>(all) || cores != std::floor(cores))
            throw InputError{row.place,
                             fmt::format("cores.{} is {:g}; give a whole number from 1 to {}", name, cores, all)};
        scenario.working_cores[id] = static_cast<std::size_t>(cores);
    }
}

/// Absent if there is no error, or if one is unknown.
std::optional<double> mean_error(const std::vector<double>& errors) {
    const double mean = mean_size(errors);
    return std::isnan(mean) ? std::nullopt : std::optional{mean};
}

void find_mean_errors(const std::vector<TableRow>& rows, TableComparison& comparison) {
    std::vector<double> time_errors;
    std::vector<double> energy_errors;
    std::map<std::string, std::vector<double>> rail_errors;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const TableRow& row = rows[i];
        const RowComparison& own = comparison.rows[i];
        if (own.was_fitted && !comparison.are_all_fitted()) continue;
        time_errors.push_back(own.time / row.time - 1);
        if (row.energy) energy_errors.push_back(own.energy / *row.energy - 1);
        for (const auto& [rail, measured_w] : row.power_w)
            rail_errors[rail].push_back(own.power_w.at(rail) / measured_w - 1);
    }
    comparison.time_error = mean_error(time_errors).value();
    comparison.energy_error = mean_error(energy_errors);
    for (const auto& [rail, errors] : rail_errors) comparison.rail_errors[rail] = mean_error(errors);
}

}  // namespace

Scenario table_scenario(const Platform& platform, const yaml::Node& workload) {
    if (const yaml::Node* programs = workload.find("programs"))
        throw InputError{programs->key_place,
                         "a table of runs is of kernels alone; give a workload without 'programs'"};
    if (const yaml::Node* graph = workload.find("applications"))
        throw InputError{
            graph->place,
            "a table's rows are runs of one program, not of a task graph; name one of its tasks' workloads"};
    return default_scenario(platform, read_workload(yaml::Value{workload}));
}

Scenario scenario_of(const TableRow& row, Scenario base) {
    set_clocks(row, base);
    set_split(row, base);
    set_cores(row, base);
    for (const auto& entry : row.power_w)
        require_name(entry.first, names_of(base.platform.clocks), "power_w", row.place);
    base.trace_period = base.time_limit = longest_time_limit;
    return base;
}

TableComparison compare_rows(const std::vector<TableRow>& rows, const Scenario& base, const FittedRuns& fitted) {
    TableComparison comparison;
    for (const TableRow& row : rows) {
        const Scenario run = scenario_of(row, base);
        const Result result = simulate(run);
        if (!result.is_finished())
            throw RunError{row.place.text() + ": the twin cannot finish this run: " + result.limit};
        RowComparison own{Seconds{result.time_s}, Joules{result.energy_j}, fitted.may_hold(row, run)};
        for (const auto& rail : row.power_w)
            own.power_w[rail.first] = result.rails.at(rail.first).energy_j / result.time_s;
        comparison.fitted_rows += own.was_fitted ? 1 : 0;
        comparison.rows.push_back(std::move(own));
    }
    find_mean_errors(rows, comparison);
    return comparison;
}

}  // namespace soctwin

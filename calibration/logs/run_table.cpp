#include "calibration/logs/run_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "calibration/logs/log_table.hpp"
#include "calibration/logs/sensor_faults.hpp"
#include "common/text/strings.hpp"
#include "common/trace/channel_names.hpp"

namespace soctwin {
namespace {

using logs::LogTable;
using logs::TableColumn;
using Columns = std::vector<const TableColumn*>;

Columns of_kind(const LogTable& table, ChannelKind kind) {
    Columns columns;
    for (const TableColumn& column : table.columns) {
        if (column.kind() == kind) columns.push_back(&column);
    }
    return columns;
}

/// The device's own; in a table with one rail and no names to go by, the only one.
Columns of_device(const LogTable& table, ChannelKind kind, const std::string& device) {
    Columns all = of_kind(table, kind);
    Columns own;
    std::copy_if(all.begin(), all.end(), std::back_inserter(own),
                 [&](const TableColumn* column) { return is_part_of(column->rule.name, device); });
    return own.empty() && all.size() == 1 && of_kind(table, ChannelKind::power).size() == 1 ? all : own;
}

std::map<std::string, Columns> counters_of(const LogTable& table, const std::string& device) {
    std::map<std::string, Columns> by_event;
    for (const TableColumn* column : of_kind(table, ChannelKind::counter)) {
        if (const auto event = event_of(column->rule.name, device)) {
            by_event[*event].push_back(column);
        } else if (of_kind(table, ChannelKind::power).size() == 1) {
            // With one rail there is no other device that it could belong to.
            by_event[replace_all(column->rule.name, ".", "_")].push_back(column);
        }
    }
    return by_event;
}

std::string choose_device(LogTable& table, const std::optional<std::string>& wanted) {
    std::vector<std::string> rails;
    std::multimap<double, std::string, std::greater<>> with_counters;
    for (const TableColumn* rail : of_kind(table, ChannelKind::power)) {
        rails.push_back(rail->rule.name);
        double sum_w = 0;
        for (const double watts : rail->values) sum_w += logs::is_plausible(ChannelKind::power, watts) ? watts : 0;
        if (!counters_of(table, rails.back()).empty()) with_counters.emplace(sum_w, rails.back());
    }
    if (rails.empty()) throw InputError{table.place, "no column holds power; add one, named like 'Power (W)'"};
    if (wanted && std::count(rails.begin(), rails.end(), *wanted) == 0) {
        throw InputError{table.place,
                         fmt::format("no column holds the power of {}; {}", quote(*wanted), suggest(*wanted, rails))};
    }
    if (wanted) return *wanted;
    if (with_counters.empty()) {
        throw InputError{table.place, fmt::format("no counter belongs to a rail with power ({}); name counters like "
                                                  "'{}_cycles_per_s', or give a format file",
                                                  join(rails), rails.front())};
    }
    const std::string& chosen = with_counters.begin()->second;
    if (with_counters.size() > 1) {
        table.notes.warnings.push_back(
            fmt::format("{}: '{}' is used, which draws most; --device chooses another rail, such as '{}'",
                        table.place.name, chosen, std::next(with_counters.begin())->second));
    }
    return chosen;
}

void require_means(const LogTable& table) {
    for (const TableColumn& column : table.columns) {
        const logs::Reading reading = column.rule.unit->reading;
        if (reading == logs::Reading::direct || reading == logs::Reading::current) continue;
        throw InputError{table.place, fmt::format("{} is read as '{}', but a table of runs holds means and rates; give "
                                                  "one row to a run, with counters in events per second",
                                                  quote(column.rule.column), column.rule.unit->name)};
    }
}

}  // namespace

RunTable read_run_table(const std::filesystem::path& path, const LogOptions& options,
                        const std::optional<std::string>& device) {
    LogTable table = logs::read_log_table(path, options, logs::RowsAre::runs);
    require_means(table);
    RunTable result{table.place.name, choose_device(table, device), {}, {}, std::move(table.notes)};
    const auto columns = [&](ChannelKind kind) { return of_device(table, kind, result.device); };
    const Columns voltage = columns(ChannelKind::voltage);
    const Columns frequency = columns(ChannelKind::frequency);
    const Columns temperature = columns(ChannelKind::temperature);
    const Columns utilization = columns(ChannelKind::utilization);
    Columns power = of_kind(table, ChannelKind::power);
    power = {
        *std::find_if(power.begin(), power.end(), [&](const auto* rail) { return rail->rule.name == result.device; })};
    const std::map<std::string, Columns> counters = counters_of(table, result.device);
    for (const auto& counter : counters) result.counters.push_back(counter.first);

    std::string first_fault;
    for (std::size_t row = 0; row < table.lines.size(); ++row) {
        const TableColumn* faulty = nullptr;
        const auto sum = [&](const Columns& parts) {
            double total = 0;
            for (const TableColumn* part : parts) {
                if (!logs::is_plausible(part->kind(), part->values[row])) faulty = part;
                total += part->values[row];
            }
            return total;
        };
        const auto mean = [&](const Columns& parts) { return sum(parts) / static_cast<double>(parts.size()); };
        RunMeans run;
        if (!table.workloads.empty()) run.workload = table.workloads[row];
        run.power = Watts{sum(power)};
        if (run.power == Watts{}) faulty = power.front();
        if (!voltage.empty()) run.voltage = Volts{mean(voltage)};
        if (!frequency.empty()) run.frequency = megahertz(mean(frequency));
        if (!temperature.empty()) run.temperature = Celsius{mean(temperature)};
        if (!utilization.empty()) run.busy_cores = sum(utilization);
        for (const auto& counter : counters) run.rates_per_s.push_back(sum(counter.second));
        if (faulty == nullptr) {
            result.runs.push_back(std::move(run));
            continue;
        }
        const double value = faulty->values[row];
        if (!std::isnan(value)) ++(value == 0 ? result.notes.rejected.drop_outs : result.notes.rejected.spikes);
        if (first_fault.empty()) {
            first_fault = fmt::format("{}:{}: {} is {}", result.name, table.lines[row], quote(faulty->rule.column),
                                      std::isnan(value) ? "missing" : fmt::format("{:g}, which cannot be", value));
        }
    }
    if (result.runs.empty()) throw InputError{first_fault + ", and no row is whole; check that column and its unit"};
    if (!first_fault.empty()) {
        result.notes.warnings.push_back(
            fmt::format("{}; such rows left out: {}", first_fault, table.lines.size() - result.runs.size()));
    }
    return result;
}

}  // namespace soctwin

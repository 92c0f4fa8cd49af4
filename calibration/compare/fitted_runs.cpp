#include "calibration/compare/fitted_runs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "calibration/logs/checksum.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin {
namespace {

/// More would take a fitted file towards the limits of the reader of YAML.
constexpr std::size_t most_listed_runs = 10'000;
constexpr const char* runs_key = "calibration.runs";
constexpr const char* too_many_runs = "too many to list";

/// Leaves out idle processors, and a top clock or all cores unless `stated` has them.
std::string checksum_of_settings(const Scenario& run, const TableRow& stated) {
    std::set<std::string> parts;
    for (const DeviceId id : run.platform.devices.ids()) {
        const Device& device = run.platform.devices[id];
        const double share = run.split.shares[id];
        if (share == 0 && device.kind() != DeviceKind::memory) continue;
        // The nudge keeps a share like 0.125 from lying on the edge between two percentages.
        if (share > 0) parts.insert(fmt::format("split.{} {:.2f}", device.name, share + 1e-6));
        if (stated.frequency_mhz.count(device.name) > 0 ||
            run.conditions.requested_points[device.clock] != run.platform.clock_of(id).top())
            parts.insert(fmt::format("frequency.{} {:.0f}", device.name, in_megahertz(run.requested_frequency(id))));
        if (stated.cores.count(device.name) > 0 || run.cores_at_work(id) != device.cores)
            parts.insert(fmt::format("cores.{} {}", device.name, run.cores_at_work(id)));
    }
    return sha256_of(join({parts.begin(), parts.end()})).substr(0, 12);
}

/// With no defaults, with those that the row states, and with all. So a run is known whichever defaults a table spells
/// out, and after an edit of the platform changes them.
std::set<std::string> checksums_of(const TableRow& row, const Scenario& run) {
    TableRow states_all;
    for (const Device& device : run.platform.devices)
        states_all.frequency_mhz[device.name] = states_all.cores[device.name] = 0;
    return {checksum_of_settings(run, {}), checksum_of_settings(run, row), checksum_of_settings(run, states_all)};
}

/// The place values of a time's third to sixth digits, to any of which a table may round it.
std::array<Seconds, 4> last_digits_of(Seconds time) {
    const Seconds third{std::pow(10, std::floor(std::log10(time.value())) - 2)};
    return {third, third / 10, third / 100, third / 1000};
}

}  // namespace

FittedRuns::FittedRuns(const yaml::Node& workload) {
    const yaml::Node* listed = yaml::find_path(workload, runs_key);
    if (listed == nullptr) return;
    are_too_many_ = listed->text == too_many_runs;
    if (are_too_many_) return;
    for (const yaml::Value& setting : yaml::Value{*listed, runs_key}.entries()) {
        for (const yaml::Value& time : setting.items()) add(setting.key(), Seconds{time.number(yaml::positive)});
    }
}

void FittedRuns::add(const std::string& checksums, Seconds time) {
    listed_.emplace(checksums, time);
    for (const std::string& checksum : split(checksums, '-')) by_checksum_.emplace(checksum, time);
}

void FittedRuns::add(const TableRow& row, const Scenario& run) {
    if (are_too_many_) return;
    const std::set<std::string> checksums = checksums_of(row, run);
    add(join({checksums.begin(), checksums.end()}, "-"), row.time);
    are_too_many_ = listed_.size() > most_listed_runs;
}

bool FittedRuns::may_hold(const TableRow& row, const Scenario& run) const {
    if (are_too_many_) return true;
    if (listed_.empty()) return false;
    const std::set<std::string> checksums = checksums_of(row, run);
    const auto is_listed = [&](const std::string& checksum) { return holds(checksum, row.time); };
    return std::any_of(checksums.begin(), checksums.end(), is_listed);
}

bool FittedRuns::holds(const std::string& checksum, Seconds time) const {
    const auto has_one_near = [&](Seconds middle, Seconds reach) {
        const auto next = by_checksum_.lower_bound({checksum, middle - reach});
        return next != by_checksum_.end() && next->first == checksum && next->second <= middle + reach;
    };
    for (const Seconds digit : last_digits_of(time)) {
        const Seconds rounded = std::round(time / digit) * digit;
        const Seconds hair = 1e-6 * digit;
        // Either this time or the listed one may be the rounded copy.
        const bool is_round = std::abs((time - rounded).value()) < hair.value();
        if (has_one_near(rounded, is_round ? digit / 2 + hair : hair)) return true;
    }
    return has_one_near(time, 1e-6 * time);
}

void FittedRuns::write_to(yaml::Node& workload) const {
    using yaml::Node;
    if (are_too_many_) return yaml::set_path(workload, runs_key, Node::scalar(too_many_runs));
    Node listed = Node::map();
    for (const auto& [settings, time] : listed_) {
        if (listed.children.empty() || listed.children.back().key != settings)
            listed.children.emplace_back(Node::list()).key = settings;
        listed.children.back().children.push_back(Node::scalar(fmt::format("{}", time.value())));
    }
    yaml::set_path(workload, runs_key, std::move(listed));
}

std::string too_many_runs_text() {
    return fmt::format(
        "the workload was fitted to over {} runs, too many to tell from others, so no table can check it; fit the "
        "original workload to fewer",
        most_listed_runs);
}

}  // namespace soctwin

#include "calibration/compare/fitted_runs.hpp"

#include <fmt/core.h>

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

/// An idle processor is left out, since a table may or may not have columns for it.
std::string checksum_of_settings(const Scenario& run) {
    std::set<std::string> parts;
    for (const DeviceId id : run.platform.devices.ids()) {
        const Device& device = run.platform.devices[id];
        const double share = run.split.shares[id];
        if (share == 0 && device.kind() != DeviceKind::memory) continue;
        // The nudge keeps a share like 0.125 from lying on the edge between two percentages.
        parts.insert(fmt::format("{} {:.0f} {:.2f} {}\n", device.name, in_megahertz(run.requested_frequency(id)),
                                 share + 1e-6, run.cores_at_work(id)));
    }
    return sha256_of(join({parts.begin(), parts.end()})).substr(0, 12);
}

/// How far a time may have been rounded: by half its last digit, where it has three to six.
double rounding_of(double time_s) {
    const double third_digit = std::pow(10, std::floor(std::log10(time_s)) - 2);
    for (const double share : {1.0, 0.1, 0.01, 0.001}) {
        const double digit = share * third_digit;
        if (std::abs(std::remainder(time_s, digit)) < 1e-6 * digit) return 0.500001 * digit;
    }
    return 1e-6 * time_s;
}

bool are_copies(Seconds a, Seconds b) {
    return std::abs((a - b).value()) <= std::max(rounding_of(a.value()), rounding_of(b.value()));
}

}  // namespace

FittedRuns::FittedRuns(const yaml::Node& workload) {
    const yaml::Node* listed = yaml::find_path(workload, runs_key);
    if (listed == nullptr) return;
    are_too_many_ = listed->text == too_many_runs;
    if (are_too_many_) return;
    for (const yaml::Value& setting : yaml::Value{*listed, runs_key}.entries()) {
        for (const yaml::Value& time : setting.items()) runs_.emplace(setting.key(), time.number(yaml::positive));
    }
}

void FittedRuns::add(const Scenario& run, Seconds time) {
    if (are_too_many_) return;
    runs_.emplace(checksum_of_settings(run), time);
    are_too_many_ = runs_.size() > most_listed_runs;
}

bool FittedRuns::may_hold(const Scenario& run, Seconds time) const {
    if (are_too_many_) return true;
    const std::string settings = checksum_of_settings(run);
    const auto is_it = [&](auto fitted) { return fitted->first == settings && are_copies(fitted->second, time); };
    const auto next = runs_.lower_bound({settings, time});
    return (next != runs_.end() && is_it(next)) || (next != runs_.begin() && is_it(std::prev(next)));
}

void FittedRuns::write_to(yaml::Node& workload) const {
    using yaml::Node;
    if (are_too_many_) return yaml::set_path(workload, runs_key, Node::scalar(too_many_runs));
    if (runs_.empty()) return;
    Node listed = Node::map();
    for (const auto& [settings, time] : runs_) {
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

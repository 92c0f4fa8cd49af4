#include "calibration/validate/suite.hpp"

#include <fmt/core.h>

#include <array>

#include "calibration/compare/compare.hpp"
#include "calibration/fit/workload_runs.hpp"
#include "calibration/logs/log.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/emit.hpp"
#include "common/yaml/load.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin {
namespace {

using yaml::Fields;
using yaml::Value;

template <typename Score, typename Size>
std::optional<double> worst_of(const std::vector<Score>& scores, Size size) {
    std::optional<double> worst;
    for (const Score& score : scores) worst = std::max(worst.value_or(0), std::abs(size(score)));
    return worst;
}

struct Measure {
    const char* key;
    const char* meaning;
    Check::Unit unit;
    /// Absent if the comparison does not predict it.
    std::optional<double> (*of)(const Comparison&);
};

const std::array<Measure, 6> measures{{
    {"temperature_rmse", "Temperature RMSE, the mean over sensors", Check::Unit::kelvin,
     [](const Comparison& c) {
         return c.scores.sensors.empty() ? std::nullopt : std::optional{c.scores.mean_rmse().value()};
     }},
    {"temperature_max", "The largest error of one temperature sample", Check::Unit::kelvin,
     [](const Comparison& c) {
         return worst_of(c.scores.sensors, [](const SensorScore& s) { return s.worst.value(); });
     }},
    {"power_mape", "Mean error in power, on the worst rail", Check::Unit::fraction,
     [](const Comparison& c) { return worst_of(c.scores.rails, [](const RailScore& s) { return s.mape; }); }},
    {"energy_error", "Error in energy, on the worst rail", Check::Unit::fraction,
     [](const Comparison& c) { return worst_of(c.scores.rails, [](const RailScore& s) { return s.energy_error; }); }},
    {"clock_mape", "Mean error in frequency, on the worst clock", Check::Unit::fraction,
     [](const Comparison& c) { return worst_of(c.scores.clocks, [](const ClockScore& s) { return s.mape; }); }},
    {"time_error", "Error in the run's time", Check::Unit::fraction,
     [](const Comparison& c) { return c.time ? std::optional{std::abs(c.time->error())} : std::nullopt; }},
}};

struct Entry {
    std::filesystem::path log;
    LogOptions reading;
    std::string platform;
    std::optional<std::string> workload;
    CompareOptions comparing;
    std::vector<const Measure*> wanted;
};

/// The baseline for a temperature: a thermometer that stays at its first reading.
std::optional<double> standing_still_rmse(const Trace& log) {
    Trace still = log;
    for (Channel& channel : still.channels) channel.value.assign(channel.value.size(), double{channel.value.front()});
    const Scores scores = score(log, still);
    return scores.sensors.empty() ? std::nullopt : std::optional{scores.mean_rmse().value()};
}

std::vector<Figure> compute(const Entry& entry, const Subject& subject) {
    Trace log = open_log(entry.log, entry.reading).trace;
    if (entry.workload && !log.header.scenario.empty()) {
        Arguments flags;
        flags.add("--platform", {entry.platform});
        flags.add("--workload", {*entry.workload});
        log.header.scenario = yaml::emit(recorded_scenario(log, entry.log, flags));
    }
    const Comparison comparison = compare(log, entry.log, subject.document(entry.platform), entry.comparing);
    if (comparison.status.outcome != Outcome::completed) throw RunError{comparison.status.cause};
    std::vector<Figure> figures;
    for (const Measure* measure : entry.wanted) {
        const std::optional<double> error = measure->of(comparison);
        if (!error) {
            throw InputError{Place{entry.log},
                             fmt::format("with drive '{}' this log gives no {}; remove that limit or "
                                         "choose another drive",
                                         drive_names()[static_cast<std::size_t>(comparison.drive)], measure->key)};
        }
        figures.push_back({*error, measure == &measures.front() ? standing_still_rmse(log) : std::nullopt});
    }
    return figures;
}

std::string located(const Shelf& shelf, const Value& name) { return locate(shelf, name.text(), name.place()).string(); }

void read_limits(const Value& limits, const std::string& name, Entry& entry, CheckGroup& group) {
    std::vector<std::string> keys(measures.size());
    for (std::size_t i = 0; i < keys.size(); ++i) keys[i] = measures.at(i).key;
    for (const Value& limit : limits.entries()) {
        const Measure& measure = measures.at(limit.key_among(keys, "limit"));
        entry.wanted.push_back(&measure);
        Check& check = group.checks.emplace_back(Check{name + "/" + measure.key, measure.meaning, measure.unit});
        if (&measure == &measures.front()) check.baseline_protocol = "each sensor stays at its first reading";
        if (limit.text() == "none") continue;
        check.limit =
            measure.unit == Check::Unit::kelvin ? limit.quantity<Kelvin>(yaml::positive).value() : limit.fraction();
    }
    if (group.checks.empty()) limits.fail("there is no limit; give at least one of " + join(keys));
}

CheckGroup read_group(const Value& value, const Fields& suite) {
    const Fields fields = value.fields({"log", "format", "platform", "workload", "drive", "ambient", "limits"});
    Entry entry;
    entry.log = fields.required("log").file();
    const auto own_platform = fields.optional("platform");
    entry.platform = located(platform_shelf, own_platform ? *own_platform : suite.required("platform"));
    if (const auto workload = fields.optional("workload")) entry.workload = located(workload_shelf, *workload);
    if (const auto format = fields.optional("format")) {
        entry.reading.format = std::filesystem::exists(format->file()) ? format->file().string() : format->text();
    }
    if (const auto drive = fields.optional("drive"))
        entry.comparing.drive = static_cast<Drive>(drive->one_of(drive_names(), "drive"));
    if (const auto ambient = fields.optional("ambient"))
        entry.comparing.ambient = ambient->quantity<Celsius>({-60, 200});

    CheckGroup group;
    read_limits(fields.required("limits"), value.key_as_name(), entry, group);
    if (!std::filesystem::exists(entry.log)) group.absent = "needs " + entry.log.string() + ", which is not there";
    group.compute = [entry](const Subject& subject) { return compute(entry, subject); };
    return group;
}

}  // namespace

Suite load_suite(const std::filesystem::path& path) {
    const yaml::Node tree = yaml::load(path);
    const Fields fields = Value{tree}.fields({"platform", "margin", "baseline", "checks"});
    Suite suite{{}, std::filesystem::path{path}.replace_extension(".baseline.yaml")};
    fields.read_fraction("margin", suite.margin);
    if (const auto baseline = fields.optional("baseline")) suite.recorded = baseline->file();
    const Value checks = fields.required("checks");
    for (const Value& entry : checks.entries()) suite.groups.push_back(read_group(entry, fields));
    if (suite.groups.empty())
        checks.fail("there is no check; add one like heat: {log: heat.csv, limits: {temperature_rmse: 1 K}}");
    return suite;
}

}  // namespace soctwin

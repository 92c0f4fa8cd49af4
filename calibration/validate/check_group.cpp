#include "calibration/validate/check_group.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "common/scenario_document.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin {
namespace {

/// The mean relative error of a check's points, with its sign. Empty if it has none, or if its unit is not a fraction.
SignedErrors mean_signed_error(const Check& check) {
    const std::vector<Prediction>& points = check.predictions.points;
    if (points.empty() || check.unit != Check::Unit::fraction) return {};
    double sum = 0;
    for (const Prediction& point : points) sum += point.predicted / point.measured - 1;
    return {{"mean", sum / static_cast<double>(points.size())}};
}

void compute(CheckGroup& group, const Subject& subject) {
    if (const std::string missing = missing_data(subject.data, group.data_sets); !missing.empty()) {
        for (Check& check : group.checks) check.note = missing;
        return;
    }
    const std::vector<std::string> altered = altered_data(subject.data.value_or(""), group.data_sets);
    try {
        const std::vector<Figure> figures = group.compute(subject);
        for (std::size_t i = 0; i < group.checks.size(); ++i) {
            Check& check = group.checks[i];
            check.error = figures.at(i).error;
            check.baseline = figures[i].baseline;
            check.note = figures[i].note;
            check.predictions = figures[i].predictions;
            check.signed_errors = figures[i].signed_errors;
            if (check.signed_errors.empty()) check.signed_errors = mean_signed_error(check);
            check.runs = figures[i].runs;
            check.quality = figures[i].quality;
            if (altered.empty()) continue;
            check.note += (check.note.empty() ? "" : "; ") + join(altered) + " differs from the recorded figure's data";
        }
    } catch (const RunError& error) {
        for (Check& check : group.checks) {
            check.status = Check::Status::fail;
            check.note = error.what();
        }
    }
}

void refuse_unmatched(const std::vector<CheckGroup>& groups, const std::vector<std::string>& prefixes) {
    std::vector<std::string> names;
    for (const CheckGroup& group : groups) {
        for (const Check& check : group.checks) names.push_back(check.name);
    }
    for (const std::string& prefix : prefixes) {
        if (std::any_of(names.begin(), names.end(), [&](const auto& name) { return starts_with(name, prefix); }))
            continue;
        throw InputError{
            fmt::format("--only: no check's name starts with {}; {}", quote(prefix), suggest(prefix, names))};
    }
}

}  // namespace

yaml::Node Subject::document(const std::string& platform) const {
    return with_platform_settings(load_platform_document(platform), overrides);
}

Platform Subject::platform(const std::string& name) const {
    const yaml::Node tree = document(name);
    return read_platform(yaml::Value{tree});
}

bool is_selected(const Check& check, const std::vector<std::string>& only) {
    const auto matches = [&](const std::string& prefix) { return starts_with(check.name, prefix); };
    return only.empty() || std::any_of(only.begin(), only.end(), matches);
}

std::vector<Check> run_checks(const std::vector<CheckGroup>& groups, const Subject& subject,
                              const std::vector<std::string>& only,
                              const std::function<void(const std::string&)>& starting) {
    refuse_unmatched(groups, only);
    const auto is_wanted = [&](const Check& check) { return is_selected(check, only); };
    std::vector<Check> checks;
    for (CheckGroup group : groups) {
        const auto first = std::find_if(group.checks.begin(), group.checks.end(), is_wanted);
        if (first == group.checks.end()) continue;
        starting(first->name);
        compute(group, subject);
        std::copy_if(group.checks.begin(), group.checks.end(), std::back_inserter(checks), is_wanted);
    }
    return checks;
}

double largest_size(const std::vector<double>& errors) {
    double largest = 0;
    for (const double error : errors) largest = std::max(largest, std::abs(error));
    return largest;
}

}  // namespace soctwin

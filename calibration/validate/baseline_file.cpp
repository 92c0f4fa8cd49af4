#include "calibration/validate/baseline_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "common/text/strings.hpp"
#include "common/yaml/emit.hpp"
#include "common/yaml/load.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin {
namespace {

using yaml::Node;

/// Added to the margin, so that a figure near 0 does not fail on rounding.
double margin_floor(Check::Unit unit) {
    switch (unit) {
        case Check::Unit::fraction: return 0.001;
        case Check::Unit::kelvin: return 0.02;
        case Check::Unit::seconds: return 0.05;
        case Check::Unit::megahertz: return 15;
    }
    return 0;
}

Node load_or_empty(const std::filesystem::path& file) {
    Node tree = std::filesystem::exists(file) ? yaml::load(file) : Node::map();
    if (tree.kind == Node::Kind::null) return Node::map();
    yaml::Value{tree}.entries();  // Throws unless the file is a map.
    return tree;
}

void read_entry(const yaml::Value& entry, Check& check) {
    const yaml::Fields fields = entry.fields({"error", "baseline", "unit", "signed"});
    check.recorded = fields.required("error").number(yaml::non_negative);
    if (const auto unit = fields.optional("unit"); unit && !check.error)
        check.unit = static_cast<Check::Unit>(unit->one_of(check_unit_names(), "unit"));
    for (const yaml::Value& error : fields.entries("signed"))
        check.recorded_signed_errors[error.key()] = error.number(yaml::any_sign);
}

/// What is wrong with a figure, whatever was recorded.
std::optional<std::string> limit_failure(const Check& check) {
    if (!std::isfinite(*check.error)) return "the figure is not a number";
    if (check.limit && *check.error > *check.limit && !check.is_limit_a_target) return "over its limit";
    return std::nullopt;
}

std::optional<std::string> change_for_the_worse(const Check& check, double margin) {
    const double tolerance = tolerance_of(*check.recorded, check.unit, margin);
    if (*check.error > *check.recorded + tolerance)
        return "worse than the recorded " + figure_text(check.recorded, check.unit) + " by more than the margin";
    for (const auto& [name, before] : check.recorded_signed_errors) {
        const auto found = check.signed_errors.find(name);
        if (found == check.signed_errors.end()) return quote(name) + " was recorded, but is not scored";
        // An error as large on the other side has the same size, but the twin has moved by twice that.
        const double now = found->second;
        if (before * now < 0 && std::min(std::abs(before), std::abs(now)) > tolerance) {
            return fmt::format("the error of {} changed its sign, from {} to {}", quote(name),
                               figure_text(before, check.unit), figure_text(now, check.unit));
        }
    }
    for (const auto& scored : check.signed_errors) {
        if (check.recorded_signed_errors.count(scored.first) > 0) continue;
        return fmt::format(
            "the sign of the error of {} is not recorded, so nothing guards it; record it with --update-baseline",
            quote(scored.first));
    }
    return std::nullopt;
}

std::string not_recorded_note(const std::filesystem::path& file) {
    return fmt::format("the baseline file {} {}, so nothing guards this figure; record it with --update-baseline",
                       printable(file.string()), std::filesystem::exists(file) ? "lacks it" : "is not there");
}

}  // namespace

double tolerance_of(double error, Check::Unit unit, double margin) { return error * margin + margin_floor(unit); }

void judge(const std::filesystem::path& file, double margin, std::vector<Check>& checks) {
    const Node tree = load_or_empty(file);
    for (Check& check : checks) {
        if (const Node* entry = tree.find(check.name)) read_entry(yaml::Value{*entry, check.name}, check);
        if (!check.error) continue;
        std::optional<std::string> problem = limit_failure(check);
        if (!problem) problem = check.recorded ? change_for_the_worse(check, margin) : not_recorded_note(file);
        check.status = check.limit ? Check::Status::pass : Check::Status::info;
        if (check.limit && check.error > check.limit) check.status = Check::Status::misses;
        if (check.baseline && check.error > check.baseline) check.status = Check::Status::loses;
        if (!problem) continue;
        check.status = Check::Status::fail;
        check.note = check.note.empty() ? *problem : *problem + "; " + check.note;
    }
}

void check_baseline_file(const std::filesystem::path& file) {
    const Node tree = load_or_empty(file);
    for (const yaml::Value& entry : yaml::Value{tree}.entries()) {
        Check check;
        read_entry(entry, check);
    }
}

std::vector<Check> stale_checks(const std::filesystem::path& file, const std::set<std::string>& names) {
    std::vector<Check> checks;
    const Node tree = load_or_empty(file);
    for (const yaml::Value& entry : yaml::Value{tree}.entries()) {
        if (names.count(entry.key()) > 0) continue;
        Check& check = checks.emplace_back(Check{entry.key(), "Recorded, but not in the suite"});
        read_entry(entry, check);
        check.status = Check::Status::fail;
        check.note = "it is recorded, but the suite has no such check; restore it, or drop it with --update-baseline";
    }
    return checks;
}

std::optional<std::string> updated_baseline(const std::filesystem::path& file, const std::vector<Check>& checks,
                                            const std::vector<Check>& stale) {
    Node tree = load_or_empty(file);
    const auto number = [](double value) { return Node::scalar(fmt::format("{:.5f}", value)); };
    bool has_accepted = false;
    for (const Check& check : checks) {
        if (!check.error || limit_failure(check)) continue;
        has_accepted = true;
        Node& entry = tree.put(check.name, Node::map());
        entry.put("error", number(*check.error));
        if (check.baseline) entry.put("baseline", number(*check.baseline));
        entry.put("unit", Node::scalar(std::string{name_of(check.unit)}));
        Node signs = Node::map();
        for (const auto& [name, error] : check.signed_errors) signs.put(name, number(error));
        if (!signs.children.empty()) entry.put("signed", signs);
    }
    if (!has_accepted) return std::nullopt;
    for (const Check& check : stale) tree.erase(check.name);
    return "# Written by 'soctwin validate --update-baseline'.\n" + yaml::emit(tree);
}

}  // namespace soctwin

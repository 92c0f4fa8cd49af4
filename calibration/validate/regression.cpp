#include "calibration/validate/regression.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "common/files/output_file.hpp"
#include "common/yaml/emit.hpp"
#include "common/yaml/load.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin {
namespace {

using yaml::Node;

/// Keeps a figure near 0 from failing on rounding.
double margin_floor(Check::Unit unit) {
    constexpr std::array<double, 4> floors{0.001, 0.02, 0.05, 15};
    return floors.at(static_cast<std::size_t>(unit));
}

Node load_or_start(const std::filesystem::path& file) {
    Node tree = std::filesystem::exists(file) ? yaml::load(file) : Node::map();
    if (tree.kind == Node::Kind::null) return Node::map();
    yaml::Value{tree}.entries();
    return tree;
}

}  // namespace

std::string_view name_of(Check::Status status) {
    constexpr std::array<std::string_view, 4> names{"pass", "fail", "skipped", "info"};
    return names.at(static_cast<std::size_t>(status));
}

std::string_view name_of(Check::Unit unit) {
    constexpr std::array<std::string_view, 4> names{"fraction", "K", "s", "MHz"};
    return names.at(static_cast<std::size_t>(unit));
}

std::string figure_text(std::optional<double> value, Check::Unit unit) {
    if (!value) return "-";
    if (unit == Check::Unit::fraction) return fmt::format("{:.2f} %", 100 * *value);
    return fmt::format("{:.{}f} {}", *value, unit == Check::Unit::megahertz ? 0 : 2, name_of(unit));
}

void read_recorded(const std::filesystem::path& file, std::vector<Check>& checks) {
    const Node tree = load_or_start(file);
    for (Check& check : checks) {
        const Node* entry = tree.find(check.name);
        if (entry == nullptr) continue;
        const yaml::Fields fields = yaml::Value{*entry, check.name}.fields({"error", "baseline", "unit"});
        check.recorded = fields.required("error").number(yaml::non_negative);
    }
}

void judge(std::vector<Check>& checks, double margin) {
    for (Check& check : checks) {
        if (!check.error) continue;
        std::string problem;
        if (!std::isfinite(*check.error)) {
            problem = "the figure is not a number";
        } else if (check.limit && *check.error > *check.limit) {
            problem = "over its limit";
        } else if (check.recorded && *check.error > *check.recorded * (1 + margin) + margin_floor(check.unit)) {
            problem = "worse than the recorded " + figure_text(check.recorded, check.unit) + " by more than the margin";
        }
        if (problem.empty()) {
            check.status = check.limit ? Check::Status::pass : Check::Status::info;
        } else {
            check.status = Check::Status::fail;
            check.note = check.note.empty() ? problem : problem + "; " + check.note;
        }
    }
}

void write_recorded(const std::filesystem::path& file, const std::vector<Check>& checks) {
    Node tree = load_or_start(file);
    const auto number = [](double value) { return Node::scalar(fmt::format("{:.5f}", value)); };
    for (const Check& check : checks) {
        if (!check.error || !std::isfinite(*check.error)) continue;
        Node& entry = tree.put(check.name, Node::map());
        entry.put("error", number(*check.error));
        if (check.baseline) entry.put("baseline", number(*check.baseline));
        entry.put("unit", Node::scalar(std::string{name_of(check.unit)}));
    }
    write_file(file, "# Written by 'soctwin validate --update-baseline'.\n" + yaml::emit(tree));
}

}  // namespace soctwin

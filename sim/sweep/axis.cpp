#include "sim/sweep/axis.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "common/text/strings.hpp"
#include "common/yaml/emit.hpp"
#include "common/yaml/load.hpp"
#include "sim/sweep/axis_values.hpp"

namespace soctwin {
namespace {

using yaml::Node;

/// A last step that falls short of the end by rounding alone still counts.
constexpr double step_rounding = 1e-9;

void strip_provenance(Node& node) {
    node.provenance = {};
    for (Node& child : node.children) strip_provenance(child);
}

void fill_missing_places(Node& node, const Place& place) {
    if (node.place.origin == Place::Origin::program) node.place = node.key_place = place;
    for (Node& child : node.children) fill_missing_places(child, place);
}

Level level_of(const Axis& axis, Node value) {
    std::string label = value_text(value);
    if (axis.key == "devices") {
        if (value.kind == Node::Kind::scalar) {
            value = Node::list();
            for (const std::string& name : split(label, '+')) value.children.push_back(Node::scalar(name));
        }
        std::vector<std::string> names;
        for (const Node& name : value.children) names.push_back(name.text);
        label = join(names, "+");
    }
    fill_missing_places(value, axis.place);
    return {label, std::nullopt, {{axis.key, std::move(value)}}};
}

void find_numbers(Axis& axis) {
    const auto first = read_amount(axis.listed.front().label);
    if (!first || axis.key == "workload" || axis.key == "platform") return;
    std::vector<double> numbers;
    for (const Level& level : axis.listed) {
        const auto amount = read_amount(level.label);
        const bool lacks_unit = amount && amount->unit.empty() && !first->unit.empty();
        const auto number = amount && !lacks_unit ? number_in(*amount, first->unit) : std::nullopt;
        if (!number) return;
        numbers.push_back(*number);
    }
    axis.unit = first->unit;
    for (std::size_t i = 0; i < numbers.size(); ++i) axis.listed[i].number = numbers[i];
}

void list_values(Axis& axis, const std::vector<Node>& values) {
    if (values.empty()) throw InputError{axis.place, "the axis has no values; give at least one"};
    std::set<std::string> seen;
    for (const Node& value : values) {
        if (value.kind == Node::Kind::null) throw InputError{axis.place, "one of the values is empty; remove it"};
        const Level& level = axis.listed.emplace_back(level_of(axis, value));
        if (!seen.insert(level.label).second) {
            throw InputError{axis.place, fmt::format("{} is listed twice; keep one", quote(level.label))};
        }
    }
    find_numbers(axis);
}

/// The numbers of "A:B" or "A:B:STEP", in the first unit that any of them names.
std::vector<double> read_bounds(Axis& axis, const std::string& text) {
    const std::vector<std::string> parts = split(text, ':');
    std::vector<Amount> amounts;
    for (const std::string& part : parts) {
        const auto amount = read_amount(part);
        if (!amount || parts.size() > 3) {
            throw InputError{axis.place, fmt::format("{} is not a range; write FIRST:LAST:STEP, like 0:1:0.05 or "
                                                     "20C:40C:5C",
                                                     quote(text))};
        }
        if (axis.unit.empty()) axis.unit = amount->unit;
        amounts.push_back(*amount);
    }
    std::vector<double> numbers;
    for (const Amount& amount : amounts) {
        const auto number = number_in(amount, axis.unit);
        if (!number) {
            throw InputError{axis.place, fmt::format("{} and {} measure different things; use one unit",
                                                     quote(axis.unit), quote(amount.unit))};
        }
        numbers.push_back(*number);
    }
    return numbers;
}

void list_points_between(Axis& axis, const Steps& bounds, const Scenario& base) {
    std::vector<Node> between;
    for (const Node& point : all_values(axis.key, base, axis.place)) {
        const double number = number_in(*read_amount(point.text), axis.unit).value_or(NAN);
        const auto [least, most] = std::minmax(bounds.first, bounds.last);
        if (number >= least * (1 - step_rounding) && number <= most * (1 + step_rounding)) between.push_back(point);
    }
    if (between.empty()) {
        throw InputError{axis.place, "no operating point lies in this range; write it like 900MHz:2GHz"};
    }
    list_values(axis, between);
}

void read_range(Axis& axis, const std::string& text, const Scenario& base) {
    const std::vector<double> numbers = read_bounds(axis, text);
    Steps steps{numbers[0], numbers[1], 0};
    if (numbers.size() == 2 && starts_with(axis.key, "frequency.")) return list_points_between(axis, steps, base);
    if (numbers.size() == 3) {
        steps.step = numbers[2];
        const double count = (steps.last - steps.first) / steps.step;
        if (steps.step == 0 || count < 0) {
            throw InputError{axis.place, fmt::format("a step of {:g} never leads from {:g} to {:g}; change it",
                                                     steps.step, steps.first, steps.last)};
        }
        if (count >= most_sweep_points) {
            throw InputError{axis.place, fmt::format("this range has {:.3g} values, and a sweep's limit is {} points; "
                                                     "take a longer step",
                                                     count + 1, most_sweep_points)};
        }
    }
    axis.steps = steps;
}

Axis start_axis(const std::string& key, const Place& place) {
    const auto is_allowed = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '_' || letter == '-' || letter == '.';
    };
    const std::vector<std::string> steps = split(key, '.');
    if (!std::all_of(key.begin(), key.end(), is_allowed) || std::count(steps.begin(), steps.end(), "") > 0) {
        throw InputError{place, fmt::format("{} is not a key; write one like frequency.big", quote(key))};
    }
    return {key, place};
}

void read_text(Axis& axis, const std::string& text, const Scenario& base) {
    if (text == "all") return list_values(axis, all_values(axis.key, base, axis.place));
    const bool names_files = axis.key == "platform" || axis.key == "workload";
    const bool is_structured = text.find_first_of("[{\"'") != std::string::npos;
    if (!names_files && !is_structured && text.find(':') != std::string::npos) return read_range(axis, text, base);
    if (is_structured) return list_values(axis, yaml::parse_argument("[" + text + "]", axis.place.text()).children);
    std::vector<Node> values;
    for (const std::string& piece : split(text, ',')) values.push_back(piece.empty() ? Node{} : Node::scalar(piece));
    list_values(axis, values);
}

void list_cases(Axis& axis, const yaml::Value& cases) {
    for (const yaml::Value& entry : cases.entries()) {
        Level& level = axis.listed.emplace_back(Level{entry.key(), std::nullopt, {}});
        if (entry.node().kind == Node::Kind::null) continue;
        for (const yaml::Value& setting : entry.entries()) {
            level.overrides.push_back(
                level_of(start_axis(setting.key(), setting.place()), setting.node()).overrides[0]);
        }
    }
    if (axis.listed.empty()) cases.fail("there are no cases; give some like {stock: {}, hot: {ambient: 40 C}}");
}

void add_axes(const std::string& key, const yaml::Value& entry, const Scenario& base, std::vector<Axis>& axes) {
    Axis axis = start_axis(key, entry.place());
    if (entry.is_list()) {
        list_values(axis, entry.node().children);
    } else if (!entry.is_map()) {
        read_text(axis, entry.text(), base);
    } else if (entry.node().find("cases") != nullptr) {
        list_cases(axis, entry.fields({"cases"}).required("cases"));
    } else {
        for (const yaml::Value& inner : entry.entries()) add_axes(key + "." + inner.key(), inner, base, axes);
        return;
    }
    axes.push_back(std::move(axis));
}

}  // namespace

std::string value_text(const Node& value) {
    if (value.kind == Node::Kind::scalar) return value.text;
    Node plain = value;
    strip_provenance(plain);
    return yaml::emit_line(plain);
}

std::string Axis::short_key() const {
    const std::string_view devices = "platform.devices.";
    return starts_with(key, devices) ? key.substr(devices.size()) : key;
}

std::size_t Axis::size() const {
    if (!steps) return listed.size();
    return static_cast<std::size_t>((steps->last - steps->first) / steps->step + step_rounding) + 1;
}

Level Axis::level(std::size_t index) const {
    if (!steps) return listed[index];
    const double number = steps->first + static_cast<double>(index) * steps->step;
    return level_at(std::abs(number) < step_rounding * std::abs(steps->step) ? 0 : number);
}

Level Axis::level_at(double number) const {
    const std::string text = Amount{number, unit}.text();
    Level level = level_of(*this, Node::scalar(text));
    level.number = read_amount(text)->number;
    return level;
}

Axis parse_axis(const std::string& argument, const Scenario& base) {
    const Place place = Place::typed(printable("--vary " + argument));
    const std::size_t equals = argument.find('=');
    if (equals == std::string::npos) {
        throw InputError{place, "expected KEY=A:B:STEP, KEY=A,B or KEY=all, like --vary frequency.big=all"};
    }
    Axis axis = start_axis(std::string{trim(argument.substr(0, equals))}, place);
    read_text(axis, std::string{trim(argument.substr(equals + 1))}, base);
    return axis;
}

std::vector<Axis> read_axes(const yaml::Value& entry, const Scenario& base) {
    std::vector<Axis> axes;
    add_axes(entry.key(), entry, base, axes);
    return axes;
}

}  // namespace soctwin

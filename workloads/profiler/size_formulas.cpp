#include "workloads/profiler/size_formulas.hpp"

#include <fmt/core.h>

#include <cmath>
#include <optional>

#include "common/text/strings.hpp"
#include "workloads/profiler/summary.hpp"

namespace soctwin::profiler {
namespace {

using yaml::Node;

/// A number that changes less than this power of a size is taken as constant: the rest is sampling noise.
constexpr double least_power = 0.1;
constexpr double most_power = 6;
/// A constant term below this share of the value is noise too, unless it is a whole number.
constexpr double least_constant = 0.01;

/// These say how something is shared out, not how much there is.
bool is_shape(const std::string& key) {
    return key == "cost_profile" || key == "reuse" || key == "toggle_rate" || key == "element" ||
           key == "vector_width" || key == "vector_integer_bytes";
}

std::string term(double factor, const std::string& powers) {
    const std::string text = fmt::format("{:.4g}", factor);
    return text == "1" ? powers : text + "*" + powers;
}

std::string power_text(const std::string& size, double power) {
    return power == 1 ? size : fmt::format(power > 0 ? "{}^{:g}" : "{}^({:g})", size, power);
}

/// a n^p + b through both points, if that is nearer to them than a power alone and never falls below zero.
std::optional<std::string> with_constant(double value, double other, const Variation& variation, double power) {
    const double usual = std::pow(variation.usual, power);
    const double factor = (value - other) / (usual - std::pow(variation.changed, power));
    const double constant = value - factor * usual;
    const bool is_whole = std::abs(factor - std::round(factor)) < 1e-9 && std::abs(constant) > 0.5;
    if (constant < 0 || value < 0 || (!is_whole && constant < least_constant * value)) return std::nullopt;
    return term(factor, power_text(variation.size, power)) + " + " + number_text(constant);
}

std::string formula_of(const std::string& written, const std::vector<const Node*>& others,
                       const std::vector<Variation>& variations) {
    const double value = std::stod(written);
    std::vector<std::string> powers;
    std::optional<std::string> line;
    double factor = value;
    for (std::size_t i = 0; i < variations.size(); ++i) {
        const Variation& variation = variations[i];
        const double other = others[i] != nullptr ? std::stod(others[i]->text) : value;
        if (!(other * value > 0)) continue;
        double power = std::log(other / value) / std::log(variation.changed / variation.usual);
        if (std::abs(power) < least_power || std::abs(power) > most_power) continue;
        line = power > 0 ? with_constant(value, other, variation, std::ceil(power - least_power)) : std::nullopt;
        power = std::abs(power - std::round(power)) < least_power ? std::round(power) : std::round(100 * power) / 100;
        powers.push_back(power_text(variation.size, power));
        factor /= std::pow(variation.usual, power);
    }
    if (powers.empty()) return written;
    return powers.size() == 1 && line ? *line : term(factor, join(powers, "*"));
}

void rewrite(Node& node, const std::vector<const Node*>& others, const std::vector<Variation>& variations) {
    if (node.kind == Node::Kind::scalar) node.text = formula_of(node.text, others, variations);
    for (std::size_t i = 0; i < node.children.size(); ++i) {
        Node& child = node.children[i];
        if (is_shape(child.key)) continue;
        std::vector<const Node*> counterparts = others;
        for (const Node*& other : counterparts) {
            if (other != nullptr)
                other = node.kind == Node::Kind::map ? other->find(child.key) : &other->children.at(i);
        }
        rewrite(child, counterparts, variations);
    }
}

}  // namespace

bool is_alike(const Node& demand, const Node& other) {
    if (demand.kind == Node::Kind::list && demand.children.size() != other.children.size()) return false;
    for (std::size_t i = 0; i < demand.children.size(); ++i) {
        const Node& child = demand.children[i];
        const Node* counterpart = demand.kind == Node::Kind::map ? other.find(child.key) : &other.children[i];
        if (is_shape(child.key)) continue;
        if (counterpart == nullptr ? child.kind == Node::Kind::list : !is_alike(child, *counterpart)) return false;
    }
    return true;
}

void write_as_formulas(Node& demand, const std::vector<Variation>& variations) {
    std::vector<const Node*> others(variations.size());
    for (std::size_t i = 0; i < others.size(); ++i) others[i] = &variations[i].demand;
    rewrite(demand, others, variations);
}

}  // namespace soctwin::profiler

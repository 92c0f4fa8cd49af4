#include "common/overrides.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/load.hpp"

namespace soctwin {

using yaml::Node;

namespace {

/// Whether they differ at most in their unit, as 1500MHz and 1.5GHz do.
bool are_same_value(const std::string& one, const std::string& other) {
    if (one == other) return true;
    for (int index = 0; index <= static_cast<int>(last_dimension); ++index) {
        const auto dimension = static_cast<Dimension>(index);
        try {
            return parse_quantity(one, dimension) == parse_quantity(other, dimension);
        } catch (const InputError&) {
            continue;
        }
    }
    return false;
}

}  // namespace

Override parse_override(const std::string& assignment) {
    const std::string argument = "--set " + assignment;
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos || trim(assignment.substr(equals + 1)).empty()) {
        throw InputError{Place::typed(printable(argument)), "expected KEY=VALUE, like --set ambient=35C"};
    }
    return {join(split(assignment.substr(0, equals), '.'), "."),
            yaml::parse_argument(assignment.substr(equals + 1), argument)};
}

Override text_override(const std::string& key, const std::string& text, const std::string& argument) {
    return {key, yaml::typed_scalar(text, argument.empty() ? key + "=" + text : argument)};
}

std::vector<Override> written_as(std::vector<std::string> words, std::vector<Override> overrides) {
    const auto shared = std::make_shared<const std::vector<std::string>>(std::move(words));
    for (Override& change : overrides) change.words = shared;
    return overrides;
}

Overrides::Overrides(std::vector<Override> overrides) {
    for (Override& change : overrides) add(std::move(change));
}

void Overrides::add(Override change) {
    std::map<std::string, const Node*> earlier;
    for (const Override& other : list_) earlier.merge(scalars_of(other.value, other.key));
    const auto own = scalars_of(change.value, change.key);
    for (const auto& [key, value] : earlier) {
        const bool is_turned_into_map = is_at_or_below(change.key, key) && !names_a_file(key);
        if (!replaces(change.key, key) && !is_turned_into_map) continue;
        if (own.count(key) == 0 || !are_same_value(own.at(key)->text, value->text))
            refuse_conflict(change.origin(), value->place, key);
    }
    list_.push_back(std::move(change));
}

const Override* Overrides::find(std::string_view key) const {
    const auto found =
        std::find_if(begin(), end(), [&](const Override& each) { return is_at_or_below(each.key, key); });
    return found != end() ? &*found : nullptr;
}

Overrides parse_overrides(const std::vector<std::string>& assignments) {
    std::vector<Override> overrides(assignments.size());
    std::transform(assignments.begin(), assignments.end(), overrides.begin(), parse_override);
    return Overrides{std::move(overrides)};
}

bool is_at_or_below(std::string_view key, std::string_view outer) {
    return starts_with(key, outer) && (key.size() == outer.size() || key[outer.size()] == '.');
}

bool names_a_file(std::string_view key) { return key == "platform" || key == "workload"; }

bool replaces(std::string_view key, std::string_view earlier_key) {
    return names_a_file(key) ? key == earlier_key : is_at_or_below(earlier_key, key);
}

std::map<std::string, const Node*> scalars_of(const Node& value, const std::string& key) {
    std::map<std::string, const Node*> scalars;
    if (value.kind == Node::Kind::scalar) scalars[key] = &value;
    for (std::size_t i = 0; i < value.children.size(); ++i) {
        const Node& child = value.children[i];
        scalars.merge(scalars_of(child, key + "." + (value.kind == Node::Kind::list ? std::to_string(i) : child.key)));
    }
    return scalars;
}

void refuse_conflict(const Place& one, const Place& other, const std::string& key) {
    throw InputError{one, fmt::format("this conflicts with '{}': both decide {}; keep one", other.text(), quote(key))};
}

}  // namespace soctwin

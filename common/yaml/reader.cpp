#include "common/yaml/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "common/files/bundle.hpp"
#include "common/text/strings.hpp"

namespace soctwin::yaml {
namespace {

constexpr std::size_t longest_name = 64;

std::string describe(const Node& node) {
    switch (node.kind) {
        case Node::Kind::scalar: return quote(node.text);
        case Node::Kind::list: return "a list";
        case Node::Kind::map: return "a map";
        case Node::Kind::null: break;
    }
    return "nothing";
}

std::string describe(Range range, Dimension dimension) {
    const std::string least = format_quantity(range.least, dimension);
    if (range.least == range.most) return least;
    const std::string lower = range.excludes_least ? "more than " + least : "at least " + least;
    return range.most >= positive.most
               ? lower
               : fmt::format("{} and at most {}", lower, format_quantity(range.most, dimension));
}

std::string within(const std::string& path) { return path.empty() ? "" : " in " + printable(path); }

}  // namespace

void Value::fail(const std::string& problem) const {
    // An argument already shows its key.
    const bool names_key = place().is_in_file() && !path_.empty();
    throw InputError{place(), names_key ? printable(path_) + ": " + problem : problem};
}

void Value::expect(Node::Kind kind, std::string_view wanted) const {
    if (node_->kind != kind) fail(fmt::format("expected {}, found {}", wanted, describe(*node_)));
}

Value Value::child(const Node& node, const std::string& step) const {
    return Value{node, path_.empty() ? step : path_ + "." + step};
}

const std::string& Value::text() const {
    expect(Node::Kind::scalar, "one value");
    return node_->text;
}

bool Value::boolean() const {
    const std::string word = lower_case(text());
    if (word == "true" || word == "yes" || word == "on") return true;
    if (word == "false" || word == "no" || word == "off") return false;
    fail(fmt::format("{} is neither true nor false", quote(text())));
}

double Value::measure(Dimension dimension, Range range) const {
    const std::string& written = text();
    double value = 0;
    try {
        value = parse_quantity(written, dimension);
    } catch (const InputError& error) {
        fail(error.what());
    }
    if (value > positive.most) fail(fmt::format("{} is too large; check its exponent and unit", quote(written)));
    if (value < range.least || value > range.most || (range.excludes_least && value == range.least)) {
        fail(fmt::format("{} is out of range; it must be {}", quote(written), describe(range, dimension)));
    }
    if (value != 0 && std::abs(value) < 1 / positive.most) {
        fail(fmt::format("{} is too small; check its exponent and unit", quote(written)));
    }
    return value;
}

std::uint64_t Value::whole(std::uint64_t least, std::uint64_t most) const {
    const double value = number({static_cast<double>(least), static_cast<double>(most)});
    if (value != std::floor(value)) fail(fmt::format("{} is not a whole number", quote(text())));
    return static_cast<std::uint64_t>(value);
}

std::size_t Value::one_of(const std::vector<std::string>& names, std::string_view noun) const {
    const auto found = std::find(names.begin(), names.end(), text());
    if (found == names.end()) fail(fmt::format("unknown {} {}; {}", noun, quote(text()), suggest(text(), names)));
    return static_cast<std::size_t>(found - names.begin());
}

std::size_t Value::key_among(const std::vector<std::string>& names, std::string_view noun) const {
    const auto found = std::find(names.begin(), names.end(), key());
    if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
    const std::string parent = path_.size() > key().size() ? path_.substr(0, path_.size() - key().size() - 1) : "";
    throw InputError{node_->key_place,
                     fmt::format("unknown {} {}{}; {}", noun, quote(key()), within(parent), suggest(key(), names))};
}

const std::string& Value::key_as_name() const {
    const auto is_allowed = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '_' || letter == '-';
    };
    if (key().empty() || key().size() > longest_name || !std::all_of(key().begin(), key().end(), is_allowed)) {
        throw InputError{node_->key_place, fmt::format("{} cannot be a name; use up to {} letters, digits, '_' and '-'",
                                                       quote(key()), longest_name)};
    }
    return key();
}

std::filesystem::path Value::file() const { return path_from(place(), text()); }

std::vector<Value> Value::items() const {
    expect(Node::Kind::list, "a list like [a, b]");
    std::vector<Value> result;
    for (const Node& item : node_->children) result.push_back(child(item, std::to_string(result.size())));
    return result;
}

std::vector<Value> Value::one_or_more() const {
    if (is_list() && node_->children.empty()) fail("the list is empty; give at least one value");
    return is_list() ? items() : std::vector<Value>{*this};
}

std::vector<Value> Value::entries() const {
    expect(Node::Kind::map, "a map like {key: value}");
    std::vector<Value> result;
    for (const Node& entry : node_->children) result.push_back(child(entry, entry.key));
    return result;
}

Fields Value::fields(const std::vector<std::string>& known) const {
    if (!is_map()) expect(Node::Kind::map, "a map with the keys " + join(known));
    for (const Node& entry : node_->children) {
        if (std::find(known.begin(), known.end(), entry.key) == known.end()) {
            child(entry, entry.key).key_among(known, "key");
        }
    }
    return Fields{*this};
}

Value Fields::required(const std::string& key) const {
    if (auto value = optional(key)) return *value;
    throw InputError{map_.place(), fmt::format("the key '{}' is missing{}; add it", key, within(map_.path()))};
}

std::optional<Value> Fields::optional(const std::string& key) const {
    const Node* node = map_.node().find(key);
    if (node == nullptr || node->kind == Node::Kind::null) return std::nullopt;
    return map_.child(*node, key);
}

std::vector<Value> Fields::entries(const std::string& key) const {
    const auto value = optional(key);
    return value ? value->entries() : std::vector<Value>{};
}

void Fields::read(const std::string& key, std::string& target) const {
    if (const auto value = optional(key)) target = value->text();
}

void Fields::read_fraction(const std::string& key, double& target, Range range) const {
    if (const auto value = optional(key)) target = value->fraction(range);
}

}  // namespace soctwin::yaml

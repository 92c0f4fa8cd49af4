#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "common/text/quantity_text.hpp"
#include "common/yaml/node.hpp"

namespace soctwin::yaml {

/// The values that a setting may take, in base units.
struct Range {
    double least;
    double most;
    bool excludes_least = false;
};

/// Bounded, so that products of settings stay finite.
inline constexpr Range positive{0, 1e18, true};
inline constexpr Range non_negative{0, 1e18};
inline constexpr Range any_sign{-1e18, 1e18};
inline constexpr Range unit_interval{0, 1};

class Fields;

/// A node being read strictly. Every failure is an InputError that names the place, the key, the
/// value and what would be valid. The tree must outlive it.
class Value {
public:
    /// `path` is the dotted key; empty for a file's root.
    explicit Value(const Node& node, std::string path = "") : node_{&node}, path_{std::move(path)} {}

    const Node& node() const { return *node_; }
    const std::string& key() const { return node_->key; }
    const std::string& path() const { return path_; }
    const Place& place() const { return node_->place; }
    bool is_scalar() const { return node_->kind == Node::Kind::scalar; }
    bool is_list() const { return node_->kind == Node::Kind::list; }
    bool is_map() const { return node_->kind == Node::Kind::map; }

    [[noreturn]] void fail(const std::string& problem) const;

    const std::string& text() const;
    bool boolean() const;
    std::uint64_t whole(std::uint64_t least, std::uint64_t most) const;
    /// In base units.
    double measure(Dimension dimension, Range range) const;
    double number(Range range) const { return measure(Dimension::number, range); }
    /// Also takes a percentage.
    double fraction(Range range = unit_interval) const { return measure(Dimension::fraction, range); }
    template <typename Q>
    Q quantity(Range range) const {
        return Q{measure(dimension_of<Q>(), range)};
    }
    /// The index of the text among `names`. `noun` says what they are.
    std::size_t one_of(const std::vector<std::string>& names, std::string_view noun) const;
    /// The same for this value's key.
    std::size_t key_among(const std::vector<std::string>& names, std::string_view noun) const;
    /// The key, which must be fit to name a channel: letters, digits, '_' and '-'.
    const std::string& key_as_name() const;
    /// A path, relative to the file that holds it.
    std::filesystem::path file() const;

    std::vector<Value> items() const;
    /// A list's items, or the value itself.
    std::vector<Value> one_or_more() const;
    /// The values of a map whose keys the user chooses.
    std::vector<Value> entries() const;
    /// A map with fixed keys. Any other key is an error.
    Fields fields(const std::vector<std::string>& known) const;

private:
    friend class Fields;

    Value child(const Node& node, const std::string& step) const;
    void expect(Node::Kind kind, std::string_view wanted) const;

    const Node* node_;
    std::string path_;
};

class Fields {
public:
    explicit Fields(Value map) : map_{std::move(map)} {}

    const Value& self() const { return map_; }
    Value required(const std::string& key) const;
    std::optional<Value> optional(const std::string& key) const;
    /// The entries of a map under `key`; none if it is absent.
    std::vector<Value> entries(const std::string& key) const;

    /// Overwrites `target` if the key is present.
    template <typename Q>
    void read(const std::string& key, Q& target, Range range) const {
        if (const auto value = optional(key)) target = value->quantity<Q>(range);
    }
    void read(const std::string& key, std::string& target) const;
    void read_fraction(const std::string& key, double& target, Range range = unit_interval) const;

private:
    Value map_;
};

}  // namespace soctwin::yaml

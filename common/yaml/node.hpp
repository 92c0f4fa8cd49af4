#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/error.hpp"

namespace soctwin::yaml {

enum class Origin { unstated, published, fitted, assumed };

std::string_view name_of(Origin origin);

/// Where a value came from. A file states it as `{fitted: 3.2 K/W, error: 0.1 K/W, source: text}`.
struct Provenance {
    Origin origin = Origin::unstated;
    /// The standard error, in the value's notation.
    std::string error = {};
    std::string source = {};
};

/// A YAML tree whose every node remembers where it was written, through `extends` and overrides.
struct Node {
    enum class Kind { null, scalar, list, map };

    Kind kind = Kind::null;
    /// A scalar's text.
    std::string text;
    /// A list's items, or a map's values in the order written.
    std::vector<Node> children;
    /// Set in the children of a map.
    std::string key;
    Place place;
    Place key_place;
    Provenance provenance;

    static Node scalar(std::string text, Provenance provenance = {});
    static Node list(std::vector<Node> items = {});
    static Node map();

    /// A map's value; null if absent.
    const Node* find(std::string_view name) const;
    Node* find(std::string_view name);
    /// Adds or replaces a map's value.
    Node& put(const std::string& name, Node value);
    void erase(std::string_view name);
};

/// A scalar that the caller gave; `argument` stands for it in messages.
Node typed_scalar(std::string text, const std::string& argument);

/// The node at a dotted path such as "launches.0.local"; null if absent.
const Node* find_path(const Node& root, std::string_view path);

/// The text of the scalar at a dotted path, or `otherwise` if there is none.
std::string text_at(const Node& root, std::string_view path, const std::string& otherwise = "");

/// Puts `value` at a dotted path, adding the maps on the way.
void set_path(Node& root, std::string_view path, Node value);

/// Lays `over` on `base`: maps merge key by key, a null removes its key, and anything else replaces.
void merge(Node& base, const Node& over);

}  // namespace soctwin::yaml

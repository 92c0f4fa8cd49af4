#include "common/yaml/node.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "common/text/strings.hpp"
#include "common/yaml/load.hpp"

namespace soctwin::yaml {
namespace {

template <typename N>
N* child_of(N& parent, std::string_view step) {
    if (parent.kind == Node::Kind::list) {
        std::size_t index = 0;
        const auto [end, error] = std::from_chars(step.data(), step.data() + step.size(), index);
        const bool is_index = error == std::errc{} && end == step.data() + step.size();
        return is_index && index < parent.children.size() ? &parent.children[index] : nullptr;
    }
    for (N& child : parent.children) {
        if (child.key == step) return &child;
    }
    return nullptr;
}

}  // namespace

std::string_view name_of(Origin origin) {
    switch (origin) {
        case Origin::published: return "published";
        case Origin::fitted: return "fitted";
        case Origin::assumed: return "assumed";
        case Origin::unstated: break;
    }
    return "unstated";
}

Node Node::scalar(std::string text, Provenance provenance) {
    Node node;
    node.kind = Kind::scalar;
    node.text = std::move(text);
    node.provenance = std::move(provenance);
    return node;
}

Node Node::list(std::vector<Node> items) {
    Node node;
    node.kind = Kind::list;
    node.children = std::move(items);
    return node;
}

Node Node::map() {
    Node node;
    node.kind = Kind::map;
    return node;
}

const Node* Node::find(std::string_view name) const { return kind == Kind::map ? child_of(*this, name) : nullptr; }

Node* Node::find(std::string_view name) { return kind == Kind::map ? child_of(*this, name) : nullptr; }

Node& Node::put(const std::string& name, Node value) {
    value.key = name;
    if (value.key_place.name.empty()) value.key_place = value.place;
    if (Node* present = find(name)) return *present = std::move(value);
    return children.emplace_back(std::move(value));
}

void Node::erase(std::string_view name) {
    const auto is_named = [&](const Node& child) { return child.key == name; };
    children.erase(std::remove_if(children.begin(), children.end(), is_named), children.end());
}

Node typed_scalar(std::string text, const std::string& argument) {
    Node node = Node::scalar(std::move(text));
    node.place = node.key_place = Place::typed(printable(argument));
    return node;
}

const Node* find_path(const Node& root, std::string_view path) {
    const Node* node = &root;
    for (const std::string& step : split(path, '.')) {
        node = child_of(*node, step);
        if (node == nullptr) break;
    }
    return node;
}

std::string text_at(const Node& root, std::string_view path, const std::string& otherwise) {
    const Node* found = find_path(root, path);
    return found != nullptr && found->kind == Node::Kind::scalar ? found->text : otherwise;
}

void set_path(Node& root, std::string_view path, Node value) {
    const std::vector<std::string> steps = split(path, '.');
    if (steps.size() > deepest_nesting || std::count(steps.begin(), steps.end(), "") > 0) {
        throw InputError{value.place, fmt::format("{} is not a key; write one like frequency.big", quote(path))};
    }
    Node* parent = nullptr;
    Node* node = &root;
    for (const std::string& step : steps) {
        parent = node;
        if (parent->kind == Node::Kind::null || parent->kind == Node::Kind::scalar) {
            parent->kind = Node::Kind::map;
            parent->place = value.place;
            parent->provenance = {};
        }
        node = child_of(*parent, step);
        if (node != nullptr) continue;
        if (parent->kind == Node::Kind::list) {
            throw InputError{value.place, fmt::format("{} is a list of {} items, numbered from 0; it has no item {}",
                                                      quote(parent->key), parent->children.size(), quote(step))};
        }
        Node added;
        added.place = value.place;
        node = &parent->put(step, std::move(added));
    }
    if (value.kind == Node::Kind::null && parent->kind == Node::Kind::map && node->kind != Node::Kind::null) {
        parent->erase(steps.back());
        return;
    }
    value.key = node->key;
    value.key_place = value.place;
    *node = std::move(value);
}

void merge(Node& base, const Node& over) {
    if (base.kind != Node::Kind::map || over.kind != Node::Kind::map) {
        base = over;
        return;
    }
    for (const Node& child : over.children) {
        Node* present = base.find(child.key);
        if (present == nullptr) {
            base.children.push_back(child);
        } else if (child.kind == Node::Kind::null) {
            base.erase(child.key);
        } else {
            merge(*present, child);
        }
    }
    base.place = over.place;
}

}  // namespace soctwin::yaml

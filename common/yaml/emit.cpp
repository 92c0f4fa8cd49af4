#include "common/yaml/emit.hpp"

#include <fmt/core.h>
#include <yaml-cpp/emitter.h>

#include <algorithm>

#include "common/text/strings.hpp"
#include "common/yaml/load.hpp"

namespace soctwin::yaml {
namespace {

bool has_one_provenance(const Node& node) {
    return std::all_of(node.children.begin(), node.children.end(), [&](const Node& child) {
        return child.provenance.origin == node.provenance.origin && child.provenance.source == node.provenance.source &&
               child.provenance.error.empty() && has_one_provenance(child);
    });
}

bool fits_a_line(const Node& node) {
    const bool is_plain = std::all_of(node.children.begin(), node.children.end(), [](const Node& child) {
        return child.children.empty() && child.provenance.origin == Origin::unstated && child.text.size() < 24;
    });
    return is_plain && (node.kind == Node::Kind::list || node.children.size() <= 4);
}

void write(YAML::Emitter& out, const Node& node, bool provenance_is_stated) {
    const Provenance& provenance = node.provenance;
    if (!provenance_is_stated && provenance.origin != Origin::unstated && has_one_provenance(node)) {
        out << YAML::Flow << YAML::BeginMap << std::string{name_of(provenance.origin)};
        write(out, node, true);
        if (!provenance.error.empty()) out << "error" << provenance.error;
        if (!provenance.source.empty()) out << "source" << provenance.source;
        out << YAML::EndMap;
    } else if (node.kind == Node::Kind::null) {
        out << YAML::Null;
    } else if (node.kind == Node::Kind::scalar) {
        out << node.text;
    } else {
        const bool is_map = node.kind == Node::Kind::map;
        if (fits_a_line(node)) out << YAML::Flow;
        out << (is_map ? YAML::BeginMap : YAML::BeginSeq);
        for (const Node& child : node.children) {
            if (is_map) out << child.key;
            write(out, child, provenance_is_stated);
        }
        out << (is_map ? YAML::EndMap : YAML::EndSeq);
    }
}

std::size_t offset_of(const std::string& document, const Place& place) {
    std::size_t offset = 0;
    for (int line = 1; line < place.line; ++line) offset = document.find('\n', offset) + 1;
    return offset + static_cast<std::size_t>(place.column - 1);
}

/// One past the brace that closes the one at `start`.
std::size_t end_of_braces(const std::string& document, std::size_t start) {
    int depth = 0;
    bool is_quoted = false;
    std::size_t at = start;
    do {
        const char letter = document.at(at++);
        if (is_quoted && letter == '\\') ++at;
        if (letter == '"') is_quoted = !is_quoted;
        if (!is_quoted && letter == '{') ++depth;
        if (!is_quoted && letter == '}') --depth;
    } while (depth > 0);
    return at;
}

}  // namespace

std::string emit(const Node& tree) {
    YAML::Emitter out;
    if (tree.kind != Node::Kind::map || tree.children.empty()) return emit_line(tree) + "\n";
    out << YAML::BeginMap;
    for (const Node& child : tree.children) {
        out << child.key;
        write(out, child, false);
    }
    out << YAML::EndMap;
    return std::string{out.c_str()} + "\n";
}

std::string emit_line(const Node& tree) {
    YAML::Emitter out;
    out.SetMapFormat(YAML::Flow);
    out.SetSeqFormat(YAML::Flow);
    write(out, tree, false);
    return out.c_str();
}

std::string rewrite_value(const std::string& document, const std::string& name, std::string_view path,
                          const Node& value) {
    const Node tree = parse(document, name);
    const Node* old = find_path(tree, path);
    if (old == nullptr) throw InputError{Place{name}, fmt::format("there is no {} to rewrite; add it", quote(path))};
    const std::size_t start = offset_of(document, old->place);
    if (document.at(start) != '{') {
        throw InputError{old->place, fmt::format("{} can be rewritten only if it reads {{fitted: ...}}", quote(path))};
    }
    return document.substr(0, start) + emit_line(value) + document.substr(end_of_braces(document, start));
}

}  // namespace soctwin::yaml

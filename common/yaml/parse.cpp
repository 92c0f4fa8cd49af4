#include <fmt/core.h>
#include <yaml-cpp/emitterstyle.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>

#include <map>
#include <set>

#include "common/files/text_file.hpp"
#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"
#include "common/yaml/load.hpp"
#include "common/yaml/recorded_events.hpp"

namespace soctwin::yaml {
namespace {

void inherit_provenance(Node& node, const Provenance& provenance) {
    if (node.provenance.origin != Origin::unstated) return;
    node.provenance = provenance;
    for (Node& child : node.children) inherit_provenance(child, {provenance.origin, "", provenance.source});
}

/// Turns `{published: VALUE, source: ...}` into VALUE with its provenance.
void fold_provenance(Node& map) {
    for (const Origin origin : {Origin::published, Origin::fitted, Origin::assumed}) {
        Node* stated = map.find(name_of(origin));
        if (stated == nullptr) continue;
        Provenance provenance{origin};
        for (const Node& child : map.children) {
            if (&child == stated) continue;
            if (child.kind != Node::Kind::scalar || (child.key != "source" && child.key != "error")) {
                throw InputError{child.key_place,
                                 fmt::format("unexpected {} beside '{}'; valid: source and error, each "
                                             "one text (quote it if it has a comma)",
                                             quote(child.key), name_of(origin))};
            }
            (child.key == "source" ? provenance.source : provenance.error) = child.text;
        }
        Node value = std::move(*stated);
        inherit_provenance(value, provenance);
        value.place = map.place;
        map = std::move(value);
        return;
    }
}

/// Builds the tree from the parser's events, so that limits apply before memory is spent.
class TreeBuilder final : public YAML::EventHandler {
public:
    TreeBuilder(std::string name, Place::Origin origin) : name_{std::move(name)}, origin_{origin} {}

    Place place_of(const YAML::Mark& mark) const {
        if (origin_ == Place::Origin::caller) return Place::typed(name_);
        return Place::in_file(name_, std::max(mark.line, 0) + 1, mark.column + 1);
    }

    Node take_root() {
        if (root_.kind == Node::Kind::null) root_.place = place_of({});
        return std::move(root_);
    }

    void OnDocumentStart(const YAML::Mark& mark) override {
        // The parser can announce empty documents for ever when it meets a stray comma.
        if (mark.pos == last_document_at_) throw InputError{place_of(mark), "this is not valid YAML: stray text"};
        last_document_at_ = mark.pos;
    }
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override { add_leaf({}, mark, anchor); }

    void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  const std::string& text) override {
        add_leaf(Node::scalar(text), mark, anchor);
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const auto found = anchors_.find(anchor);
        if (found == anchors_.end()) throw InputError{place_of(mark), "an alias cannot refer to what contains it"};
        charge(found->second, open_.size(), place_of(mark));
        add(found->second, YAML::NullAnchor);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        begin(Node::list(), mark, anchor);
    }
    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        begin(Node::map(), mark, anchor);
    }
    void OnSequenceEnd() override { end(); }
    void OnMapEnd() override { end(); }

private:
    struct Open {
        Node node;
        YAML::anchor_t anchor;
    };

    /// Counts a subtree against the limits.
    void charge(const Node& node, std::size_t depth, const Place& place) {
        text_bytes_ += node.text.size() + node.key.size() + node.provenance.source.size();
        if (++nodes_ > most_nodes || text_bytes_ > 4 * largest_file_bytes) {
            throw InputError{place, fmt::format("the file passes the limit of {} values or 4 MiB of text once its "
                                                "aliases are expanded; make it smaller",
                                                most_nodes)};
        }
        if (depth > deepest_nesting) {
            throw InputError{place, fmt::format("values are nested deeper than the limit of {}", deepest_nesting)};
        }
        for (const Node& child : node.children) charge(child, depth + 1, place);
    }

    void add_leaf(Node node, const YAML::Mark& mark, YAML::anchor_t anchor) {
        node.place = place_of(mark);
        charge(node, open_.size(), node.place);
        add(std::move(node), anchor);
    }

    void begin(Node node, const YAML::Mark& mark, YAML::anchor_t anchor) {
        node.place = place_of(mark);
        charge(node, open_.size(), node.place);
        open_.push_back({std::move(node), anchor});
    }

    void end() {
        Open closed = std::move(open_.back());
        open_.pop_back();
        if (closed.node.kind == Node::Kind::map) {
            pair_up(closed.node);
            fold_provenance(closed.node);
        }
        add(std::move(closed.node), closed.anchor);
    }

    /// A map arrives as key, value, key, value.
    static void pair_up(Node& map) {
        std::vector<Node> written = std::move(map.children);
        map.children.clear();
        map.children.reserve(written.size() / 2);
        std::vector<Node> defaults;
        std::set<std::string> seen;
        for (std::size_t i = 0; i + 1 < written.size(); i += 2) {
            const Node& key = written[i];
            Node& value = written[i + 1];
            if (key.kind != Node::Kind::scalar) throw InputError{key.place, "a key must be a plain name"};
            if (!seen.insert(key.text).second) {
                throw InputError{key.place, fmt::format("the key {} appears twice; keep one", quote(key.text))};
            }
            value.key = key.text;
            value.key_place = key.place;
            if (value.kind == Node::Kind::null) value.place = key.place;
            if (key.text == "<<" && value.kind == Node::Kind::map) {
                defaults = std::move(value.children);
            } else {
                map.children.push_back(std::move(value));
            }
        }
        for (Node& value : defaults) {
            if (seen.count(value.key) == 0) map.children.push_back(std::move(value));
        }
    }

    void add(Node node, YAML::anchor_t anchor) {
        if (anchor != YAML::NullAnchor) anchors_[anchor] = node;
        if (!open_.empty()) {
            open_.back().node.children.push_back(std::move(node));
        } else if (root_.kind == Node::Kind::null) {
            root_ = std::move(node);
        } else if (node.kind != Node::Kind::null) {
            throw InputError{node.place, "a second YAML document starts here; keep one per file"};
        }
    }

    std::string name_;
    Place::Origin origin_;
    Node root_;
    std::vector<Open> open_;
    std::map<YAML::anchor_t, Node> anchors_;
    std::size_t nodes_ = 0;
    std::size_t text_bytes_ = 0;
    int last_document_at_ = -1;
};

Node build_tree(const std::string& text, const std::string& name, Place::Origin origin) {
    if (!is_utf16(text) && text.find('\0') != std::string::npos) {
        throw InputError{Place{name}, "this is binary data, not YAML text"};
    }
    TreeBuilder builder{name, origin};
    try {
        send_events(text, builder);
    } catch (const YAML::Exception& error) {
        const bool has_tabs = text.find("\n\t") != std::string::npos;
        throw InputError{builder.place_of(error.mark),
                         fmt::format("this is not valid YAML: {}; {}", printable(error.msg),
                                     has_tabs ? "indent with spaces, not tabs" : "check the brackets and indentation")};
    }
    return builder.take_root();
}

/// Comments are never read, so they may hold any bytes.
void require_utf8_values(const Node& node) {
    require_utf8(node.key, node.key_place);
    for (const std::string* text : {&node.text, &node.provenance.source, &node.provenance.error}) {
        require_utf8(*text, node.place);
    }
    for (const Node& child : node.children) require_utf8_values(child);
}

}  // namespace

Node parse(const std::string& text, const std::string& name) {
    // yaml-cpp decodes UTF-16 itself.
    if (is_utf16(text)) return build_tree(text, name, Place::Origin::file);
    // Text pasted from a web page indents with no-break spaces.
    return build_tree(replace_all(with_plain_lines(text), "\u00a0", " "), name, Place::Origin::file);
}

Node parse_argument(const std::string& text, const std::string& argument) {
    // Each value keeps a copy of this name, so a long argument would take memory with the square of its length.
    constexpr std::size_t longest_name = 400;
    const std::size_t end = argument.find_first_of(" ,", longest_name);
    return build_tree(text, printable(argument.substr(0, end)) + (end == std::string::npos ? "" : " ..."),
                      Place::Origin::caller);
}

Node load(const std::filesystem::path& path) {
    Node tree = parse(read_file(path, largest_file_bytes), path.string());
    require_utf8_values(tree);
    return tree;
}

}  // namespace soctwin::yaml

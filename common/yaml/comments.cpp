#include "common/yaml/comments.hpp"

#include <algorithm>
#include <vector>

#include "common/text/strings.hpp"
#include "common/yaml/load.hpp"

namespace soctwin::yaml {
namespace {

void collect_texts_with_hash(const Node& node, std::vector<std::string>& texts) {
    for (const std::string* text : {&node.key, &node.text, &node.provenance.source}) {
        if (text->find('#') != std::string::npos) texts.push_back(*text);
    }
    for (const Node& child : node.children) collect_texts_with_hash(child, texts);
}

/// The parser drops comments, so a # starts one unless the words after it came through in one of `texts`.
std::size_t comment_start(const std::string& line, const std::vector<std::string>& texts) {
    for (std::size_t at = line.find('#'); at != std::string::npos; at = line.find('#', at + 1)) {
        if (at > 0 && line[at - 1] != ' ' && line[at - 1] != '\t') continue;
        const std::string words = line.substr(at, line.find_first_of("\"'\\", at) - at);
        const auto has_words = [&](const std::string& text) { return text.find(words) != std::string::npos; };
        if (std::none_of(texts.begin(), texts.end(), has_words)) return at;
    }
    return std::string::npos;
}

}  // namespace

std::string comments_of(const std::string& document, const std::string& name) {
    std::vector<std::string> texts;
    collect_texts_with_hash(parse(document, name), texts);
    std::string comments;
    for (const std::string& line : split(document, '\n')) {
        if (comment_start(line, texts) == std::string::npos) continue;
        comments += (starts_with(line, "#") ? line : "# " + line) + "\n";
    }
    return comments;
}

}  // namespace soctwin::yaml

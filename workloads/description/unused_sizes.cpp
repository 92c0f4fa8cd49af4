#include "workloads/description/unused_sizes.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include "common/text/strings.hpp"

namespace soctwin {
namespace {

void collect_words(const yaml::Node& node, std::set<std::string>& words) {
    std::string text = node.text;
    const auto ends_word = [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '_'; };
    std::replace_if(text.begin(), text.end(), ends_word, ' ');
    for (std::string& word : split(text, ' ')) words.insert(std::move(word));
    for (const yaml::Node& child : node.children) {
        if (child.key != "description" && child.key != "name" && child.key != "corrections" && child.key != "network")
            collect_words(child, words);
    }
}

}  // namespace

std::set<std::string> words_in(const yaml::Node& workload) {
    std::set<std::string> words;
    collect_words(workload, words);
    return words;
}

void refuse_unused_sizes(const yaml::Fields& workload) {
    auto work = workload.optional(workload.optional("applications") ? "applications" : "launches");
    if (!work) work = workload.optional("programs");
    const std::vector<yaml::Value> sizes = workload.entries("sizes");
    std::set<std::string> words;
    for (const yaml::Value& size : sizes) {
        // A file that brings its own launches may state, or inherit, sizes that they do not need.
        const bool is_on_top = size.place().is_typed() || size.place().name == workload.self().place().name;
        if (!work || !is_on_top || size.place().name == work->place().name) continue;
        if (words.empty()) words = words_in(workload.self().node());
        if (words.count(size.key()) > 0) continue;
        std::vector<std::string> used;
        for (const yaml::Value& other : sizes) {
            if (words.count(other.key()) > 0) used.push_back(other.key());
        }
        size.fail("no formula of the workload uses the size " + quote(size.key()) + "; " +
                  (used.empty() ? "remove it" : suggest(size.key(), used)));
    }
}

}  // namespace soctwin

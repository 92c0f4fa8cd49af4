#include "cli/command_text.hpp"

#include <algorithm>
#include <cctype>

#include "common/scenario_document.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin::cli {

std::string shell_line(const std::vector<std::string>& words) {
    const auto is_plain = [](char letter) {
        return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
               std::string_view{"_-+=.,/:%"}.find(letter) != std::string_view::npos;
    };
    std::vector<std::string> quoted;
    for (const std::string& word : words) {
        const bool needs_quotes = word.empty() || !std::all_of(word.begin(), word.end(), is_plain);
        quoted.push_back(needs_quotes ? "'" + replace_all(word, "'", "'\\''") + "'" : word);
    }
    return join(quoted, " ");
}

std::vector<std::string> scenario_words(const Arguments& arguments, const std::vector<std::string>& dropped) {
    std::vector<std::string> words = arguments.values("SCENARIO");
    for (const Option& option : scenario_options()) {
        if (!arguments.has(option.names) || std::count(dropped.begin(), dropped.end(), option.names) > 0) continue;
        if (option.kind == Option::Kind::flag) {
            words.push_back(option.names);
            continue;
        }
        for (const std::string& value : arguments.values(option.names))
            words.insert(words.end(), {option.names, value});
    }
    return words;
}

yaml::Node typed_after(const std::string& flag, const std::string& text) {
    yaml::Node typed = yaml::Node::scalar(text);
    typed.place = Place{printable(flag + " " + text)};
    return typed;
}

std::optional<std::size_t> count_after(const Arguments& arguments, const std::string& flag, std::size_t least,
                                       std::size_t most) {
    const auto text = arguments.value(flag);
    if (!text) return std::nullopt;
    return yaml::Value{typed_after(flag, *text)}.whole(least, most);
}

}  // namespace soctwin::cli

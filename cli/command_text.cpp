#include "cli/command_text.hpp"

#include <algorithm>
#include <cctype>

#include "common/console/scenario_flags.hpp"
#include "common/files/bundle.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/emit.hpp"
#include "common/yaml/reader.hpp"
#include "sim/sweep/axis.hpp"

namespace soctwin::cli {
namespace {

/// Takes those keys out of a setting. False if nothing of it is left.
bool drop_keys(Override& setting, const std::vector<std::string>& dropped) {
    for (const std::string& key : dropped) {
        if (replaces(key, setting.key)) return false;
        if (!is_at_or_below(key, setting.key)) continue;
        const std::string inner = key.substr(setting.key.size() + 1);
        if (yaml::find_path(setting.value, inner) != nullptr) yaml::set_path(setting.value, inner, {});
    }
    return true;
}

}  // namespace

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

std::vector<std::string> setting_words(Override setting, const std::vector<std::string>& dropped) {
    if (!drop_keys(setting, dropped)) return {};
    if (setting.value.kind != yaml::Node::Kind::scalar) return {"--set", setting.key + "=" + value_text(setting.value)};
    // A path in a file is relative to that file, and in an argument to the working folder.
    if (setting.key == "platform" || setting.key == "workload" || ends_with(setting.key, ".extends")) {
        std::error_code absent;
        const std::filesystem::path path = path_from(setting.origin(), setting.value.text);
        if (std::filesystem::is_regular_file(path, absent)) setting.value.text = path.string();
    }
    setting.value.provenance = {};
    return {"--set", setting.key + "=" + yaml::emit_line(setting.value)};
}

std::vector<std::string> scenario_words(const Arguments& arguments, const std::vector<std::string>& dropped) {
    std::vector<std::string> words = arguments.values("SCENARIO");
    for (const Option& option : scenario_options()) {
        if (!arguments.has(option.names)) continue;
        const bool is_flag = option.kind == Option::Kind::flag;
        for (const std::string& value : is_flag ? std::vector<std::string>{""} : arguments.values(option.names)) {
            Arguments alone;
            alone.add(option.names, {value});
            const Overrides settings = read_overrides(alone);
            const auto stays_whole = [&](const Override& setting) {
                Override rest = setting;
                return drop_keys(rest, dropped) && value_text(rest.value) == value_text(setting.value);
            };
            if (std::all_of(settings.begin(), settings.end(), stays_whole)) {
                words.push_back(option.names);
                if (!is_flag) words.push_back(value);
                continue;
            }
            for (const Override& setting : settings) {
                for (std::string& word : setting_words(setting, dropped)) words.push_back(std::move(word));
            }
        }
    }
    return words;
}

yaml::Node typed_after(const std::string& flag, const std::string& text) {
    yaml::Node typed = yaml::Node::scalar(text);
    typed.place = Place::typed(printable(flag + " " + text));
    return typed;
}

std::optional<std::size_t> count_after(const Arguments& arguments, const std::string& flag, std::size_t least,
                                       std::size_t most) {
    const auto text = arguments.value(flag);
    if (!text) return std::nullopt;
    return yaml::Value{typed_after(flag, *text)}.whole(least, most);
}

}  // namespace soctwin::cli

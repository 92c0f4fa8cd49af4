#include "api/exploration/rerun.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include "common/files/bundle.hpp"
#include "common/scenario_document.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/emit.hpp"
#include "sim/sweep/axis.hpp"

namespace soctwin::api {
namespace {

/// Takes the dropped keys that lie inside an override out of it, and returns whether there were any.
bool drop_inner_keys(Override& change, const std::vector<std::string>& dropped) {
    bool has_changed = false;
    for (const std::string& key : dropped) {
        if (!starts_with(key, change.key + ".")) continue;
        const std::string inner = key.substr(change.key.size() + 1);
        if (yaml::find_path(change.value, inner) == nullptr) continue;
        yaml::set_path(change.value, inner, {});
        has_changed = true;
    }
    return has_changed;
}

/// The text that `parse_override` reads back.
std::string assignment(Override change) {
    yaml::Node& value = change.value;
    if (value.kind != yaml::Node::Kind::scalar) return change.key + "=" + value_text(value);
    // A path in a file is relative to that file, and in an argument to the working folder.
    if (names_a_file(change.key) || ends_with(change.key, ".extends")) {
        std::error_code absent;
        const std::filesystem::path path = path_from(value.place, value.text);
        if (std::filesystem::is_regular_file(path, absent)) value.text = path.string();
    }
    value.provenance = {};
    return change.key + "=" + yaml::emit_line(value);
}

std::string shell_word(const std::string& word) {
    const auto is_plain = [](char letter) {
        return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
               std::string_view{"_-+=.,/:%"}.find(letter) != std::string_view::npos;
    };
    const bool needs_quotes = word.empty() || !std::all_of(word.begin(), word.end(), is_plain);
    return needs_quotes ? "'" + replace_all(word, "'", "'\\''") + "'" : word;
}

}  // namespace

void Rerun::add(std::vector<Override> more, const std::vector<std::string>& dropped) {
    // An argument that has lost a part can no longer be repeated as it was written.
    std::set<const std::vector<std::string>*> shortened;
    for (Override& change : more) {
        const auto undoes_it = [&](const std::string& key) { return replaces(key, change.key); };
        const bool is_dropped = std::any_of(dropped.begin(), dropped.end(), undoes_it);
        if (is_dropped || drop_inner_keys(change, dropped)) shortened.insert(change.words.get());
        if (!is_dropped) overrides.push_back(std::move(change));
    }
    for (Override& change : overrides) {
        if (shortened.count(change.words.get()) > 0) change.words = nullptr;
    }
}

std::string Rerun::shell_command(const std::string& program) const {
    std::string line = program;
    if (!scenario.empty()) line += " " + shell_word(scenario);
    for (std::size_t i = 0; i < overrides.size(); ++i) {
        const Override& change = overrides[i];
        if (!change.words) {
            line += " --set " + shell_word(assignment(change));
        } else if (i == 0 || change.words != overrides[i - 1].words) {
            for (const std::string& word : *change.words) line += " " + shell_word(word);
        }
    }
    return line;
}

std::string Rerun::split_command(const std::vector<std::string>& words) const {
    Rerun of_board{scenario, {}};
    std::copy_if(overrides.begin(), overrides.end(), std::back_inserter(of_board.overrides),
                 [](const Override& change) { return is_about_the_board(change.key); });
    std::string line =
        of_board.shell_command(scenario.empty() ? "soctwin-bridge split" : "soctwin-bridge split --scenario") + " --";
    for (const std::string& word : words) line += " " + shell_word(word);
    return line;
}

}  // namespace soctwin::api

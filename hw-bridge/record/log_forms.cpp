#include "hw-bridge/record/log_forms.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "common/error.hpp"
#include "common/text/strings.hpp"
#include "hw-bridge/system/sysfs.hpp"

namespace soctwin::bridge {
namespace {

/// It fits in 64 bits, and sums of such numbers stay finite.
constexpr double largest_logged_number = 1e18;

bool skip_mark(std::string_view& text, char mark) {
    if (text.empty() || text.front() != mark) return false;
    text.remove_prefix(1);
    return true;
}

bool skip_whole(std::string_view& text) {
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return error == std::errc{};
}

bool skip_sizes(std::string_view& text) {
    if (text.empty() || text.front() == '\t') return true;
    for (int dimension = 0; dimension < 3 && skip_whole(text); ++dimension) {
        if (!skip_mark(text, ',')) return true;
    }
    return false;
}

std::string_view take_up_to(std::string_view& text, std::size_t end) {
    const std::string_view taken = text.substr(0, end);
    text.remove_prefix(taken.size());
    return taken;
}

/// Removes the start of `text` that has the form; false if it starts otherwise.
bool skip_form(std::string_view& text, std::string_view form) {
    return std::all_of(form.begin(), form.end(), [&](char mark) {
        if (mark == '#') return skip_whole(text);
        if (mark == '@') return skip_sizes(text);
        if (mark == '%') return take_up_to(text, text.find_first_not_of("0123456789abcdef")).size() % 2 == 0;
        if (mark != '*') return skip_mark(text, mark);
        take_up_to(text, text.find('\t'));
        return true;
    });
}

std::string_view take_cell(std::string_view& text) {
    skip_mark(text, '\t');
    return take_up_to(text, text.find('\t'));
}

bool is_sound_launch(std::string_view line) {
    if (!skip_form(line, "launch\t#\t*") || !has_form(take_cell(line), {"#", "binary"})) return false;
    if (std::string_view ahead = line; !skip_form(ahead, "\t@\t@\t@") || !(ahead.empty() || ahead.front() == '\t'))
        return false;
    const std::string_view offset = take_cell(line);
    const std::string_view global = take_cell(line);
    const auto commas = [](std::string_view sizes) { return std::count(sizes.begin(), sizes.end(), ','); };
    for (const std::string_view sizes : {offset, take_cell(line)}) {
        if (!sizes.empty() && !global.empty() && commas(sizes) != commas(global)) return false;
    }
    while (!line.empty()) {
        if (!has_form(take_cell(line), {"buffer:#", "value:%", "part:#:#:#", "image:#:#:#:#,#", "image:#:#:#:#,#,#",
                                        "sampler:#:#:#", "local:#", "unknown"}))
            return false;
    }
    return true;
}

bool is_sound_move(std::string_view line) {
    return take_cell(line) == "move" && has_form(take_cell(line), {"#"}) &&
           is_one_of(take_cell(line), {"write", "read", "map", "unmap", "copy", "fill"}) &&
           has_form(line, {"\t#", "\t#\t#\t#\t#\t#"});
}

}  // namespace

bool has_form(std::string_view text, std::initializer_list<std::string_view> forms) {
    return std::any_of(forms.begin(), forms.end(), [&](std::string_view form) {
        std::string_view rest = text;
        return skip_form(rest, form) && rest.empty();
    });
}

bool is_sound_command(std::string_view line) {
    if (starts_with(line, "launch")) return is_sound_launch(line);
    if (starts_with(line, "move")) return is_sound_move(line);
    return has_form(line, {"host\t*\t*\t*", "wait\t#\t#\t#", "buffer\t#\t#", "set\t#\t#\t#", "expect\t#\t#\t#"});
}

bool is_sound_content(std::string_view kind, std::string_view content) {
    if (starts_with(content, "word:"))
        return content.size() == sizeof "word:00000000" - 1 && has_form(content, {"word:%"});
    return has_form(content, {"", "unsaved", kind == "buffer" ? "file" : "at:#"});
}

double logged_number(const std::string& cell) {
    const double number = leading_number(cell).value_or(0);
    return number > 0 && number <= largest_logged_number ? number : 0;
}

void refuse_damaged(const std::string& place, const std::string& fault) {
    throw RunError{fmt::format("{}: {}; the recording is damaged, so check the disk and record the program again",
                               printable(place), fault)};
}

}  // namespace soctwin::bridge

#include "common/text/strings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <clocale>
#include <cstdlib>
#include <numeric>

namespace soctwin {
namespace {

constexpr std::size_t longest_quote = 80;

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

bool continues_utf8(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

}  // namespace

std::string_view trim(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string lower_case(std::string_view text) {
    std::string result{text};
    for (char& letter : result) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return result;
}

bool starts_with(std::string_view text, std::string_view prefix) { return text.substr(0, prefix.size()) == prefix; }

bool ends_with(std::string_view text, std::string_view suffix) {
    return text.size() >= suffix.size() && text.substr(text.size() - suffix.size()) == suffix;
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> pieces;
    for (;;) {
        const std::size_t end = text.find(separator);
        pieces.emplace_back(trim(text.substr(0, end)));
        if (end == std::string_view::npos) return pieces;
        text.remove_prefix(end + 1);
    }
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
    std::string result;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        if (i > 0) result += separator;
        result += pieces[i];
    }
    return result;
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
    std::size_t at = text.find(from);
    if (at == std::string::npos) return text;
    std::string result;
    std::size_t done = 0;
    for (; at != std::string::npos; at = text.find(from, done)) {
        result.append(text, done, at - done).append(to);
        done = at + from.size();
    }
    return result.append(text, done);
}

double c_strtod(const char* text, char** end) {
    static auto* const c_locale = newlocale(LC_ALL_MASK, "C", nullptr);
    return strtod_l(text, end, c_locale);
}

std::string printable(std::string_view text) {
    std::string result;
    for (const char letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        if (code < 0x20 || code == 0x7F) {
            result += fmt::format("\\x{:02x}", code);
        } else {
            result += letter;
        }
    }
    return result;
}

std::string quote(std::string_view text) {
    if (text.size() <= longest_quote) return "'" + printable(text) + "'";
    std::size_t cut = longest_quote;
    while (cut > 0 && continues_utf8(text[cut])) --cut;
    return "'" + printable(text.substr(0, cut)) + "...'";
}

std::string suggest(std::string_view wrong, const std::vector<std::string>& valid) {
    if (valid.empty()) return "there are none";
    const std::string typed = lower_case(wrong.substr(0, longest_quote));
    const std::string* nearest = nullptr;
    std::size_t least = 2 + typed.size() / 4;
    for (const std::string& name : valid) {
        const std::string candidate = lower_case(name);
        const std::size_t distance = ends_with(candidate, "/" + typed) ? 0 : edit_distance(typed, candidate);
        if (distance < least) {
            least = distance;
            nearest = &name;
        }
    }
    const std::string all = printable(join(valid));
    return nearest != nullptr ? fmt::format("did you mean {}? Valid: {}", quote(*nearest), all) : "valid: " + all;
}

}  // namespace soctwin

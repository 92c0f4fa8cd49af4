#include "platform-models/thermal/hotspot_lines.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "common/files/text_file.hpp"
#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"

namespace soctwin::hotspot {

Lines::Lines(const std::filesystem::path& path, std::uint64_t most_bytes)
    : name_{printable(path.string())}, text_{replace_all(read_text_file(path, most_bytes), "\u00a0", " ")} {}

bool Lines::next() {
    words_.clear();
    while (words_.empty() && position_ < text_.size()) {
        const std::size_t end = std::min(text_.find('\n', position_), text_.size());
        std::string_view rest = std::string_view{text_}.substr(position_, end - position_);
        position_ = end + 1;
        ++line_;
        rest = rest.substr(0, rest.find('#'));
        // A spreadsheet saves columns with semicolons, or with commas if no comma marks decimals.
        const std::string_view separators =
            trim(rest).find_first_of(" \t;") == std::string_view::npos ? " \t," : " \t;";
        for (std::size_t from = rest.find_first_not_of(separators); from != std::string_view::npos;) {
            const std::size_t to = rest.find_first_of(separators, from);
            std::string_view word = rest.substr(from, to - from);
            if (word.size() > 1 && word.back() == ',') word.remove_suffix(1);
            if (word.size() > 2 && word.front() == '"' && word.back() == '"') word = word.substr(1, word.size() - 2);
            words_.push_back(word);
            from = rest.find_first_not_of(separators, to);
        }
    }
    return !words_.empty();
}

double Lines::number(std::size_t word, std::string_view what, double least, double most) const {
    // The usual case, which needs no place.
    const std::string_view text = words_[word];
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error == std::errc{} && end == text.data() + text.size() && value >= least && value <= most) return value;
    return read_number(text, what, least, most, place());
}

double read_number(std::string_view word, std::string_view what, double least, double most, const Place& place) {
    double value = 0;
    try {
        value = parse_quantity(word, Dimension::number);
    } catch (const InputError& error) {
        throw InputError{place, fmt::format("{}: {}", what, error.what())};
    }
    if (value >= least && value <= most) return value;
    throw InputError{
        place, fmt::format("{}: {} is out of range; it must be from {:g} to {:g}", what, quote(word), least, most)};
}

}  // namespace soctwin::hotspot

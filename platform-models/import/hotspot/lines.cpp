#include "platform-models/import/hotspot/lines.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "common/files/text_file.hpp"
#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"

namespace soctwin::hotspot {
namespace {

using Words = std::vector<std::string_view>;

constexpr std::string_view blanks = " \t";
constexpr std::size_t none = std::string_view::npos;

/// A word of only such bytes is read as it stands.
constexpr auto is_usual = [](char byte) { return byte != ',' && static_cast<unsigned char>(byte) < 0x80; };

/// Drops the comment, and the empty cells that a spreadsheet leaves on either side.
void keep_content(Words& words) {
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::size_t comment = is_spreadsheet_error(words[i]) ? none : words[i].find('#');
        words[i] = trim(words[i].substr(0, comment));
        if (comment != none) words.resize(i + 1);
    }
    while (!words.empty() && words.back().empty()) words.pop_back();
    words.erase(words.begin(), std::find_if(words.begin(), words.end(), [](auto word) { return !word.empty(); }));
}

void split_at_blanks(std::string_view line, Words& words) {
    words.clear();
    const auto is_blank = [](char byte) { return byte == ' ' || byte == '\t'; };
    for (const char* from = line.begin(); (from = std::find_if_not(from, line.end(), is_blank)) != line.end();) {
        std::string_view word{from, static_cast<std::size_t>(std::find_if(from, line.end(), is_blank) - from)};
        from += word.size();
        // A spreadsheet may quote the cells between tabs too, and a comment among them.
        if (word.size() >= 2 && word.front() == '"' && word.back() == '"') word = word.substr(1, word.size() - 2);
        if (starts_with(word, "\"#")) word.remove_prefix(1);
        words.push_back(word);
    }
}

/// A semicolon or a comma is the separator if it cuts the first line that has content into cells without blanks.
char separator_of(std::string_view text) {
    for (const char separator : {';', ','}) {
        Words words;
        CsvReader reader{text, separator};
        while (words.empty() && reader.next()) {
            words = reader.cells();
            keep_content(words);
        }
        const auto has_blank = [](std::string_view word) { return word.find_first_of(blanks) != none; };
        if (reader.cells().size() > 1 && std::none_of(words.begin(), words.end(), has_blank)) return separator;
    }
    return ' ';
}

}  // namespace

Lines::Lines(const std::filesystem::path& path, std::uint64_t most_bytes)
    : name_{printable(path.string())},
      text_{replace_all(read_text_file(path, most_bytes), "\u00a0", " ")},
      separator_{separator_of(text_)} {
    rewind();
    if (std::all_of(text_.begin(), text_.end(), is_usual)) return;
    for (int row = 0; row < NumberCells::rows_observed && read_words(); ++row) {
        for (const std::string_view word : words_) numbers_.observe(word);
    }
    rewind();
}

void Lines::rewind() {
    if (separator_ != ' ') csv_.emplace(text_, separator_);
    position_ = 0;
    line_ = 0;
}

bool Lines::read_line() {
    if (csv_) {
        if (!csv_->next()) return false;
        line_ = csv_->line();
        words_ = csv_->cells();
        return true;
    }
    if (position_ >= text_.size()) return false;
    const std::size_t end = std::min(text_.find('\n', position_), text_.size());
    split_at_blanks(std::string_view{text_}.substr(position_, end - position_), words_);
    position_ = end + 1;
    ++line_;
    return true;
}

bool Lines::read_words() {
    words_.clear();
    while (words_.empty() && read_line()) keep_content(words_);
    return !words_.empty();
}

bool Lines::next() {
    if (!read_words()) return false;
    rewritten_.resize(words_.size());
    for (std::size_t i = 0; i < words_.size(); ++i) {
        if (std::all_of(words_[i].begin(), words_[i].end(), is_usual)) continue;
        require_utf8(words_[i], place());
        if (const auto value = numbers_.read(words_[i])) words_[i] = rewritten_[i] = fmt::format("{}", *value);
    }
    return true;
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

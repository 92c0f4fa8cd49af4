#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace soctwin::logs {

/// A pattern of a format file, such as "{sensor}@{temperature}C". docs/reference/logs.md describes them.
/// Matching never goes back, so it takes time in proportion to the text.
class TextPattern {
public:
    static constexpr std::size_t most_fields = 24;
    static constexpr std::size_t no_match = std::string_view::npos;
    /// The text of each named field, in the order of `fields()`.
    using Captures = std::array<std::string_view, most_fields>;

    /// Throws an InputError without a place if the pattern is malformed.
    explicit TextPattern(std::string_view pattern);

    const std::vector<std::string>& fields() const { return fields_; }
    std::optional<std::size_t> find_field(std::string_view name) const;
    /// The field then matches only a number, or a mark for "no value".
    void require_number(std::size_t field);
    bool has_separator() const { return has_separator_; }
    /// Whether it starts with "...", so that it may start at any cell of a line.
    bool floats() const { return floats_; }

    /// Where the match that starts at `at` ends. A comma in the pattern stands for `separator`.
    std::size_t match_at(std::string_view text, std::size_t at, char separator, Captures& captures) const;
    /// Where a match from the line's start ends, or from any of its cells if the pattern floats.
    std::size_t match_line(std::string_view line, char separator, Captures& captures) const;

    /// A quick test that passes for every line in which the pattern matches.
    bool may_occur_in(std::string_view line) const { return line.find(longest_text_) != std::string_view::npos; }
    /// Likewise for a cell's first character.
    bool may_start_with(char letter) const { return first_letter_ == 0 || first_letter_ == letter; }

private:
    struct Step {
        enum class Kind : std::uint8_t { text, blanks, separator, field };
        enum class Holds : std::uint8_t { anything, number, digits, word };

        Kind kind = Kind::text;
        Holds holds = Holds::anything;
        /// What ends a field besides a cell's end: the next character of the pattern. 0 if there is none.
        char stop = 0;
        bool is_bracketed = false;
        /// Whether the next cell is a word, so that all the digits before it are of one number.
        bool precedes_word = false;
        /// A field's place among the captures, or the number of its digits.
        std::size_t index = no_match;
        std::string text = {};
    };

    void add_field(std::string_view name);
    void find_stops();
    static std::size_t match_field(const Step& step, std::string_view text, std::size_t at, char separator,
                                   Captures& captures);

    std::vector<Step> steps_;
    std::vector<std::string> fields_;
    std::string longest_text_;
    char first_letter_ = 0;
    bool has_separator_ = false;
    bool floats_ = false;
    /// A pattern that ends in a mark, such as '[', may end inside a cell.
    bool ends_in_mark_ = false;
};

/// Where the cell after the one at `at` starts. Blanks, commas, semicolons and bars lie between cells.
std::size_t next_cell(std::string_view line, std::size_t at);
/// Where the first cell from `at` on starts.
std::size_t skip_gap(std::string_view line, std::size_t at);

}  // namespace soctwin::logs

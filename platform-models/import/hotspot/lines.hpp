#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "common/error.hpp"
#include "common/text/csv_reader.hpp"
#include "common/text/number_cells.hpp"

namespace soctwin::hotspot {

/// Walks the lines of a file that have words, without their '#' comments. HotSpot puts blanks between words.
/// A file that a spreadsheet saved has commas or semicolons there, and may have decimal commas.
class Lines {
public:
    Lines(const std::filesystem::path& path, std::uint64_t most_bytes);
    Lines(const Lines&) = delete;
    Lines& operator=(const Lines&) = delete;

    /// False at the end.
    bool next();
    const std::vector<std::string_view>& words() const { return words_; }
    Place place() const { return Place::in_file(name_, line_); }
    /// One of the words, which `what` names in the error if it is not a number from `least` to `most`.
    double number(std::size_t word, std::string_view what, double least, double most) const;

private:
    void rewind();
    bool read_line();
    bool read_words();

    std::string name_;
    std::string text_;
    /// A space stands for any run of blanks.
    char separator_;
    std::optional<CsvReader> csv_;
    NumberCells numbers_;
    std::size_t position_ = 0;
    int line_ = 0;
    std::vector<std::string_view> words_;
    /// Holds the numbers that had a comma, written with a point.
    std::vector<std::string> rewritten_;
};

double read_number(std::string_view word, std::string_view what, double least, double most, const Place& place);

}  // namespace soctwin::hotspot

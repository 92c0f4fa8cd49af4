#include "common/text/csv_reader.hpp"

#include <csv.h>

#include <algorithm>
#include <new>

namespace soctwin {
namespace {

/// A quote that is still open this far beyond its line is taken to be stray, so that it cannot swallow a table.
constexpr std::size_t longest_continuation_bytes = 1024;
/// libcsv grows its buffer by this much at a time.
constexpr std::size_t buffer_step_bytes = std::size_t{1} << 16U;

void delete_parser(csv_parser* parser) {
    csv_free(parser);
    delete parser;
}

}  // namespace

CsvReader::CsvReader(std::string_view text, char separator, int first_line)
    : lines_{text, first_line}, parser_{new csv_parser{}, delete_parser} {
    csv_init(parser_.get(), 0);
    csv_set_delim(parser_.get(), static_cast<unsigned char>(separator));
    csv_set_blk_size(parser_.get(), buffer_step_bytes);
}

bool CsvReader::next() {
    while (lines_.next()) {
        line_ = lines_.line();
        row_ = lines_.text();
        if (is_comment_ != nullptr && is_comment_(row_)) continue;

        storage_.resize(std::max(storage_.size(), row_.size() + longest_continuation_bytes + 1));
        stored_ = 0;
        cells_.clear();
        is_row_complete_ = false;
        parse(row_);
        parse("\n");
        has_stray_quote_ = !is_row_complete_ && !parse_continuation();
        if (has_stray_quote_) parse_without_quotes();
        return true;
    }
    return false;
}

/// Returns false if libcsv, when strict, meets a quote out of place.
bool CsvReader::parse(std::string_view bytes) {
    const auto on_cell = [](void* cell, std::size_t size, void* self) {
        CsvReader& reader = *static_cast<CsvReader*>(self);
        char* const start = reader.storage_.data() + reader.stored_;
        std::copy_n(static_cast<const char*>(cell), size, start);
        reader.stored_ += size;
        reader.cells_.emplace_back(start, size);
    };
    const auto on_row = [](int, void* self) { static_cast<CsvReader*>(self)->is_row_complete_ = true; };
    if (csv_parse(parser_.get(), bytes.data(), bytes.size(), on_cell, on_row, this) == bytes.size()) return true;
    if (csv_error(parser_.get()) != CSV_EPARSE) throw std::bad_alloc{};
    return false;
}

/// Extends the row over the lines of a quoted cell. If they are not well-formed, it leaves them unread.
bool CsvReader::parse_continuation() {
    const LineReader start = lines_;
    csv_set_opts(parser_.get(), CSV_STRICT);
    while (!is_row_complete_ && lines_.next_verbatim()) {
        const std::string_view line = lines_.text();
        if (start.rest().size() - lines_.rest().size() > longest_continuation_bytes || !parse(line) || !parse("\n"))
            break;
        if (is_row_complete_) row_ = {row_.data(), static_cast<std::size_t>(line.data() - row_.data()) + line.size()};
    }
    csv_set_opts(parser_.get(), 0);
    if (!is_row_complete_) lines_ = start;
    return is_row_complete_;
}

void CsvReader::parse_without_quotes() {
    csv_fini(parser_.get(), nullptr, nullptr, nullptr);
    stored_ = 0;
    cells_.clear();
    // No line holds a CR, so this turns quoting off.
    csv_set_quote(parser_.get(), CSV_CR);
    parse(row_);
    parse("\n");
    csv_set_quote(parser_.get(), CSV_QUOTE);
}

std::size_t filled_width(const std::vector<std::string_view>& cells) {
    std::size_t width = cells.size();
    while (width > 0 && cells[width - 1].empty()) --width;
    return width;
}

}  // namespace soctwin

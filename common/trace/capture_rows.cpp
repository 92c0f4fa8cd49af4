#include "common/trace/capture_rows.hpp"

#include <algorithm>

#include "common/files/text_file.hpp"
#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"

namespace soctwin {
namespace {

constexpr std::uint64_t largest_file_bytes = std::uint64_t{2} << 30U;

bool needs_guard(std::string_view text) {
    return !text.empty() && std::string_view{"=+-@'"}.find(text[0]) != std::string_view::npos;
}

std::string bytes_if_any(const std::filesystem::path& path) {
    std::error_code absent;
    return std::filesystem::exists(path, absent) ? read_file(path, largest_file_bytes) : std::string{};
}

}  // namespace

std::string capture_cell(std::string_view text) {
    const std::string cell = (needs_guard(text) ? "'" : "") + printable(text);
    if (cell.find_first_of(",;\"") == std::string::npos && trim(cell).size() == cell.size()) return cell;
    return '"' + replace_all(cell, "\"", "\"\"") + '"';
}

std::string name_in_cell(std::string_view cell) {
    return std::string{starts_with(cell, "'") && needs_guard(cell.substr(1)) ? cell.substr(1) : cell};
}

std::string whole_lines(std::string text, const std::filesystem::path& path, std::vector<std::string>& warnings) {
    Place place{printable(path.string())};
    refuse_utf16(text, place);
    // After a power cut a file system may leave zeros where the last rows were.
    const std::size_t zeros = std::min(text.find('\0'), text.size());
    const std::size_t whole = std::string_view{text}.substr(0, zeros).find_last_of("\r\n") + 1;
    const bool loses_text = text.find_first_not_of(std::string_view{"\0 \t\x1A", 4}, whole) != std::string::npos;
    const bool has_zeros = zeros < text.size();
    text.resize(whole);
    if (loses_text) {
        place.line =
            static_cast<int>(std::count(text.begin(), text.end(), text.rfind('\r') == whole - 1 ? '\r' : '\n')) + 1;
        warnings.push_back(place.text() + (has_zeros ? ": zero bytes, as a power cut leaves, damage this line; it and "
                                                       "all after it are left out"
                                                     : ": the last line has no line end, so it counts as cut off and "
                                                       "is left out; if it is whole, add one"));
    }
    return text;
}

CaptureRows::CaptureRows(const std::filesystem::path& path, const std::vector<std::string>& columns,
                         std::vector<std::string>& warnings)
    : content_{whole_lines(bytes_if_any(path), path, warnings)}, rows_{content_, printable(path.string()), columns} {
    rows_.require_header();
}

}  // namespace soctwin

#include "common/text/table.hpp"

#include <algorithm>

#include "common/text/strings.hpp"

namespace soctwin {
namespace {

std::size_t characters_in(const std::string& utf8) {
    const auto starts_character = [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; };
    return static_cast<std::size_t>(std::count_if(utf8.begin(), utf8.end(), starts_character));
}

}  // namespace

void Table::add(const std::vector<std::string>& cells) {
    std::vector<std::string>& row = rows_.emplace_back(alignment_.size());
    for (std::size_t column = 0; column < cells.size(); ++column) row.at(column) = printable(cells[column]);
}

std::string Table::text(std::string_view indent) const {
    std::vector<std::size_t> widths(alignment_.size(), 0);
    for (const auto& row : rows_) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], characters_in(row[column]));
        }
    }
    std::string result;
    for (const auto& row : rows_) {
        std::string line{indent};
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string padding(widths[column] - characters_in(row[column]), ' ');
            line += alignment_[column] == 'r' ? padding + row[column] : row[column] + padding;
            line += "  ";
        }
        line.erase(line.find_last_not_of(' ') + 1);
        result += line + '\n';
    }
    return result;
}

}  // namespace soctwin

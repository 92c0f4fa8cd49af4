#include "sim/sweep/sweep_row.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "common/hash.hpp"
#include "common/text/strings.hpp"

namespace soctwin {
namespace {

std::string checksum(std::string_view text) { return fmt::format("{:08x}", stable_hash(text) >> 32U); }

}  // namespace

SweepRow failed_row(std::size_t point, std::string status, std::string cause) {
    SweepRow row;
    row.point = point;
    row.texts[SweepRow::status] = std::move(status);
    row.texts[SweepRow::cause] = std::move(cause);
    return row;
}

bool is_result_column(std::string_view name) {
    const auto is_in = [&](const auto& names) { return std::count(names.begin(), names.end(), name) > 0; };
    return name == "pareto" || name == "per" || name == "command" || is_in(SweepRow::figure_names) ||
           is_in(SweepRow::text_names);
}

std::string encode(const SweepRow& row) {
    std::string line = fmt::format("{}\t{}", row.point, fmt::join(row.figures, "\t"));
    for (const std::string& text : row.texts) line += "\t" + printable(text);
    return line + "\t" + checksum(line);
}

std::optional<SweepRow> decode_row(std::string_view line) {
    const std::vector<std::string> cells = split(line, '\t');
    if (cells.size() != 2 + SweepRow::figure_count + SweepRow::text_count) return std::nullopt;
    if (cells.back() != checksum(line.substr(0, line.rfind('\t')))) return std::nullopt;
    SweepRow row;
    auto cell = cells.begin();
    row.point = std::strtoull((cell++)->c_str(), nullptr, 10);
    for (double& figure : row.figures) figure = c_strtod((cell++)->c_str());
    for (std::string& text : row.texts) text = *cell++;
    return row;
}

}  // namespace soctwin

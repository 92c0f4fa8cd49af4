#include "common/store/csv_export.hpp"

#include <fmt/format.h>

#include <cmath>

#include "common/store/text_output.hpp"

namespace soctwin {
namespace {

/// The kind leads, so that no name can start a cell and be taken for a formula.
std::string header_cell(const Channel& channel) {
    const std::string_view unit = channel.kind == ChannelKind::utilization ? "fraction" : unit_of(channel.kind);
    const std::string name = replace_all(replace_all(printable(channel.name), ";", "_"), ",", "_");
    return fmt::format("{} {} ({})", name_of(channel.kind), replace_all(name, "\"", "_"), unit);
}

}  // namespace

std::size_t write_csv_trace(const std::filesystem::path& path, const Trace& trace) {
    TextOutput file{path};
    file.add("time (s)");
    for (const Channel& channel : trace.channels) file.add("," + header_cell(channel));
    file.add("\n");

    std::vector<std::size_t> next(trace.channels.size());
    const auto next_time_s = [&](std::size_t i) {
        const std::vector<double>& times = trace.channels[i].time_s;
        return next[i] < times.size() ? times[next[i]] : HUGE_VAL;
    };
    std::size_t rows = 0;
    for (std::string row;; ++rows) {
        double time_s = HUGE_VAL;
        for (std::size_t i = 0; i < next.size(); ++i) time_s = std::min(time_s, next_time_s(i));
        if (time_s == HUGE_VAL) break;
        row = fmt::to_string(time_s);
        for (std::size_t i = 0; i < next.size(); ++i) {
            row += ',';
            if (next_time_s(i) == time_s) row += fmt::to_string(trace.channels[i].value[next[i]++]);
        }
        file.add(row + '\n');
    }
    file.commit();
    return rows;
}

}  // namespace soctwin

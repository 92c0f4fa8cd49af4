#include "calibration/published/mali_runs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "calibration/logs/log.hpp"
#include "calibration/logs/statistics.hpp"
#include "common/error.hpp"
#include "common/files/text_file.hpp"
#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"

namespace soctwin::mali {
namespace {

struct Repeats {
    std::vector<double> time_s;
    std::vector<double> power_w;
};

class Row {
public:
    Row(const std::vector<std::string>& header, const std::string& line, Place place)
        : header_{header}, cells_{split(line, ',')}, place_{std::move(place)} {}

    const std::string& text(const std::string& column) const {
        const auto index =
            static_cast<std::size_t>(std::find(header_.begin(), header_.end(), column) - header_.begin());
        if (index >= std::min(header_.size(), cells_.size())) {
            throw InputError{place_,
                             fmt::format("the column '{}' is missing; docs/accuracy.md lists the columns", column)};
        }
        return cells_[index];
    }

    double number(const std::string& column) const {
        const std::string& cell = text(column);
        try {
            return parse_quantity(cell, Dimension::number);
        } catch (const InputError& error) {
            throw InputError{place_, column + ": " + error.what()};
        }
    }

private:
    const std::vector<std::string>& header_;
    std::vector<std::string> cells_;
    Place place_;
};

}  // namespace

std::map<std::string, std::vector<Point>> read_runs(const std::filesystem::path& folder) {
    const std::filesystem::path path = folder / "derived_energy_runs.csv";
    const std::vector<std::string> lines = split(read_text_file(path, largest_log_bytes), '\n');
    const std::vector<std::string> header = split(lines.front(), ',');
    std::map<std::string, std::map<double, Repeats>> runs{{"2mm", {}}, {"corr", {}}, {"covar", {}}, {"syr2k", {}}};
    for (std::size_t i = 1; i < lines.size(); ++i) {
        if (lines[i].empty()) continue;
        const Row row{header, lines[i], {path.string(), static_cast<int>(i + 1)}};
        const auto program = runs.find(lower_case(row.text("app")));
        if (row.text("sweep") != "gpu" || program == runs.end()) continue;
        Repeats& repeats = program->second[row.number("gpu_mhz")];
        repeats.time_s.push_back(row.number("real_s"));
        repeats.power_w.push_back(row.number("gpu_acc") / row.number("real_s"));
    }
    std::map<std::string, std::vector<Point>> points;
    for (auto& [name, clocks] : runs) {
        if (clocks.size() < 3) throw InputError{Place{path.string()}, "it has fewer than three clocks for " + name};
        for (auto& [clock_mhz, repeats] : clocks) {
            points[name].push_back({megahertz(clock_mhz), Seconds{logs::quantile(repeats.time_s, 0.5)},
                                    Watts{logs::quantile(repeats.power_w, 0.5)}});
        }
    }
    return points;
}

}  // namespace soctwin::mali

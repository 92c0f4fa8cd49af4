#include "calibration/published/mali_runs.hpp"

#include "calibration/logs/log.hpp"
#include "common/error.hpp"
#include "common/files/text_file.hpp"
#include "common/quantile.hpp"
#include "common/text/named_rows.hpp"
#include "common/text/strings.hpp"

namespace soctwin::mali {
namespace {

struct Repeats {
    std::vector<double> time_s;
    std::vector<double> power_w;
};

}  // namespace

std::map<std::string, std::vector<Point>> read_runs(const std::filesystem::path& folder) {
    const std::filesystem::path path = folder / "derived_energy_runs.csv";
    const std::string text = read_file(path, largest_log_bytes);
    NamedRows rows{text, printable(path.string()), {"app", "sweep", "gpu_mhz", "real_s", "gpu_acc"}};
    rows.require_header();
    enum Column : std::size_t { app, sweep, gpu_mhz, real_s, gpu_acc };
    const std::vector<std::size_t>& at = rows.required_columns();
    std::map<std::string, std::map<double, Repeats>> runs{{"2mm", {}}, {"corr", {}}, {"covar", {}}, {"syr2k", {}}};
    while (rows.next()) {
        const auto program = runs.find(lower_case(rows.cell(at[app])));
        if (rows.cell(at[sweep]) != "gpu" || program == runs.end()) continue;
        Repeats& repeats = program->second[rows.number(at[gpu_mhz])];
        repeats.time_s.push_back(rows.number(at[real_s]));
        repeats.power_w.push_back(rows.number(at[gpu_acc]) / rows.number(at[real_s]));
    }
    std::map<std::string, std::vector<Point>> points;
    for (auto& [name, clocks] : runs) {
        if (clocks.size() < 3) throw InputError{Place{path.string()}, "it has fewer than three clocks for " + name};
        for (auto& [clock_mhz, repeats] : clocks) {
            points[name].push_back(
                {megahertz(clock_mhz), Seconds{quantile(repeats.time_s, 0.5)}, Watts{quantile(repeats.power_w, 0.5)}});
        }
    }
    return points;
}

}  // namespace soctwin::mali

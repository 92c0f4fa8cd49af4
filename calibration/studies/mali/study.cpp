#include "calibration/studies/mali/study.hpp"

#include "calibration/logs/log.hpp"
#include "calibration/studies/data_sets.hpp"
#include "calibration/studies/fitting/priors.hpp"
#include "calibration/studies/study_file.hpp"
#include "common/error.hpp"
#include "common/files/text_file.hpp"
#include "common/quantile.hpp"
#include "common/text/named_rows.hpp"
#include "common/text/strings.hpp"

namespace soctwin::mali {
namespace {

/// The two ends are fitted, and at least one clock between them is predicted.
constexpr std::size_t fewest_clocks = 3;

struct Repeats {
    std::vector<double> time_s;
    std::vector<double> power_w;
};

}  // namespace

Study load_study() {
    const StudyFile file{"mali", {"programs", "problem_size", "start", "priors"}};
    const yaml::Fields start = file.at("start").fields({"capacitance", "leakage"});
    const yaml::Fields priors = file.at("priors").fields({"stalled_activity", "log_activity"});
    Study study;
    for (const yaml::Value& program : file.at("programs").items()) study.programs.push_back(program.text());
    study.problem_size = file.at("problem_size").text();
    study.start_capacitance = start.required("capacitance").quantity<Farads>(yaml::positive);
    study.start_leakage = start.required("leakage").quantity<Watts>(yaml::positive);
    study.stalled_activity = read_normal_prior(priors.required("stalled_activity"));
    study.log_activity = read_normal_prior(priors.required("log_activity"));
    return study;
}

std::map<std::string, std::vector<Point>> read_runs(const std::filesystem::path& data,
                                                    const std::vector<std::string>& programs) {
    const std::filesystem::path path = data / data_sets::mali_sweep / "derived_energy_runs.csv";
    const std::string text = read_file(path, largest_log_bytes);
    NamedRows rows{text, printable(path.string()), {"app", "sweep", "gpu_mhz", "real_s", "gpu_acc"}};
    rows.require_header();
    enum Column : std::size_t { app, sweep, gpu_mhz, real_s, gpu_acc };
    const std::vector<std::size_t>& at = rows.required_columns();
    std::map<std::string, std::map<double, Repeats>> runs;
    for (const std::string& program : programs) runs[program] = {};
    while (rows.next()) {
        const auto program = runs.find(lower_case(rows.cell(at[app])));
        if (rows.cell(at[sweep]) != "gpu" || program == runs.end()) continue;
        Repeats& repeats = program->second[rows.number(at[gpu_mhz])];
        repeats.time_s.push_back(rows.number(at[real_s]));
        repeats.power_w.push_back(rows.number(at[gpu_acc]) / rows.number(at[real_s]));
    }
    std::map<std::string, std::vector<Point>> points;
    for (auto& [name, clocks] : runs) {
        if (clocks.size() < fewest_clocks)
            throw InputError{Place{path.string()}, "it has fewer than three clocks for " + name};
        for (auto& [clock_mhz, repeats] : clocks) {
            points[name].push_back(
                {megahertz(clock_mhz), Seconds{quantile(repeats.time_s, 0.5)}, Watts{quantile(repeats.power_w, 0.5)}});
        }
    }
    return points;
}

}  // namespace soctwin::mali

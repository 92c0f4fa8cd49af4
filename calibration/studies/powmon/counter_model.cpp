#include "calibration/studies/powmon/counter_model.hpp"

#include "calibration/fit/counter_fit.hpp"
#include "calibration/studies/data_sets.hpp"

namespace soctwin::powmon {

std::filesystem::path table_path(const std::filesystem::path& data) {
    return data / data_sets::powmon / "asrtpm-A15-powmon-data.csv";
}

std::string refit_shipped_model(const std::filesystem::path& data) {
    const CounterFit fit = fit_counters(read_run_table(table_path(data), {}, "big"));
    return "# The Cortex-A15 rail of an Odroid-XU3, from 200 to 1800 MHz. The measurements are Powmon's, by\n"
           "# M. Walker et al., University of Southampton: github.com/mattw200/gemstone-applypower.\n" +
           counter_model_yaml(fit.model, fit.origin);
}

CheckGroup counter_checks() {
    const auto compute = [](const Subject& subject) {
        const CounterScore score = cross_validate_counters(read_run_table(table_path(*subject.data)));
        return std::vector<Figure>{{score.mape, score.baseline_mape}};
    };
    return {
        {{"counters/a15-power",
          "Predicted. Mean error in A15 power from counters, five folds by workload, the counters chosen within each",
          Check::Unit::fraction, 0.035, "a plain linear model of every counter, on the same folds"}},
        {load_data_set(data_sets::powmon)},
        compute};
}

}  // namespace soctwin::powmon

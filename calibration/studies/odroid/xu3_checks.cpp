#include "calibration/fit/foster_baseline.hpp"
#include "calibration/studies/boards.hpp"
#include "calibration/studies/data_sets.hpp"
#include "calibration/studies/fitting/held_out.hpp"
#include "calibration/studies/odroid/checks.hpp"
#include "calibration/studies/odroid/fits.hpp"
#include "calibration/studies/odroid/log_errors.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin::odroid {
namespace {

std::vector<Figure> xu3_figures(const Subject& subject) {
    const std::vector<BoardLog> logs = read_data_set(*subject.data, data_sets::xu3_rails);
    const yaml::Node shipped = subject.document(boards::xu3);
    const yaml::Node prior = reset_to_priors(shipped, boards::xu3);
    const Platform platform = read_platform(yaml::Value{prior});
    std::vector<Timeline> timelines;
    timelines.reserve(logs.size());
    for (const BoardLog& log : logs) timelines.push_back(make_timeline(platform, log.trace));
    std::vector<std::string> keys = xu3_heat_keys(prior);
    keys.emplace_back("devices");
    LogErrors held_out{Check::Unit::kelvin};
    std::vector<double> fitted;
    for (std::size_t i = 0; i < logs.size(); ++i) {
        const auto rmse = [&](const yaml::Node& twin) {
            return compare(logs[i].trace, logs[i].name, twin, xu3_compare_options()).scores.mean_rmse().value();
        };
        held_out.add(logs[i].name, rmse(fit_board(all_but(logs, i), prior, keys).document),
                     foster_rmse(platform, all_but(timelines, i), timelines[i]).value());
        fitted.push_back(rmse(shipped));
    }
    return {held_out.mean(), {mean_size(fitted)}};
}

}  // namespace

CheckGroup xu3_checks() {
    return {{{"xu3/temperature",
              "Predicted. RMSE of temperature from measured power, the mean over five sensors and three logs. Each log "
              "is left out of a fit from round priors, and only its first 2 s set the start",
              Check::Unit::kelvin, 1.0, "a linear Foster model with four time constants, on the same folds"},
             {"xu3/shipped", "Fitted. The same for the shipped file, which has seen all three logs",
              Check::Unit::kelvin, 1.0}},
            {load_data_set(data_sets::xu3_rails)},
            xu3_figures};
}

}  // namespace soctwin::odroid

#include <fmt/core.h>

#include <map>

#include "calibration/compare/mean_size.hpp"
#include "calibration/compare/signals.hpp"
#include "calibration/studies/boards.hpp"
#include "calibration/studies/data_sets.hpp"
#include "calibration/studies/odroid/checks.hpp"
#include "calibration/studies/odroid/fan_fit.hpp"
#include "common/text/strings.hpp"

namespace soctwin::odroid {
namespace {

/// For each setting that ran both ways, by how much `temperature_of` is lower with the fan on.
template <typename TemperatureOf>
Series cooling_k(const std::vector<IdleRun>& runs, const TemperatureOf& temperature_of) {
    Series cooling;
    for (const IdleRun& off : runs) {
        for (const IdleRun& on : runs) {
            if (!off.has_fan_on && on.has_fan_on && on.setting == off.setting)
                cooling.push_back((temperature_of(off) - temperature_of(on)).value());
        }
    }
    return cooling;
}

std::vector<Figure> fan_figures(const Subject& subject) {
    const Platform xu4 = subject.platform(boards::xu4);
    const std::vector<IdleRun> all = read_idle_runs(*subject.data);
    std::map<std::string, std::vector<IdleRun>> days;
    for (const IdleRun& run : all) days[run.day].push_back(run);
    const auto measured = [](const IdleRun& run) { return run.reading; };
    Series twin;
    Series constant;
    std::vector<std::string> notes;
    for (const auto& [day, runs] : days) {
        std::vector<IdleRun> others;
        std::copy_if(all.begin(), all.end(), std::back_inserter(others),
                     [&day = day](const IdleRun& run) { return run.day != day; });
        const FanFit fit = fit_fan(xu4, others);
        const Series seen = cooling_k(runs, measured);
        const Series predicted = cooling_k(runs, [&](const IdleRun& run) { return fit.rise_in(run, xu4); });
        for (std::size_t i = 0; i < seen.size(); ++i) {
            twin.push_back(predicted[i] - seen[i]);
            constant.push_back(mean_of(cooling_k(others, measured)) - seen[i]);
        }
        notes.push_back(fmt::format("{:.1f} K on {}, predicted {:.1f} K", mean_of(seen), day, mean_of(predicted)));
    }
    return {{mean_size(twin), mean_size(constant), "it cools by " + join(notes, "; by ")}};
}

}  // namespace

CheckGroup fan_checks() {
    return {{{"xu4/fan",
              "Predicted. Mean error in how much the fan cools an idle XU4, at each clock. Each of two days is left "
              "out of a fit of the fan and of the cooling of that board in still air",
              Check::Unit::kelvin, std::nullopt, "the other day's mean"}},
            {load_data_set(data_sets::xu4_fan)},
            fan_figures};
}

}  // namespace soctwin::odroid

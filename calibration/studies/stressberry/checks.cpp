#include "calibration/studies/stressberry/checks.hpp"

#include <fmt/core.h>

#include "calibration/compare/rms_error.hpp"
#include "calibration/compare/signals.hpp"
#include "calibration/studies/boards.hpp"
#include "calibration/studies/data_sets.hpp"
#include "calibration/studies/stressberry/heat_fit.hpp"
#include "common/text/strings.hpp"

namespace soctwin::stressberry {
namespace {

Figure cool_down_figure(const Study& study, const Platform& board, const Curve& curve, const Channel& readings) {
    const std::size_t first = samples_until_cool_down(study, readings);
    const HeatFit fit = fit_heat(study, board, curve, readings, first);
    const std::vector<double>& measured = readings.value;
    const double mean = mean_of({measured.begin() + static_cast<std::ptrdiff_t>(first), measured.end()});
    std::vector<std::string> parts;
    const ThermalNetwork& network = fit.network;
    for (std::size_t i = 0; i < network.nodes.size(); ++i) {
        parts.push_back(fmt::format("{} {} and {}", network.nodes[NodeId{i}].name,
                                    to_text(network.nodes[NodeId{i}].capacitance, 2),
                                    to_text(network.links[i].resistance[0], 2)));
    }
    return {rms_error(fit.predicted_c, measured, first),
            rms_error(std::vector<double>(measured.size(), mean), measured, first),
            fmt::format("{}, in a room at {:.0f} C", join(parts), fit.room.value())};
}

}  // namespace

CheckGroup cool_down_checks() {
    const Study study = load_study();
    CheckGroup group;
    group.data_sets = {load_data_set(data_sets::stressberry)};
    group.compute = [study](const Subject& subject) {
        const Platform board = subject.platform(boards::raspberry_pi);
        std::vector<Figure> figures;
        for (const Curve& curve : study.curves)
            figures.push_back(cool_down_figure(study, board, curve, read_curve(curve, *subject.data)));
        return figures;
    };
    for (const Curve& curve : study.curves) {
        group.checks.push_back(
            {"pi/cool-down-" + split(curve.name, '-').back(),
             fmt::format("Tuned. RMS error over the last 150 s of stressberry's {}, fitted on "
                         "the 450 s before, with assumed power. The prior on throttling was chosen after seeing these "
                         "curves, so this is no clean prediction",
                         curve.name),
             Check::Unit::kelvin, 1.5, "the best constant, chosen in hindsight", curve.misses_limit});
    }
    return group;
}

}  // namespace soctwin::stressberry

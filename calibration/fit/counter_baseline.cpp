#include "calibration/fit/counter_baseline.hpp"

#include <numeric>

#include "calibration/fit/counter_design.hpp"

namespace soctwin {

using namespace counter_design;

std::vector<Watts> predict_with_baseline(const RunTable& train, const RunTable& test) {
    const auto design_of = [](const RunTable& table) {
        const VectorXd volts = per_run(table, volts_of);
        MatrixXd design(volts.size(), static_cast<Index>(table.counters.size()) + 3);
        design.col(0) = volts;
        design.col(1) = per_run(table, [](const RunMeans& run) { return volts_of(run) * temperature_of(run).value(); });
        design.col(2) = volts.cwiseAbs2().cwiseProduct(per_run(table, hertz_of));
        for (std::size_t i = 0; i < table.counters.size(); ++i) {
            design.col(static_cast<Index>(i) + 3) =
                volts.cwiseAbs2().cwiseProduct(per_run(table, [&](const RunMeans& run) { return run.rates_per_s[i]; }));
        }
        return design;
    };
    const VectorXd watts = watts_of(train);
    const Sums sums{design_of(train), watts, watts.cwiseAbs2().cwiseInverse()};
    Columns all(static_cast<std::size_t>(sums.targets.size()));
    std::iota(all.begin(), all.end(), Index{0});
    const VectorXd predicted = design_of(test) * sums.solve(all, 0);
    return std::vector<Watts>(predicted.begin(), predicted.end());
}

}  // namespace soctwin

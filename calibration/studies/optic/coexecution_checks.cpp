#include <fmt/core.h>

#include <algorithm>

#include "calibration/studies/fitting/half_width.hpp"
#include "calibration/studies/fitting/held_out.hpp"
#include "calibration/studies/optic/checks.hpp"
#include "common/quantile.hpp"
#include "common/text/strings.hpp"

namespace soctwin::optic {
namespace {

/// Predicted over measured time, for each of a kernel's co-runs.
using KernelRatios = std::array<double, co_runs_per_kernel>;
using Ratios = std::vector<KernelRatios>;

template <typename Predict>
KernelRatios ratios_of(const Kernel& kernel, Predict predict) {
    KernelRatios ratios{};
    for (std::size_t column = 0; column < ratios.size(); ++column) {
        ratios.at(column) = predict(kernel.co_runs[column]) / kernel.co_runs[column].time;
    }
    return ratios;
}

Ratios twin_ratios(const std::vector<KernelTwin>& twins) {
    Ratios ratios;
    for (const KernelTwin& twin : twins) {
        ratios.push_back(ratios_of(twin.kernel(), [&](const CoRun& run) { return twin.time(run); }));
    }
    return ratios;
}

/// The baseline: each device runs its share as fast as it does alone.
Ratios formula_ratios(const std::vector<Kernel>& kernels) {
    Ratios ratios;
    for (const Kernel& kernel : kernels) {
        ratios.push_back(ratios_of(kernel, [&](const CoRun& run) {
            return std::max(run.cpu_share * kernel.cpu_alone, (1 - run.cpu_share) * kernel.gpu_alone);
        }));
    }
    return ratios;
}

/// Each kernel scaled by the constant that would have been the median fit to the others in that column.
Ratios scaled_per_column(const Ratios& ratios) {
    Ratios scaled = ratios;
    for (std::size_t kernel = 0; kernel < ratios.size(); ++kernel) {
        for (std::size_t column = 0; column < co_runs_per_kernel; ++column) {
            std::vector<double> others;
            for (std::size_t other = 0; other < ratios.size(); ++other) {
                if (other != kernel) others.push_back(ratios[other].at(column));
            }
            scaled[kernel].at(column) /= median(others);
        }
    }
    return scaled;
}

/// Each kernel scaled so that its run at OPTiC's choice is exact.
Ratios scaled_by_one_run(Ratios ratios) {
    for (auto& kernel : ratios) {
        const double known = kernel[optics_choice];
        for (double& ratio : kernel) ratio /= known;
    }
    return ratios;
}

double mean_error(const Ratios& ratios, const std::vector<std::size_t>& columns) {
    std::vector<double> errors;
    for (const auto& kernel : ratios) {
        for (const std::size_t column : columns) errors.push_back(kernel.at(column) - 1);
    }
    return mean_size(errors);
}

double half_width_of(const Ratios& ratios) {
    std::vector<double> all;
    for (const KernelRatios& kernel : ratios) all.insert(all.end(), kernel.begin(), kernel.end());
    return half_width(all);
}

/// The share of the runs that lie outside the interval that the other kernels' errors give.
double share_outside(const Ratios& ratios) {
    double outside = 0;
    for (std::size_t kernel = 0; kernel < ratios.size(); ++kernel) {
        const double reach = 1 + half_width_of(all_but(ratios, kernel));
        for (const double ratio : ratios[kernel]) outside += ratio > reach || ratio < 1 / reach ? 1 : 0;
    }
    return outside / static_cast<double>(ratios.size() * co_runs_per_kernel);
}

std::vector<Figure> coexecution_figures(const std::vector<KernelTwin>& twins) {
    std::vector<Kernel> kernels;
    for (const KernelTwin& twin : twins) kernels.push_back(twin.kernel());
    const Ratios twin = twin_ratios(twins);
    const Ratios formula = formula_ratios(kernels);
    const Ratios scaled = scaled_per_column(formula);
    std::vector<std::string> by_kernel;
    Predictions times{"s", {}};
    for (std::size_t i = 0; i < kernels.size(); ++i) {
        for (std::size_t column = 0; column < twin[i].size(); ++column) {
            const CoRun& run = kernels[i].co_runs[column];
            times.points.push_back({fmt::format("{} at {:.0f} MHz", kernels[i].name, in_megahertz(run.cpu_clock)),
                                    run.time.value(), twin[i].at(column) * run.time.value()});
        }
        by_kernel.push_back(fmt::format("{} {:+.1f} {:+.1f} {:+.1f}", kernels[i].name, 100 * (twin[i][optimum] - 1),
                                        100 * (twin[i][optics_choice] - 1), 100 * (twin[i][top_clock] - 1)));
    }
    const std::vector<std::size_t> all{optimum, optics_choice, top_clock};
    const std::vector<std::size_t> known_shares{optimum, optics_choice};
    const std::vector<std::size_t> other_two{optimum, top_clock};
    const auto figure = [&](const std::vector<std::size_t>& columns) {
        return Figure{mean_error(twin, columns), mean_error(scaled, columns),
                      fmt::format("the formula without constants gives {:.2f} %", 100 * mean_error(formula, columns))};
    };
    Figure whole = figure(all);
    whole.predictions = times;
    whole.note += "; the twin's errors in % at the optimum, OPTiC's choice and 2000 MHz: " + join(by_kernel);
    return {whole,
            figure(known_shares),
            figure({top_clock}),
            {mean_error(scaled_by_one_run(twin), other_two), mean_error(scaled_by_one_run(scaled), other_two)},
            {share_outside(twin)},
            {half_width_of(twin), half_width_of(scaled)}};
}

}  // namespace

CheckGroup coexecution_checks(std::shared_ptr<HeldOutTwins> twins) {
    using Unit = Check::Unit;
    const std::string formula =
        "max(N t_cpu, (1 - N) t_gpu), times a constant for each kind of run that is fitted to the other kernels";
    return {
        {{"coexecution/time",
          "Predicted. Mean error on OPTiC's 24 co-runs. A kernel's factors come from its two single-device times; the "
          "board's three free constants are fitted without that kernel",
          Unit::fraction, std::nullopt, formula},
         {"coexecution/share-published", "Predicted. The 16 of those points whose share is published", Unit::fraction,
          0.04, formula},
         {"coexecution/share-inferred", "Predicted. The 8 of those points at 2000 MHz, whose share we infer",
          Unit::fraction, std::nullopt, formula},
         {"coexecution/given-one-run",
          "Predicted. The same twin, scaled by the kernel's run at OPTiC's choice, on its other two runs",
          Unit::fraction, std::nullopt, formula + ", and scaled by the same run"},
         {"coexecution/outside-interval",
          "Predicted. The share of the 24 that lie outside their interval, which comes from the other kernels' errors",
          Unit::fraction, 0.2},
         {"coexecution/half-width", "The half-width of the interval that all 24 give", Unit::fraction, 0.15, formula}},
        {},
        [twins = std::move(twins)](const Subject& subject) { return coexecution_figures(twins->of(subject)); }};
}

}  // namespace soctwin::optic

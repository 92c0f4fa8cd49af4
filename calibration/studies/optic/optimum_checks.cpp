#include <fmt/core.h>

#include "calibration/studies/best_setting.hpp"
#include "calibration/studies/boards.hpp"
#include "calibration/studies/optic/checks.hpp"
#include "common/text/strings.hpp"

namespace soctwin::optic {
namespace {

/// The baseline for the clock. Half of the measured optima are at it.
constexpr double constant_clock_mhz = 1700;

/// One quantity of a kernel's best setting, as measured and as each method chooses it.
struct Choices {
    double measured = 0;
    double twin = 0;
    double baseline = 0;
    double optic = 0;
};

/// The errors of the three methods in that quantity, over the kernels.
class ChoiceErrors {
public:
    explicit ChoiceErrors(int decimals) : decimals_{decimals} {}

    void add(const std::string& kernel, const Choices& choices) {
        twin_.push_back(choices.twin - choices.measured);
        baseline_.push_back(choices.baseline - choices.measured);
        optic_.push_back(choices.optic - choices.measured);
        notes_.push_back(
            fmt::format("{} {:.{}f} ({:.{}f})", kernel, choices.twin, decimals_, choices.measured, decimals_));
    }

    Figure figure() const {
        return {
            mean_size(twin_), mean_size(baseline_),
            fmt::format("OPTiC's own model misses by {:.3g}; chosen (measured): {}", mean_size(optic_), join(notes_))};
    }

private:
    int decimals_;
    std::vector<double> twin_;
    std::vector<double> baseline_;
    std::vector<double> optic_;
    std::vector<std::string> notes_;
};

std::vector<Figure> optimum_figures(const std::vector<KernelTwin>& twins) {
    ChoiceErrors shares{/*decimals=*/3};
    ChoiceErrors clocks{/*decimals=*/0};
    for (const KernelTwin& twin : twins) {
        const Kernel& kernel = twin.kernel();
        const Scenario scenario = twin.scenario(kernel.co_runs[top_clock].cpu_clock, std::nullopt);
        const DeviceId big = device_named(scenario.platform, "big");
        const Choice best = best_setting(scenario, Objective::time, {scenario.devices});

        Choices share;
        share.measured = kernel.co_runs[optimum].cpu_share;
        share.twin = best.setting.shares[big];
        share.baseline = kernel.share_by_speed();
        share.optic = kernel.co_runs[optics_choice].cpu_share;
        shares.add(kernel.name, share);

        Choices clock_mhz;
        clock_mhz.measured = in_megahertz(kernel.co_runs[optimum].cpu_clock);
        clock_mhz.twin = chosen_clock_mhz(scenario.platform, best, big);
        clock_mhz.baseline = constant_clock_mhz;
        clock_mhz.optic = in_megahertz(kernel.co_runs[optics_choice].cpu_clock);
        clocks.add(kernel.name, clock_mhz);
    }
    return {shares.figure(), clocks.figure()};
}

}  // namespace

CheckGroup optimum_checks(std::shared_ptr<HeldOutTwins> twins) {
    using Unit = Check::Unit;
    const std::string protocol =
        " that optimize chooses over the A15 and the GPU, against the 8 measured optima of "
        "OPTiC's Table V. Each kernel's twin is that of coexecution/time, fitted without its co-runs";
    return {{{"optimum/share", "Predicted. Mean error in the CPU share" + protocol, Unit::fraction, 0.014,
              "t_gpu / (t_cpu + t_gpu)"},
             with_missed_target({"optimum/clock", "Predicted. Mean error in the A15 clock" + protocol, Unit::megahertz,
                                 75, "a constant 1700 MHz"})},
            {},
            [twins = std::move(twins)](const Subject& subject) { return optimum_figures(twins->of(subject)); }};
}

}  // namespace soctwin::optic

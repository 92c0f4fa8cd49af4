#include <fmt/core.h>

#include "calibration/fit/workload_fit.hpp"
#include "calibration/studies/boards.hpp"
#include "calibration/studies/data_sets.hpp"
#include "calibration/studies/ufpel/checks.hpp"
#include "calibration/studies/ufpel/power_fit.hpp"
#include "common/quantile.hpp"

namespace soctwin::ufpel {
namespace {

/// One figure of the runs, as the twin and the baseline give it.
class Errors {
public:
    explicit Errors(std::string unit) : predictions_{std::move(unit), {}} {}

    template <typename Q>
    void add(const Run& run, Q Run::*figure, Q predicted, Q baseline) {
        twin_.push_back(predicted / (run.*figure) - 1);
        baseline_.push_back(baseline / (run.*figure) - 1);
        predictions_.points.push_back(
            {fmt::format("{} on {} at {:.0f} MHz", run.program, run.device, in_megahertz(run.clock)),
             (run.*figure).value(), predicted.value()});
    }

    Figure figure() const {
        return {mean_size(twin_), mean_size(baseline_), fmt::format("{:.0f} % at worst", 100 * largest_size(twin_)),
                predictions_};
    }

private:
    std::vector<double> twin_;
    std::vector<double> baseline_;
    Predictions predictions_;
};

/// The baseline: the median over the other programs, on the same device at the same clock.
Watts of_others(const Study& study, const std::vector<Run>& runs, const Run& run, Watts Run::*rail) {
    std::vector<double> others_w;
    for (const Run& other : runs) {
        if (other.device == run.device && other.clock == run.clock && !study.is_left_out(other.program, run.program))
            others_w.push_back((other.*rail).value());
    }
    return Watts{median(others_w)};
}

std::vector<Figure> left_out_figures(const Study& study, const std::vector<Run>& runs, const Platform& board,
                                     std::vector<RunTwin> twins) {
    std::map<std::string, Errors> rails{{"gpu", Errors{"W"}}, {"big", Errors{"W"}}, {"little", Errors{"W"}}};
    Errors dram{"W"};
    Errors both{"W"};
    for (const auto& [name, program] : study.programs) {
        if (!program.is_metered) continue;
        fit_power(study, board, twins, name);
        for (const RunTwin& twin : twins) {
            const Run& run = twin.run;
            if (run.program != name) continue;
            const Run predicted = twin.predict();
            rails.at(run.device).add(run, &Run::power, predicted.power, of_others(study, runs, run, &Run::power));
            dram.add(run, &Run::dram_power, predicted.dram_power, of_others(study, runs, run, &Run::dram_power));
            Run summed = run;
            summed.power += run.dram_power;
            both.add(summed, &Run::power, predicted.power + predicted.dram_power,
                     of_others(study, runs, run, &Run::power) + of_others(study, runs, run, &Run::dram_power));
        }
    }
    return {rails.at("gpu").figure(), rails.at("big").figure(), rails.at("little").figure(), dram.figure(),
            both.figure()};
}

/// The baseline: time is linear in the clock's period, and power is linear in the clock.
Run straight_line(const Run& low, const Run& high, Run run) {
    const double by_period = (1 / run.clock - 1 / low.clock) / (1 / high.clock - 1 / low.clock);
    const double by_clock = (run.clock - low.clock) / (high.clock - low.clock);
    run.time = low.time + by_period * (high.time - low.time);
    run.power = low.power + by_clock * (high.power - low.power);
    return run;
}

std::vector<Figure> sweep_figures(const Study& study, const Platform& board, std::vector<RunTwin> twins) {
    std::map<std::string, std::vector<RunTwin>> sweeps;
    for (const RunTwin& twin : twins) {
        if (twin.run.device == "gpu") sweeps[twin.run.program].push_back(twin);
    }
    Errors time{"s"};
    Errors power{"W"};
    for (auto& [name, sweep] : sweeps) {
        const FittedPlatform others = fit_power(study, board, twins, name);
        const WorkloadPart part{device_named(board, "gpu"), ""};
        std::vector<TimedRun> ends;
        for (RunTwin& twin : sweep) {
            twin.scenario.platform.devices = others.board.devices;
            set_up_as_in_lab(study, twin.scenario.platform);
            if (&twin == &sweep.front() || &twin == &sweep.back())
                ends.push_back({twin.scenario, {{part, twin.run.time}}, {{"gpu", twin.run.power}}});
        }
        const WorkloadFit fit = fit_workload(ends);
        for (std::size_t i = 1; i + 1 < sweep.size(); ++i) {
            apply_fit(fit, sweep[i].scenario);
            const Run& run = sweep[i].run;
            const Run predicted = sweep[i].predict();
            const Run line = straight_line(sweep.front().run, sweep.back().run, run);
            time.add(run, &Run::time, predicted.time, line.time);
            power.add(run, &Run::power, predicted.power, line.power);
        }
    }
    return {time.figure(), power.figure()};
}

/// The twins are by program, device and rising clock.
Figure one_clock_figure(std::vector<RunTwin> twins) {
    Errors time{"s"};
    const Run* known = nullptr;
    WorkloadFit fit;
    for (auto twin = twins.rbegin(); twin != twins.rend(); ++twin) {
        const Run& run = twin->run;
        if (known == nullptr || known->program != run.program || known->device != run.device) {
            known = &run;
            fit = fit_workload(
                {{twin->scenario, {{{device_named(twin->scenario.platform, run.device), ""}, run.time}}, {}}});
            continue;
        }
        apply_fit(fit, twin->scenario);
        time.add(run, &Run::time, twin->predict().time, known->time * (known->clock / run.clock));
    }
    return time.figure();
}

std::vector<Figure> rail_figures(const Subject& subject) {
    const Study study = load_study();
    const Platform board = subject.platform(boards::xu3_cooled);
    const std::vector<Run> runs = read_metered_runs(study, *subject.data);
    const std::vector<RunTwin> twins = timed_twins(study, runs, board);
    std::vector<Figure> figures = left_out_figures(study, runs, board, twins);
    for (Figure& figure : sweep_figures(study, board, twins)) figures.push_back(std::move(figure));
    figures.push_back(one_clock_figure(twins));
    return figures;
}

}  // namespace

CheckGroup rail_checks() {
    using Unit = Check::Unit;
    const std::string left_out =
        " while 2MM, CORR, COVAR or SYR2K runs. A program's factors come from its times; the power constants are "
        "fitted "
        "without it, and CORR and COVAR are left out together";
    const std::string others = "the median of the other programs on that device at that clock";
    const std::string sweep = " of those programs on the Mali at five clocks, with factors fitted at 177 and 600 MHz";
    return {{{"rails/mali", "Predicted. Mean error in the Mali's power" + left_out, Unit::fraction, 0.15, others},
             {"rails/a15", "Predicted. Mean error in the A15's power" + left_out, Unit::fraction, 0.15, others},
             {"rails/a7", "Predicted. Mean error in the A7's power" + left_out, Unit::fraction, 0.15, others},
             {"rails/dram", "Predicted. Mean error in the DRAM's power" + left_out, Unit::fraction, 0.35, others},
             {"rails/sum", "Predicted. Mean error in the power of the busy device and the DRAM together" + left_out,
              Unit::fraction, std::nullopt, others},
             {"mali/time", "Predicted. Mean error in the time" + sweep, Unit::fraction, 0.03,
              "a + b / f through the same two points"},
             {"mali/power", "Predicted. Mean error in the rail power" + sweep, Unit::fraction, 0.03,
              "a + b f through the same two points"},
             {"clocks/from-one-run",
              "Fitted in part. Mean error in the time of those programs on each device at its slower clocks, with "
              "factors from the fastest alone. The devices' constants have seen these programs",
              Unit::fraction, std::nullopt, "time in proportion to the clock's period"}},
            {load_data_set(data_sets::mali_sweep)},
            rail_figures};
}

}  // namespace soctwin::ufpel

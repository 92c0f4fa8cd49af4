#include "calibration/studies/optic/study.hpp"

#include "calibration/studies/study_file.hpp"

namespace soctwin::optic {
namespace {

using yaml::Fields;
using yaml::Value;

Seconds time_at(const Fields& fields, const std::string& key) {
    return fields.required(key).quantity<Seconds>(yaml::positive);
}

Hertz clock_at(const Fields& fields, const std::string& key) {
    return fields.required(key).quantity<Hertz>(yaml::positive);
}

CoRun read_co_run(const Value& value) {
    const Fields fields = value.fields({"cpu_clock", "cpu_share", "time"});
    return {clock_at(fields, "cpu_clock"), fields.required("cpu_share").fraction(), time_at(fields, "time")};
}

std::vector<CoRun> read_co_runs(const Value& value, double inferred_share) {
    const Fields fields = value.fields({"optimum", "optics_choice", "top_clock"});
    std::vector<CoRun> runs(co_runs_per_kernel);
    runs[optimum] = read_co_run(fields.required("optimum"));
    runs[optics_choice] = read_co_run(fields.required("optics_choice"));
    const Fields top = fields.required("top_clock").fields({"cpu_clock", "time"});
    runs[top_clock] = {clock_at(top, "cpu_clock"), inferred_share, time_at(top, "time")};
    return runs;
}

GovernedTimes read_governed(const Value& value) {
    std::vector<std::string> keys{governors.begin(), governors.end()};
    keys.emplace_back("optics_choice");
    const Fields fields = value.fields(keys);
    GovernedTimes times{time_at(fields, "optics_choice"), {}};
    for (const char* governor : governors) {
        const Fields under = fields.required(governor).fields({"alone", "together"});
        times.by_governor[governor] = {time_at(under, "alone"), time_at(under, "together")};
    }
    return times;
}

Kernel read_kernel(const Value& value) {
    const Fields fields = value.fields({"cpu_alone", "gpu_alone", "co_runs", "governed", "gpu_traffic"});
    Kernel kernel;
    kernel.name = value.key();
    kernel.cpu_alone = time_at(fields, "cpu_alone");
    kernel.gpu_alone = time_at(fields, "gpu_alone");
    fields.read("gpu_traffic", kernel.gpu_traffic, yaml::positive);
    if (const auto governed = fields.optional("governed")) kernel.governed = read_governed(*governed);
    // The governors are compared at the settings of the co-runs.
    if (kernel.governed || fields.optional("co_runs"))
        kernel.co_runs = read_co_runs(fields.required("co_runs"), kernel.share_by_speed());
    return kernel;
}

SyrkFacts read_syrk(const Value& value) {
    const Fields fields = value.fields({"equally_slow", "best_split_at_top_clock", "trip", "gpu_sensor"});
    const Fields equally_slow = fields.required("equally_slow").fields({"low_clock", "high_clock", "time"});
    SyrkFacts syrk;
    syrk.low_clock = clock_at(equally_slow, "low_clock");
    syrk.high_clock = clock_at(equally_slow, "high_clock");
    syrk.time_at_both_clocks = time_at(equally_slow, "time");
    syrk.best_split_at_top_clock = time_at(fields, "best_split_at_top_clock");
    syrk.trip = fields.required("trip").quantity<Celsius>(yaml::positive);
    syrk.gpu_sensor = fields.required("gpu_sensor").quantity<Celsius>(yaml::positive);
    return syrk;
}

Priors read_priors(const Value& value) {
    const Fields fields = value.fields({"cooling", "dram_queueing", "lower_priority_delay"});
    return {read_log_normal_prior(fields.required("cooling"), Dimension::thermal_resistance),
            read_log_normal_prior(fields.required("dram_queueing"), Dimension::number),
            read_log_normal_prior(fields.required("lower_priority_delay"), Dimension::number)};
}

}  // namespace

Study load_study() {
    const StudyFile file{"optic", {"kernels", "gain_over_top_clock", "syrk", "priors"}};
    Study study;
    for (const Value& kernel : file.at("kernels").entries()) study.kernels.push_back(read_kernel(kernel));
    study.gain_over_top_clock = file.at("gain_over_top_clock").fraction();
    study.syrk = read_syrk(file.at("syrk"));
    study.priors = read_priors(file.at("priors"));
    return study;
}

}  // namespace soctwin::optic

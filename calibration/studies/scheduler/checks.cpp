#include "calibration/studies/scheduler/checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "common/quantile.hpp"
#include "common/scenario_document.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/load.hpp"
#include "common/yaml/reader.hpp"
#include "sim/engine/simulate.hpp"

namespace soctwin::scheduler {
namespace {

using Times = std::vector<double>;

/// Threads of one kind. What each repeat runs and sleeps is from one such thread's runs alone.
struct Program {
    std::string name;
    std::size_t threads = 1;
    std::optional<int> cpu;
    double nice = 0;
    double repeat = 1;
    bool has_barrier = false;
    double start_s = 0;
    double period_s = 0;
    double running_s = 0;
    double sleep_s = 0;
    /// Like threads cannot be told apart, so these are the medians of the first end, of the second, and so on.
    Times end_s;
};

Times times_in(const yaml::Value& list) {
    Times times;
    for (const yaml::Value& item : list.items()) times.push_back(item.number(yaml::non_negative));
    std::sort(times.begin(), times.end());
    return times;
}

Program read_program(const yaml::Value& value) {
    const yaml::Fields fields{value};
    const auto number = [&](const char* key, double otherwise) {
        const auto given = fields.optional(key);
        return given ? given->number(yaml::non_negative) : otherwise;
    };
    Program program;
    program.name = value.key();
    program.threads = static_cast<std::size_t>(number("threads", 1));
    if (fields.optional("cpu")) program.cpu = static_cast<int>(number("cpu", 0));
    program.nice = number("nice", 0);
    program.repeat = number("repeat", 1);
    program.has_barrier = fields.optional("barrier").has_value();
    program.start_s = number("start_s", 0);
    program.period_s = number("period_s", 0);
    program.running_s = median(times_in(fields.required("alone_running_s"))) / program.repeat;
    if (fields.optional("sleep_s"))
        program.sleep_s = median(times_in(fields.required("alone_s"))) / program.repeat - program.running_s;
    for (std::size_t rank = 0; rank < program.threads; ++rank) {
        Times trials;
        for (const yaml::Value& ends : fields.required("end_s").items()) trials.push_back(times_in(ends).at(rank));
        program.end_s.push_back(median(trials));
    }
    return program;
}

/// On cores of 1 GHz, with the defaults of everything else.
Result simulate_mix(const std::vector<Program>& mix, std::size_t cores) {
    std::string text = fmt::format(
        "cpu_scheduler: cfs\n"
        "platform:\n  devices:\n    dram: {{extends: ddr4}}\n"
        "    cpu: {{extends: x86-core, cores: {}, operating_points: [[1 GHz, 1 V]]}}\n"
        "workload:\n  programs:\n",
        cores);
    for (const Program& program : mix) {
        text += fmt::format(
            "    {}: {{threads: {}, nice: {}, repeat: {}, start: {} s, phases: [{{cycles: {}, barrier: {}, sleep: {} "
            "s}}]",
            program.name, program.threads, program.nice, program.repeat, program.start_s, program.running_s * 1e9,
            program.has_barrier, program.sleep_s);
        if (program.cpu) text += fmt::format(", cpus: [cpu{}]", *program.cpu);
        if (program.period_s > 0) text += fmt::format(", rate: {} Hz", 1 / program.period_s);
        text += "}\n";
    }
    const yaml::Node document = resolve_scenario_document(yaml::parse(text, "a native mix"));
    return simulate(read_scenario(yaml::Value{document}));
}

/// The baseline, by program. The runnable threads share all cores by their weights, and none gets more than one.
Times ideal_sharing(const std::vector<Program>& mix, std::size_t cores) {
    constexpr double step_s = 2e-5;
    struct Progress {
        double wakes_s;
        double due_s;
        double left_s;
        double repeats = 0;
    };
    std::vector<Progress> all;
    for (const Program& program : mix) all.push_back({program.start_s, program.start_s, program.running_s});
    const auto weight_of = [&](std::size_t i) { return std::pow(1.25, -mix[i].nice); };
    Times ends(mix.size());
    for (double time_s = 0; std::count(ends.begin(), ends.end(), 0.0) > 0; time_s += step_s) {
        const auto is_runnable = [&](std::size_t i) { return ends[i] == 0 && all[i].wakes_s <= time_s; };
        double load = 0;
        for (std::size_t i = 0; i < mix.size(); ++i)
            load += is_runnable(i) ? static_cast<double>(mix[i].threads) * weight_of(i) : 0;
        for (std::size_t i = 0; i < mix.size(); ++i) {
            if (!is_runnable(i)) continue;
            Progress& own = all[i];
            own.left_s -= step_s * std::min(1.0, static_cast<double>(cores) * weight_of(i) / load);
            if (own.left_s > 0) continue;
            if (++own.repeats == mix[i].repeat) ends[i] = time_s + mix[i].sleep_s;
            own.wakes_s = own.due_s = std::max(own.due_s + mix[i].period_s, time_s + mix[i].sleep_s);
            own.left_s = mix[i].running_s;
        }
    }
    return ends;
}

std::vector<Figure> compute(const Subject& /*subject*/) {
    const yaml::Node file = yaml::load(bundle_root() / "results/scheduler-runs.json");
    const yaml::Fields fields{yaml::Value{file}};
    const auto cores = static_cast<std::size_t>(fields.required("cores").number(yaml::positive));
    Times errors;
    Times baseline_errors;
    std::vector<std::string> notes;
    for (const yaml::Value& entry : fields.required("mixes").entries()) {
        std::vector<Program> mix;
        for (const yaml::Value& program : entry.entries()) mix.push_back(read_program(program));
        const Result result = simulate_mix(mix, cores);
        const Times ideal = ideal_sharing(mix, cores);
        Times own_errors;
        for (std::size_t i = 0; i < mix.size(); ++i) {
            Times ends;
            for (const ThreadResult& thread : result.programs.at(mix[i].name).threads) ends.push_back(thread.end_s);
            std::sort(ends.begin(), ends.end());
            for (std::size_t rank = 0; rank < ends.size(); ++rank) {
                own_errors.push_back(ends[rank] / mix[i].end_s[rank] - 1);
                baseline_errors.push_back(ideal[i] / mix[i].end_s[rank] - 1);
            }
        }
        errors.insert(errors.end(), own_errors.begin(), own_errors.end());
        notes.push_back(entry.key() + " " + figure_text(mean_size(own_errors), Check::Unit::fraction));
    }
    return {{mean_size(errors), mean_size(baseline_errors), join(notes)},
            {largest_size(errors), largest_size(baseline_errors), fmt::format("of {} threads", errors.size())}};
}

}  // namespace

CheckGroup native_mix_checks() {
    const std::string baseline = "ideal sharing of all cores by weight";
    return {{{"scheduler/finishing-time",
              "Predicted. Mean error in each thread's end in the mixes of results/scheduler-runs.json, from runs of "
              "one thread alone",
              Check::Unit::fraction, 0.1, baseline},
             {"scheduler/worst-thread", "Predicted. The largest of those errors", Check::Unit::fraction, std::nullopt,
              baseline}},
            {},
            compute};
}

}  // namespace soctwin::scheduler

#include "calibration/fit/thread_fit.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "calibration/fit/least_squares.hpp"
#include "common/yaml/load.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin {
namespace {

using Method = ThreadMapping::Method;

/// A run's time repeats to about this share.
constexpr double timing_noise = 0.05;
/// Of the logarithm of a cost around its default.
constexpr double cost_spread = 2;

}  // namespace

ThreadRuns read_thread_runs(const std::filesystem::path& path) {
    const yaml::Node document = yaml::load(path);
    const yaml::Fields fields = yaml::Value{document}.fields({"cores", "repeats", "runs"});
    ThreadRuns runs{fields.required("cores").whole(1, most_cores), {}};
    for (const yaml::Value& row : fields.required("runs").items()) {
        const yaml::Fields own = row.fields({"program", "items", "method", "count", "chunk", "time_s", "least_time_s",
                                             "page_faults", "instructions", "user_instructions", "problem"});
        if (own.optional("problem")) continue;
        constexpr std::uint64_t most = 1'000'000'000'000;
        ThreadMapping mapping{static_cast<Method>(own.required("method").one_of(thread_method_names(), "method")),
                              own.required("count").whole(1, most)};
        if (const auto chunk = own.optional("chunk")) mapping.chunk = chunk->whole(1, most);
        runs.runs.push_back({own.required("program").text(), own.required("items").whole(1, most), mapping,
                             Seconds{own.required("time_s").number({1e-9, 1e7})}});
    }
    if (runs.runs.empty())
        fields.required("runs").fail("there is no timed run; make some with 'soctwin-bridge threads -o FILE'");
    return runs;
}

Seconds ThreadFit::predict(const TimedThreads& run) const {
    return thread_time(run.mapping, costs, {run.items, item_times.at(run.program), cores, clock}).total;
}

ThreadFit fit_thread_costs(const ThreadRuns& runs, Hertz clock) {
    ThreadFit start{{}, clock, runs.cores, {}, {}};
    for (const TimedThreads& run : runs.runs) {
        const auto busy = static_cast<double>(std::min<std::uint64_t>(run.mapping.alive(run.items), runs.cores));
        const Seconds each = run.time * busy / static_cast<double>(run.items);
        Seconds& least = start.item_times.emplace(run.program, each).first->second;
        least = std::min(least, each);
    }
    const std::array<const char*, 4> keys{"create_cycles", "fresh_stack_cycles", "wake", "claim_cycles"};
    const auto with = [&](const std::vector<double>& logs) {
        ThreadFit fit = start;
        fit.costs.create_cycles *= std::exp(logs[0]);
        fit.costs.fresh_stack_cycles *= std::exp(logs[1]);
        fit.costs.wake *= std::exp(logs[2]);
        fit.costs.claim_cycles *= std::exp(logs[3]);
        std::size_t next = keys.size();
        for (auto& item_time : fit.item_times) item_time.second *= std::exp(logs[next++]);
        return fit;
    };
    const Residuals residuals = [&](const std::vector<double>& logs, std::vector<double>& out) {
        const ThreadFit fit = with(logs);
        for (std::size_t i = 0; i < runs.runs.size(); ++i)
            out[i] = std::log(fit.predict(runs.runs[i]) / runs.runs[i].time) / timing_noise;
    };
    const Solution solution =
        least_squares(std::vector<Unknown>(keys.size() + start.item_times.size(), {0, -12, 12, 0, cost_spread}),
                      runs.runs.size(), residuals);
    ThreadFit fit = with(solution.values);
    for (std::size_t i = 0; i < keys.size(); ++i) fit.errors[keys[i]] = solution.errors[i];
    return fit;
}

ThreadScore cross_validate_threads(const ThreadRuns& runs) {
    std::set<std::uint64_t> counts;
    for (const TimedThreads& run : runs.runs) {
        if (run.mapping.method != Method::all_at_a_time) counts.insert(run.mapping.threads);
    }
    ThreadScore score;
    std::size_t position = 0;
    for (const std::uint64_t count : counts) {
        if (position++ % 2 == 0) score.fitted_counts.push_back(count);
    }
    ThreadRuns fitted{runs.cores, {}};
    std::vector<TimedThreads> others;
    for (const TimedThreads& run : runs.runs) {
        const bool is_fitted =
            run.mapping.method != Method::all_at_a_time &&
            std::binary_search(score.fitted_counts.begin(), score.fitted_counts.end(), run.mapping.threads);
        (is_fitted ? fitted.runs : others).push_back(run);
    }
    if (fitted.runs.empty()) return score;
    // Times do not depend on the clock that cycles are counted at.
    const ThreadFit fit = fit_thread_costs(fitted, megahertz(2000));
    for (const TimedThreads& run : others) {
        const Method method =
            run.mapping.method == Method::all_at_a_time ? Method::little_by_little : run.mapping.method;
        const TimedThreads* nearest = nullptr;
        for (const TimedThreads& known : fitted.runs) {
            const bool is_below = known.program == run.program && known.mapping.method == method &&
                                  known.mapping.threads <= run.mapping.threads;
            if (is_below && (nearest == nullptr || known.mapping.threads > nearest->mapping.threads)) nearest = &known;
        }
        if (nearest == nullptr) continue;
        score.held_out.push_back(run);
        score.errors.push_back(fit.predict(run) / run.time - 1);
        score.baseline_errors.push_back(
            nearest->time / run.time * static_cast<double>(run.items) / static_cast<double>(nearest->items) - 1);
    }
    return score;
}

}  // namespace soctwin

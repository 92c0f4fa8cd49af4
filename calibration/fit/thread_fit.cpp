#include "calibration/fit/thread_fit.hpp"

#include <algorithm>
#include <array>
#include <cmath>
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
/// A cost that is less sure than this, relative to its size, is left as it was.
constexpr double widest_error = 0.5;

constexpr std::array<const char*, 4> cost_keys{"create_cycles", "fresh_stack_cycles", "wake", "claim_cycles"};

/// A cost of 0 could not grow, so it is scaled from its default.
void scale(const std::string& key, double factor, ThreadCosts& costs) {
    const auto scale_field = [&](auto field) {
        using Cost = std::decay_t<decltype(costs.*field)>;
        costs.*field = (costs.*field > Cost{} ? costs.*field : ThreadCosts{}.*field) * factor;
    };
    if (key == "create_cycles") scale_field(&ThreadCosts::create_cycles);
    if (key == "fresh_stack_cycles") scale_field(&ThreadCosts::fresh_stack_cycles);
    if (key == "wake") scale_field(&ThreadCosts::wake);
    if (key == "claim_cycles") scale_field(&ThreadCosts::claim_cycles);
}

/// Fits the items' times and the costs that `free` names.
ThreadFit solve(const ThreadRuns& runs, const ThreadFit& start, const std::vector<std::string>& free) {
    const auto with = [&](const std::vector<double>& logs) {
        ThreadFit fit = start;
        std::size_t next = 0;
        for (const std::string& key : free) scale(key, std::exp(logs[next++]), fit.costs);
        for (auto& item_time : fit.item_times) item_time.second *= std::exp(logs[next++]);
        return fit;
    };
    const Residuals residuals = [&](const std::vector<double>& logs, std::vector<double>& out) {
        const ThreadFit fit = with(logs);
        for (std::size_t i = 0; i < runs.runs.size(); ++i)
            out[i] = std::log(fit.predict(runs.runs[i]) / runs.runs[i].time) / timing_noise;
    };
    const Solution solution =
        least_squares(std::vector<Unknown>(free.size() + start.item_times.size(), {0, -12, 12, 0, cost_spread}),
                      runs.runs.size(), residuals);
    ThreadFit fit = with(solution.values);
    for (std::size_t i = 0; i < free.size(); ++i) fit.errors[free[i]] = solution.errors[i];
    for (const TimedThreads& run : runs.runs) fit.after.add(fit.predict(run) / run.time - 1);
    return fit;
}

std::string why_open(const std::string& key, const ThreadRuns& runs, const ThreadCosts& costs) {
    const auto none = [&](const auto& holds) { return std::none_of(runs.runs.begin(), runs.runs.end(), holds); };
    const auto claims = [](const TimedThreads& run) { return run.mapping.method == Method::dynamic; };
    const auto needs_stacks = [&](const TimedThreads& run) {
        return static_cast<double>(run.mapping.alive(run.items)) > costs.cached_stacks;
    };
    if (key == "claim_cycles" && none(claims)) return "no run uses the method 'dynamic'";
    if (key == "fresh_stack_cycles" && none(needs_stacks)) return "no run has more threads alive than 'cached_stacks'";
    return "the runs pay this cost, but cannot tell it from the other costs and their own scatter";
}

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

ThreadFit fit_thread_costs(const ThreadRuns& runs, Hertz clock, const ThreadCosts& start) {
    ThreadFit unfitted{start, clock, runs.cores, {}, {}};
    for (const TimedThreads& run : runs.runs) {
        const auto busy = static_cast<double>(std::min<std::uint64_t>(run.mapping.alive(run.items), runs.cores));
        const Seconds each = run.time * busy / static_cast<double>(run.items);
        Seconds& least = unfitted.item_times.emplace(run.program, each).first->second;
        least = std::min(least, each);
    }
    std::vector<std::string> free{cost_keys.begin(), cost_keys.end()};
    std::map<std::string, std::string> left_open;
    ThreadFit fit = solve(runs, unfitted, free);
    // A cost that is not written must not have moved, or the others would lean on it.
    while (!free.empty()) {
        const auto is_surer = [&](const std::string& a, const std::string& b) {
            return fit.errors.at(a) < fit.errors.at(b);
        };
        const auto least_sure = std::max_element(free.begin(), free.end(), is_surer);
        if (fit.errors.at(*least_sure) < widest_error) break;
        left_open[*least_sure] = why_open(*least_sure, runs, start);
        free.erase(least_sure);
        fit = solve(runs, unfitted, free);
    }
    // No platform holds an item's time, so the start is given the best one for its costs too.
    const ThreadFit at_start = solve(runs, unfitted, {});
    if (fit.after.is_further_than(at_start.after)) {
        for (const std::string& key : free)
            left_open[key] = "the fitted costs were no closer to the runs than the platform's";
        fit = at_start;
    }
    fit.before = at_start.after;
    fit.left_open = left_open;
    return fit;
}

ThreadScore cross_validate_threads(const ThreadRuns& runs, Hertz clock, const ThreadCosts& start) {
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
    const ThreadFit fit = fit_thread_costs(fitted, clock, start);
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

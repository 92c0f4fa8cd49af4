#pragma once

#include <filesystem>
#include <map>

#include "calibration/fit/distance.hpp"
#include "sim/runtime/thread_time.hpp"

namespace soctwin {

struct TimedThreads {
    std::string program;
    std::uint64_t items = 0;
    ThreadMapping mapping;
    Seconds time;
};

/// What 'soctwin-bridge threads' measured.
struct ThreadRuns {
    std::size_t cores = 1;
    std::vector<TimedThreads> runs;
};

/// Leaves out the rows that did not run.
ThreadRuns read_thread_runs(const std::filesystem::path& path);

struct ThreadFit {
    ThreadCosts costs;
    /// That at which the costs' cycles are counted.
    Hertz clock;
    std::size_t cores = 1;
    /// By program.
    std::map<std::string, Seconds> item_times;
    /// The relative standard errors of the costs that were fitted, by their key in a platform's `runtime.threads`.
    std::map<std::string, double> errors;
    /// Why each of the others stays as it was.
    std::map<std::string, std::string> left_open = {};
    /// The runs' relative errors, with the costs that it started from and with these.
    Distance before = {};
    Distance after = {};

    Seconds predict(const TimedThreads& run) const;
};

/// Changes those of the costs in `start` that the runs determine, unless that takes them further from the runs.
ThreadFit fit_thread_costs(const ThreadRuns& runs, Hertz clock, const ThreadCosts& start = {});

struct ThreadScore {
    std::vector<std::uint64_t> fitted_counts;
    /// The other runs, with the relative errors of the fit and of the fitted count that is nearest below.
    std::vector<TimedThreads> held_out;
    std::vector<double> errors;
    std::vector<double> baseline_errors;
};

/// Fits on every second thread count, from the first, and predicts the runs at the others and all-at-a-time.
ThreadScore cross_validate_threads(const ThreadRuns& runs, Hertz clock = megahertz(2000),
                                   const ThreadCosts& start = {});

}  // namespace soctwin

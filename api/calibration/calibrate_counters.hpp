#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "api/json.hpp"
#include "api/listener.hpp"
#include "calibration/fit/counter_fit.hpp"

namespace soctwin::api {

struct CalibrateCountersRequest {
    /// One run to a row: workload, power, counters, voltage, clock and temperature.
    std::filesystem::path table;
    /// Runs to predict, which take no part in the fit.
    std::optional<std::filesystem::path> test_table;
    /// A bundled log format or a format file. Without one, a table's header decides.
    std::optional<std::string> format;
    /// The rail to model. By default it is the one with counters that draws most.
    std::optional<std::string> device;
    /// The mean relative error to meet, between 0 and 1. By default it is the least that any set reaches.
    std::optional<double> max_error;
    /// The model file to write. It is not written if no set of counters meets `max_error`.
    std::optional<std::filesystem::path> output;
};

struct CalibrateCountersResponse {
    RunTable table;
    CounterFit fit;
    bool meets_max_error = true;
    /// The errors on the fitted runs, on workloads that were left out in turn, and on the test table.
    CounterScore train;
    CounterScore folds;
    std::optional<CounterScore> test;

    std::vector<std::string> names_of(const CounterSet& set) const;
    std::vector<std::string> chosen_counters() const;
};

/// Fits a rail's power to the fewest performance counters that predict it.
CalibrateCountersResponse calibrate_counters(const CalibrateCountersRequest& request, Listener& listener);

Json to_json(const CalibrateCountersResponse& response);

}  // namespace soctwin::api

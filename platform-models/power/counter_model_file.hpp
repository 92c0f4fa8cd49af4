#pragma once

#include <filesystem>
#include <string>

#include "common/error.hpp"
#include "platform-models/power/counter_model.hpp"

namespace soctwin {

/// Where a model's numbers came from.
struct CounterModelOrigin {
    std::string data_name;
    std::string data_sha256;
    /// The standard error of each capacitance, slope and power, in the place of that number.
    CounterModel errors;
    /// False where the data spans too little to tell, and the number is an assumption.
    bool exponent_is_fitted = false;
    bool doubling_is_fitted = false;
};

/// Takes a path or a bundled name. `place` is where the user wrote it.
CounterModel load_counter_model(const std::filesystem::path& name_or_path, const Place& place = {});

/// A document that `load_counter_model` reads.
std::string counter_model_yaml(const CounterModel& model, const CounterModelOrigin& origin);

}  // namespace soctwin

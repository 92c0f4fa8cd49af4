#pragma once

#include <cstdlib>
#include <filesystem>
#include <optional>

#include "common/error.hpp"

namespace soctwin::stand_in {

inline std::optional<double> number_variable(const char* name) {
    const char* text = std::getenv(name);
    return text != nullptr ? std::optional{std::atof(text)} : std::nullopt;
}

inline unsigned seed() { return static_cast<unsigned>(number_variable("STAND_IN_SEED").value_or(1)); }

inline std::filesystem::path root() {
    const char* text = std::getenv("STAND_IN_ROOT");
    if (text == nullptr) throw InputError{"STAND_IN_ROOT must name the board's folder"};
    return std::filesystem::canonical(text);
}

}  // namespace soctwin::stand_in

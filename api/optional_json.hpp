#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <type_traits>

#include "api/json.hpp"

namespace soctwin::api {

/// A number, a text, or a quantity's value in its base unit. Null if it is absent.
template <typename Value>
Json or_null(const std::optional<Value>& value) {
    if (!value) return nullptr;
    if constexpr (std::is_arithmetic_v<Value> || std::is_same_v<Value, std::string>) {
        return *value;
    } else {
        return value->value();
    }
}

}  // namespace soctwin::api

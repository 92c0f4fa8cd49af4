#pragma once

#include <nlohmann/json.hpp>

#include "api/json.hpp"
#include "common/trace/capture_quality.hpp"

namespace soctwin::api {

/// The key `caveats` of a result: each one's name, with its sentence.
inline Json caveats_json(const Quality& quality) {
    Json json = Json::object();
    for (const auto& [caveat, text] : quality.caveats) json[std::string{name_of(caveat)}] = text;
    return json;
}

}  // namespace soctwin::api

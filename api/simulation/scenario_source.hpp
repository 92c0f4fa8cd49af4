#pragma once

#include <memory>
#include <string>

#include "api/listener.hpp"
#include "common/overrides.hpp"
#include "sim/scenario/scenario.hpp"

namespace soctwin::api {

/// A scenario, and the tree that it was read from, which knows where each value came from.
struct LoadedScenario {
    yaml::Node document;
    soctwin::Scenario scenario;
};

/// A scenario as a caller names it. Its files are read once, so pass the same source, or a copy of a loaded one, to
/// any number of operations.
class ScenarioSource {
public:
    /// `name_or_path` is a bundled name or a file. It may be empty if the overrides name a platform and a workload.
    explicit ScenarioSource(std::string name_or_path, Overrides overrides = {})
        : name_or_path_{std::move(name_or_path)}, overrides_{std::move(overrides)} {}

    const std::string& name_or_path() const { return name_or_path_; }
    const Overrides& overrides() const { return overrides_; }

    /// The first call reads the files, and warns of what the user should know before trusting a result.
    const LoadedScenario& load(Listener& listener) const;

    /// The same scenario, still to be loaded, with the split 'balanced' in place of its file's.
    ScenarioSource with_balanced_split() const;

private:
    std::string name_or_path_;
    Overrides overrides_;
    mutable std::shared_ptr<const LoadedScenario> loaded_;
};

}  // namespace soctwin::api

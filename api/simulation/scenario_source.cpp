#include "api/simulation/scenario_source.hpp"

#include <algorithm>

#include "api/simulation/correction_warnings.hpp"
#include "common/scenario_document.hpp"
#include "common/yaml/reader.hpp"
#include "sim/scenario/python_link.hpp"

namespace soctwin::api {

const LoadedScenario& ScenarioSource::load(Listener& listener) const {
    if (loaded_) return *loaded_;
    PythonLink::start_anew();
    LoadedScenario loaded{load_scenario_document(name_or_path_, overrides_), {}};
    loaded.scenario = read_scenario(yaml::Value{loaded.document});
    for (const std::string& warning : loaded.scenario.platform.warnings) listener.warn(warning);
    warn_about_corrections(loaded.scenario, listener);
    loaded_ = std::make_shared<const LoadedScenario>(std::move(loaded));
    return *loaded_;
}

ScenarioSource ScenarioSource::with_balanced_split() const {
    std::vector<Override> all = overrides_.list();
    // A printed command names the platform and the workload first, and then the split.
    const auto after_files =
        std::find_if_not(all.begin(), all.end(), [](const Override& change) { return names_a_file(change.key); });
    all.insert(after_files,
               written_as({"--split", "balanced"}, {text_override("split", "balanced", "--split balanced")}).front());
    return ScenarioSource{name_or_path_, Overrides{std::move(all)}};
}

}  // namespace soctwin::api

#include "sim/sweep/point_reader.hpp"

#include <algorithm>

#include "common/apply_override.hpp"
#include "common/yaml/emit.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin {

PointReader::PointReader(const SweepPlan& plan) : plan_{plan}, bare_{plan.base()} {
    for (const char* key : {"platform", "workload"}) bare_.find(key)->children.clear();
}

/// Puts the part into `next`. If it is the last point's, its overrides are dropped.
template <typename Content>
void PointReader::prepare(const std::string& key, Part<Content>& part, yaml::Node& next,
                          std::vector<Override>& overrides) {
    const auto is_own = [&](const Override& change) { return is_at_or_below(change.key, key); };
    std::string text;
    for (const Override& change : overrides) {
        if (is_own(change)) text += change.key + "=" + yaml::emit_line(change.value) + "\n";
    }
    if (text != part.overrides) part = {text, std::nullopt};
    if (!part.content) {
        *next.find(key) = *plan_.base().find(key);
        findings_.reset();
        return;
    }
    *next.find(key) = std::move(*document_.find(key));
    for (const Override& change : overrides) {
        if (is_own(change) && !names_a_file(change.key)) remove_outranking_keys(next, change.key, change.value);
    }
    overrides.erase(std::remove_if(overrides.begin(), overrides.end(), is_own), overrides.end());
}

Scenario PointReader::read(const std::vector<Level>& levels) {
    std::vector<Override> overrides = plan_.overrides_at(levels);
    try {
        yaml::Node next = bare_;
        prepare("platform", platform_, next, overrides);
        prepare("workload", workload_, next, overrides);
        document_ = plan_.with_overrides(std::move(next), overrides);
    } catch (...) {
        // Their trees are gone.
        platform_ = {};
        workload_ = {};
        throw;
    }
    const yaml::Fields fields{yaml::Value{document_}};
    if (!platform_.content) platform_.content = read_platform(yaml::Value{fields.required("platform").node()});
    if (!workload_.content) workload_.content = read_workload(yaml::Value{fields.required("workload").node()});
    return read_scenario(yaml::Value{document_}, *platform_.content, *workload_.content);
}

const NumberFindings& PointReader::findings() {
    if (!findings_) findings_ = inspect_numbers(document_);
    return *findings_;
}

}  // namespace soctwin

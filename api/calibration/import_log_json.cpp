#include <algorithm>
#include <nlohmann/json.hpp>

#include "api/calibration/import_log.hpp"
#include "calibration/compare/signals.hpp"

namespace soctwin::api {
namespace {

Json rejected_by_cause(const Rejected& rejected) {
    return {{"broken_rows", rejected.broken_rows}, {"time_steps", rejected.time_steps},
            {"unreadable", rejected.unreadable},   {"spikes", rejected.spikes},
            {"drop_outs", rejected.drop_outs},     {"counter_wraps", rejected.counter_wraps}};
}

}  // namespace

Json to_json(const ImportResponse& response) {
    const Log& log = response.log;
    Json channels = Json::array();
    for (const Channel& channel : log.trace.channels) {
        const auto [least, most] = std::minmax_element(channel.value.begin(), channel.value.end());
        channels.push_back({{"name", channel.name},
                            {"kind", name_of(channel.kind)},
                            {"unit", unit_of(channel.kind)},
                            {"mean", mean_of(channel.value)},
                            {"min", *least},
                            {"max", *most},
                            {"samples", channel.value.size()}});
    }
    Json json{{"format", log.notes.format},
              {"samples", log.samples},
              {"duration_s", log.trace.duration().value()},
              {"channels", channels},
              {"rejected", log.notes.rejected.total()},
              {"rejected_by_cause", rejected_by_cause(log.notes.rejected)}};
    if (response.offset) json["alignment"]["offset_s"] = response.offset->value();
    if (const auto& found = response.alignment) {
        json["alignment"]["correlation"] = found->correlation;
        json["alignment"]["signals"] = {found->reference_signal, found->other_signal};
    }
    return json;
}

}  // namespace soctwin::api

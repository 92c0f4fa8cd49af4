#include "common/trace/capture_quality.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/load.hpp"

namespace soctwin {
namespace {

/// Readings come in whole degrees, and rise a little once the cool-down's fan is handed back.
constexpr Kelvin start_tolerance{3};

constexpr const char* only_samples = "so its times and rates do not count; its sensor samples are real";

std::string not_cooled_text(const std::string& how_warm) {
    return fmt::format("the board had not cooled when this run began ({}), {}", printable(how_warm), only_samples);
}

/// Absent for a start that is no temperature, such as "idle".
std::optional<Celsius> requested_start(const std::string& scenario) {
    try {
        const yaml::Node document = yaml::parse(scenario, "scenario");
        const yaml::Node* start = document.find("start");
        return start != nullptr ? std::optional{parse<Celsius>(start->text)} : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

}  // namespace

std::string_view name_of(Caveat caveat) {
    constexpr std::array<std::string_view, 5> names{"simulated", "stand-in", "interrupted", "overheated", "not-cooled"};
    return names.at(static_cast<std::size_t>(caveat));
}

bool Quality::has_results() const {
    return !has(Caveat::interrupted) && !has(Caveat::overheated) && !has(Caveat::not_cooled);
}

std::optional<std::string> Quality::objection(Need need, bool is_rehearsal) const {
    std::vector<std::string> reasons;
    const bool refuses_stand_in = has(Caveat::stand_in) && !is_rehearsal;
    // A refusal names every fault, since --rehearsal would not make up for the others.
    if (need == Need::results || refuses_stand_in) {
        for (const Caveat caveat : {Caveat::interrupted, Caveat::overheated, Caveat::not_cooled}) {
            if (has(caveat)) reasons.push_back(caveats.at(caveat));
        }
        if (!reasons.empty()) reasons.back() += ". Record it again";
    }
    if (refuses_stand_in) {
        reasons.push_back(caveats.at(Caveat::stand_in) +
                          ". Record it on the board, or pass --rehearsal to try the commands out");
    }
    return reasons.empty() ? std::nullopt : std::optional{join(reasons, "; also, ")};
}

Quality quality_of(const TraceHeader& header) {
    const auto attribute = [&](const char* name) {
        const auto found = header.attributes.find(name);
        return found != header.attributes.end() ? std::optional{found->second} : std::nullopt;
    };
    Quality quality;
    if (header.origin == TraceOrigin::simulated) {
        quality.caveats[Caveat::simulated] = "this trace was simulated, so it is no measurement";
        return quality;
    }
    const auto sysroot = attribute("sysroot");
    if (const auto stand_in = sysroot ? "--sysroot " + *sysroot : attribute("stand_in")) {
        quality.caveats[Caveat::stand_in] =
            fmt::format("this was recorded on a stand-in board ({}), so it is no measurement", printable(*stand_in));
    }
    // Only the bridge states a status, and it does so last. Other loggers' files have none.
    const bool is_from_bridge = attribute("experiment") || attribute("source_format") == "capture";
    if (const auto status = attribute("status"); status == "overheated") {
        quality.caveats[Caveat::overheated] =
            fmt::format("this run did not finish because the board overheated, {}", only_samples);
    } else if (is_from_bridge && status != "complete") {
        quality.caveats[Caveat::interrupted] = fmt::format("this run was interrupted, {}", only_samples);
    } else if (const auto exit_status = attribute("exit_status"); exit_status && exit_status != "0") {
        quality.caveats[Caveat::interrupted] =
            fmt::format("the recorded program failed with status {}, {}", printable(*exit_status), only_samples);
    }
    if (const auto how_warm = attribute("not_cooled")) quality.caveats[Caveat::not_cooled] = not_cooled_text(*how_warm);
    return quality;
}

Quality quality_of(const Trace& trace) {
    Quality quality = quality_of(trace.header);
    if (quality.has(Caveat::simulated) || trace.header.scenario.empty()) return quality;
    const std::optional<Celsius> start = requested_start(trace.header.scenario);
    if (!start) return quality;
    Celsius hottest = *start;
    for (const Channel& channel : trace.channels) {
        if (channel.kind == ChannelKind::temperature && !channel.value.empty())
            hottest = std::max(hottest, Celsius{channel.value.front()});
    }
    if (hottest > *start + start_tolerance) {
        quality.caveats.emplace(Caveat::not_cooled, not_cooled_text(to_text(hottest) + ", not " + to_text(*start)));
    }
    return quality;
}

}  // namespace soctwin

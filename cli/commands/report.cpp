#include "cli/report/report.hpp"

#include <fmt/core.h>

#include "calibration/compare/attributes.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/comparison_part.hpp"
#include "cli/commands/sweep_table_part.hpp"
#include "cli/log_options.hpp"
#include "cli/report/thinned_trace.hpp"
#include "cli/report/trips_json.hpp"
#include "common/files/text_file.hpp"
#include "common/scenario_document.hpp"
#include "common/yaml/load.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin::cli {
namespace {

constexpr std::size_t most_files = 32;
constexpr std::size_t largest_json_bytes = std::size_t{32} << 20U;
constexpr int deepest_json = 32;

struct NamedTrace {
    std::string name;
    Trace trace;
};

/// A command's saved --json, known by a key that only it has.
Json saved_result(const std::string& path) {
    const auto refuse_depth = [&](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
        if (depth > deepest_json) throw InputError{Place{printable(path)}, "it is nested too deeply to be a result"};
        return true;
    };
    Json result = Json::parse(read_text_file(path, largest_json_bytes), refuse_depth, false);
    const std::vector<std::pair<const char*, const char*>> kinds{
        {"fronts", "sweep"},      {"checks", "validate"},  {"undetermined", "board"}, {"factors", "workload"},
        {"counters", "counters"}, {"drive", "comparison"}, {"best", "optimize"},      {"edp", "run"}};
    for (const auto& [key, kind] : kinds) {
        if (result.is_object() && result.contains(key)) return {{"kind", kind}, {"name", path}, {"result", result}};
    }
    throw InputError{Place{printable(path)},
                     "this is not what simulate, sweep, optimize, compare, calibrate or validate prints with --json"};
}

/// A capture from another machine may name a platform that is not here, and then has no trip lines.
Json recorded_trips(const Trace& trace) {
    try {
        const yaml::Node scenario = yaml::parse(trace.header.scenario, "scenario");
        const yaml::Node* platform = scenario.find("platform");
        if (platform == nullptr) return Json::array();
        const yaml::Node document = platform->children.empty() ? load_platform_document(platform->text) : *platform;
        return trips_json(read_platform(yaml::Value{document}));
    } catch (const InputError&) {
        return Json::array();
    }
}

/// The figures of `simulate --json` that any trace shows, from all its samples.
Json headline_of(const Trace& trace) {
    Json result{{"time_s", trace.duration().value()}, {"sensors", Json::object()}, {"rails", Json::object()}};
    for (const Channel& channel : trace.channels) {
        if (channel.kind == ChannelKind::temperature && channel.name != "ambient") {
            result["sensors"][channel.name]["peak_c"] = *std::max_element(channel.value.begin(), channel.value.end());
        }
        if (channel.kind != ChannelKind::power) continue;
        double energy_j = 0;
        for (std::size_t i = 1; i < channel.value.size(); ++i) {
            energy_j += channel.value[i] * (channel.time_s[i] - channel.time_s[i - 1]);
        }
        result["rails"][channel.name]["energy_j"] = energy_j;
        if (channel.name != "board") result["energy_j"] = result.value("energy_j", 0.0) + energy_j;
    }
    if (const std::string limit = text_attribute(trace, "limit"); !limit.empty()) result["limit"]["text"] = limit;
    return result;
}

Json run_part(const NamedTrace& run, double share) {
    Json set_mhz = Json::object();
    for (const Channel& channel : run.trace.channels) {
        if (channel.kind != ChannelKind::frequency) continue;
        if (const auto set = number_attribute(run.trace, "frequency_mhz." + channel.name, run.name))
            set_mhz[channel.name] = *set;
    }
    return {{"kind", "run"},
            {"name", run.name},
            {"origin", run.trace.header.origin == TraceOrigin::simulated ? "simulated" : "measured"},
            {"result", headline_of(run.trace)},
            {"trips", recorded_trips(run.trace)},
            {"set_mhz", set_mhz},
            {"trace", ThinnedTrace{run.trace}.json(share)}};
}

/// Absent unless these are one measured and one simulated trace with a channel in common.
std::optional<Json> comparison_part(const std::vector<NamedTrace>& runs) {
    if (runs.size() != 2 || runs[0].trace.header.origin == runs[1].trace.header.origin) return std::nullopt;
    const std::size_t real = runs[0].trace.header.origin == TraceOrigin::measured ? 0 : 1;
    const Trace& twin = runs[1 - real].trace;
    const Scores scores = score(runs[real].trace, twin);
    if (scores.residuals.empty()) return std::nullopt;
    return Json{{"kind", "comparison"},
                {"name", runs[real].name + " and " + runs[1 - real].name},
                {"result", scores_json(scores)},
                {"trips", recorded_trips(twin)},
                {"traces", comparison_traces(runs[real].trace, twin, scores)}};
}

int run(const Arguments& arguments) {
    const std::string destination = *output_path(arguments, FileKind::page);
    const std::vector<std::string> paths = arguments.values("FILE");
    if (paths.size() > most_files)
        throw InputError{fmt::format("{} files; a page takes up to {}", paths.size(), most_files)};
    Json parts = Json::array();
    std::vector<NamedTrace> runs;
    for (const std::string& path : paths) {
        if (ends_with(lower_case(path), ".json")) {
            parts.push_back(saved_result(path));
        } else if (const auto sweep = std::filesystem::is_regular_file(path) ? sweep_from_table(path) : std::nullopt) {
            parts.push_back({{"kind", "sweep"}, {"name", path}, {"result", *sweep}});
        } else {
            Log log = open_log(path, log_options(arguments));
            show_warnings(log.notes);
            runs.push_back({path, std::move(log.trace)});
        }
    }
    if (const auto comparison = comparison_part(runs)) {
        parts.push_back(*comparison);
    } else {
        for (const NamedTrace& each : runs) parts.push_back(run_part(each, 1 / static_cast<double>(runs.size())));
    }
    write_file(destination, report_page(parts));
    if (arguments.has("--json")) {
        Json kinds = Json::array();
        for (const Json& part : parts) kinds.push_back(part["kind"]);
        print_json({{"page", destination}, {"parts", kinds}});
    } else {
        print(fmt::format("Wrote {}\n", printable(destination)));
    }
    return 0;
}

}  // namespace

Command report_command() {
    return {"report",
            "Draw traces, sweeps and saved results on one page that works offline",
            "soctwin report run.h5 -o run.html\nsoctwin report board-capture twin.h5 -o side-by-side.html",
            {{"FILE", Option::Kind::values, "", "Traces, captures, text logs, a sweep's output, or saved --json", true},
             {"-o,--output", Option::Kind::value, "FILE.html", "The page to write", true},
             format_option(),
             json_option()},
            run};
}

}  // namespace soctwin::cli

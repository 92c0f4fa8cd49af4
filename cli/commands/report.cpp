#include "cli/report/report.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/command_text.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/overlay_part.hpp"
#include "cli/commands/run_part.hpp"
#include "cli/commands/sweep_table_part.hpp"
#include "cli/log_options.hpp"
#include "common/files/text_file.hpp"

namespace soctwin::cli {
namespace {

constexpr std::size_t most_files = 32;
constexpr std::size_t largest_json_bytes = std::size_t{32} << 20U;
constexpr int deepest_json = 32;

/// A command's saved --json, known by a key that only it has.
Json saved_result(const std::string& path) {
    const auto refuse_depth = [&](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
        if (depth > deepest_json) throw InputError{Place{printable(path)}, "it is nested too deeply to be a result"};
        return true;
    };
    Json result = Json::parse(read_text_file(path, largest_json_bytes), refuse_depth, false);
    const std::vector<std::pair<const char*, const char*>> kinds{
        {"on", "governors"},       {"fronts", "sweep"},     {"checks", "validate"},
        {"undetermined", "board"}, {"factors", "workload"}, {"counters", "counters"},
        {"drive", "comparison"},   {"best", "optimize"},    {"edp", "run"}};
    for (const auto& [key, kind] : kinds) {
        if (result.is_object() && result.contains(key)) return {{"kind", kind}, {"name", path}, {"result", result}};
    }
    throw InputError{Place{printable(path)},
                     "this is not what simulate, sweep, optimize, governors, compare, calibrate or validate prints "
                     "with --json"};
}

Json separate_parts(const std::vector<std::string>& paths, const LogOptions& options) {
    Json parts = Json::array();
    std::vector<NamedRun> runs;
    for (const std::string& path : paths) {
        if (ends_with(lower_case(path), ".json")) {
            parts.push_back(saved_result(path));
        } else if (const auto sweep = std::filesystem::is_regular_file(path) ? sweep_from_table(path) : std::nullopt) {
            parts.push_back({{"kind", "sweep"}, {"name", path}, {"result", *sweep}});
        } else {
            runs.push_back(open_run(path, options));
        }
    }
    if (const auto comparison = runs.size() == 2 ? side_by_side_part(runs[0], runs[1]) : std::nullopt) {
        parts.push_back(*comparison);
    } else {
        for (const NamedRun& each : runs) parts.push_back(run_part(each, 1 / static_cast<double>(runs.size())));
    }
    return parts;
}

int run_report(const Arguments& arguments) {
    const std::string destination = *output_path(arguments, FileKind::page);
    const std::vector<std::string> paths = arguments.values("FILE");
    if (paths.size() > most_files)
        throw InputError{fmt::format("{} files; a page takes up to {}", paths.size(), most_files)};
    const LogOptions options = log_options(arguments);
    const Json parts = arguments.has("--overlay")
                           ? Json::array({overlay_part(paths, arguments.values("--label"), options)})
                           : separate_parts(paths, options);
    write_file(destination, report_page(parts));
    Json kinds = Json::array();
    for (const Json& part : parts) kinds.push_back(part["kind"]);
    print_result(arguments.has("--json"), {{"page", destination}, {"parts", kinds}},
                 fmt::format("Wrote {}\n", printable(destination)));
    return 0;
}

}  // namespace

Command report_command() {
    return {"report",
            "Draw traces, sweeps and saved results on one page that works offline",
            "soctwin report run.h5 -o run.html\n"
            "soctwin report board-capture twin.h5 -o side-by-side.html\n"
            "soctwin report a.h5 b.h5 --overlay --label fan --label 'no fan' -o both.html",
            {{"FILE", Option::Kind::values, "", "Traces, captures, text logs, a sweep's output, or saved --json", true},
             {"-o,--output", Option::Kind::value, "FILE.html", "The page to write", true},
             {"--overlay", Option::Kind::flag, "", "Draw the runs on shared charts, with a line for each"},
             needing("--overlay", {"--label", Option::Kind::values, "NAME",
                                   "A run's name in place of its file's; one for each file, in their order"}),
             format_option(),
             json_option()},
            run_report};
}

}  // namespace soctwin::cli

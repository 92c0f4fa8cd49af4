#include "cli/commands/overlay_part.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/commands/run_part.hpp"
#include "cli/commands/sweep_table_part.hpp"
#include "common/error.hpp"
#include "common/text/strings.hpp"

namespace soctwin::cli {
namespace {

/// Shortest first: "run", "run.h5", "hot/run.h5", and so on to the root.
std::vector<std::string> possible_labels(const std::string& path) {
    std::error_code unknown;
    std::filesystem::path whole = std::filesystem::absolute(path, unknown).lexically_normal();
    if (!whole.has_filename()) whole = whole.parent_path();
    // A dot in a folder's name, as in "big-1.4GHz", starts no extension.
    const bool is_folder = std::filesystem::is_directory(whole, unknown);
    std::vector<std::string> labels{(is_folder ? whole.filename() : whole.stem()).string(), whole.filename().string()};
    for (auto folder = whole.parent_path(); folder.has_filename(); folder = folder.parent_path())
        labels.push_back(folder.filename().string() + "/" + labels.back());
    return labels;
}

/// For each file, the shortest name that no other file could have. A file that is given again gets a number.
std::vector<std::string> labels_from_files(const std::vector<std::string>& paths) {
    std::vector<std::vector<std::string>> possible(paths.size());
    std::transform(paths.begin(), paths.end(), possible.begin(), possible_labels);
    std::vector<std::string> labels;
    for (const std::vector<std::string>& own : possible) {
        const auto is_shared = [&](const std::string& label) {
            return std::any_of(possible.begin(), possible.end(), [&](const std::vector<std::string>& other) {
                return other != own && std::count(other.begin(), other.end(), label) > 0;
            });
        };
        const std::string& shortest = *std::find_if_not(own.begin(), own.end() - 1, is_shared);
        std::string label = shortest;
        for (int copy = 2; std::count(labels.begin(), labels.end(), label) > 0; ++copy)
            label = fmt::format("{} ({})", shortest, copy);
        labels.push_back(label);
    }
    return labels;
}

void check_labels(const std::vector<std::string>& labels, std::size_t files) {
    if (labels.size() != files) {
        throw InputError{Place{"--label"},
                         fmt::format("{} given for {} file{}; give one for each file, in their order, or none",
                                     labels.size(), files, files == 1 ? "" : "s")};
    }
    for (const std::string& label : labels) {
        const Place place{"--label " + quote(label)};
        if (trim(label).empty()) throw InputError{place, "it is empty; give the run a name"};
        if (std::count(labels.begin(), labels.end(), label) > 1)
            throw InputError{place, "two runs have this name; give each its own"};
    }
}

void refuse_if_no_run(const std::string& path) {
    const Place place{printable(path)};
    if (ends_with(lower_case(path), ".json")) {
        throw InputError{place,
                         "--overlay draws traces, captures and logs, and takes no JSON; write a trace with "
                         "'soctwin simulate -o FILE.h5', or drop --overlay"};
    }
    if (std::filesystem::is_regular_file(path) && !read_sweep_columns(path).empty()) {
        throw InputError{place,
                         "this is a sweep's table, and --overlay draws runs; write a point's trace with "
                         "'soctwin simulate -o FILE.h5', or drop --overlay"};
    }
}

}  // namespace

Json overlay_part(const std::vector<std::string>& paths, std::vector<std::string> labels, const LogOptions& options) {
    if (labels.empty()) labels = labels_from_files(paths);
    check_labels(labels, paths.size());
    for (const std::string& path : paths) refuse_if_no_run(path);
    Json runs = Json::array();
    for (std::size_t i = 0; i < paths.size(); ++i) {
        Json run = run_part(open_run(paths[i], options), 1 / static_cast<double>(paths.size()));
        run["label"] = labels[i];
        run["trace"]["lanes"].clear();
        runs.push_back(std::move(run));
    }
    return {{"kind", "overlay"}, {"result", Json::object()}, {"runs", std::move(runs)}};
}

}  // namespace soctwin::cli

#include "api/calibration/table_input.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "calibration/logs/checksum.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin::api {
namespace {

/// It is the same for the same runs in any order and any file.
std::string checksum_of(const std::vector<TableRow>& rows) {
    std::vector<std::string> texts;
    for (const TableRow& row : rows) {
        texts.push_back(fmt::format("{} {} {} {} {} {}", row.time.value(), row.energy.value_or(Joules{}).value(),
                                    row.frequency_mhz, row.split, row.cores, row.power_w));
    }
    std::sort(texts.begin(), texts.end());
    return sha256_of(join(texts));
}

}  // namespace

TableInput open_table(const std::filesystem::path& path, const std::optional<std::string>& only_workload,
                      Listener& listener) {
    TableOfRuns table = read_table_of_runs(path, only_workload);
    const std::string name = printable(path.string());
    if (!table.other_columns.empty())
        listener.inform(name + ": these columns are not used: " + printable(join(table.other_columns)));
    const std::string checksum = checksum_of(table.rows);
    return {{name, sha256_of_file(path), checksum, {checksum}}, std::move(table.rows)};
}

Scenario table_scenario(const Platform& platform, const yaml::Node& workload) {
    if (const yaml::Node* programs = workload.find("programs"))
        throw InputError{programs->key_place,
                         "a table of runs is of kernels alone; give a workload without 'programs'"};
    if (const yaml::Node* graph = workload.find("applications"))
        throw InputError{
            graph->place,
            "a table's rows are runs of one program, not of a task graph; name one of its tasks' workloads"};
    return default_scenario(platform, read_workload(yaml::Value{workload}));
}

}  // namespace soctwin::api

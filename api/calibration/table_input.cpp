#include "api/calibration/table_input.hpp"

#include "common/text/strings.hpp"

namespace soctwin::api {

std::vector<TableRow> open_table(const std::filesystem::path& path, const std::optional<std::string>& only_workload,
                                 Listener& listener) {
    TableOfRuns table = read_table_of_runs(path, only_workload);
    const std::string name = printable(path.string());
    if (!table.other_columns.empty())
        listener.inform(name + ": these columns are not used: " + printable(join(table.other_columns)));
    return std::move(table.rows);
}

}  // namespace soctwin::api

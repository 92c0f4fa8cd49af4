#pragma once

#include "common/store/table_file.hpp"

namespace soctwin {

struct ReadColumn {
    std::string name;
    std::string unit;
    std::vector<TableCell> cells;
};

/// The columns of a file that TableFile wrote, all of one length: a sweep's axes first, then `status`. Empty if the
/// file is no table, or lacks one of the `required` columns. The first of those follows the axes, and the
/// others hold numbers. Throws an InputError if a CSV file has them in another order.
std::vector<ReadColumn> read_table_file(const std::filesystem::path& path, const std::vector<std::string>& required);

}  // namespace soctwin

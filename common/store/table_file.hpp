#pragma once

#include <cmath>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace soctwin {

struct TableColumn {
    std::string name;
    bool is_text = false;
    /// Of `TableCell::number`.
    std::string unit = {};
};

/// A number that is missing is NaN. Where a cell has both, CSV takes the text and HDF5 what its column holds.
struct TableCell {
    double number = NAN;
    std::string text = {};
};

/// Takes a table row by row, so that it need not fit in memory. The file appears at `commit`.
class TableFile {
public:
    virtual ~TableFile() = default;

    virtual void add_row(const std::vector<TableCell>& cells) = 0;
    virtual void commit() = 0;
};

/// Throws an InputError unless `path` names a CSV or HDF5 file.
void check_table_path(const std::filesystem::path& path);

/// By extension. Only HDF5 has room for the attributes.
std::unique_ptr<TableFile> create_table_file(const std::filesystem::path& path, const std::vector<TableColumn>& columns,
                                             const std::map<std::string, std::string>& attributes);

}  // namespace soctwin

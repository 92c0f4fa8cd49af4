#pragma once

#include "common/store/table_reader.hpp"

namespace soctwin {

/// `read_table_file` for a file that is HDF5.
std::vector<ReadColumn> read_hdf5_table(const std::filesystem::path& path, const std::vector<std::string>& required);

}  // namespace soctwin

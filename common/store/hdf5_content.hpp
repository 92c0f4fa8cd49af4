#pragma once

#include <filesystem>

namespace soctwin {

enum class Hdf5Content { simulated_trace, measured_trace, sweep_table, other };

/// Throws an InputError if `path` is an HDF5 file that holds something else than `output`, or is too damaged to tell.
/// A measured trace may replace a simulated one, which can be made again.
void check_hdf5_content(const std::filesystem::path& path, Hdf5Content output);

}  // namespace soctwin

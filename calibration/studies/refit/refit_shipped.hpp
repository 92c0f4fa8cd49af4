#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace soctwin {

/// Fits afresh every bundled parameter that is marked as fitted, and rewrites it in its file. `starting` is told each
/// step. If a step fails, or the result is further from the data than before, it puts the files back and throws.
void refit_shipped(const std::filesystem::path& data, const std::function<void(const std::string&)>& starting);

}  // namespace soctwin

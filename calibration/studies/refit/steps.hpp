#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace soctwin {

/// Runs the fits in order, and writes each one's values into the bundled files. `starting` is told each step.
/// A failure leaves the files half rewritten, so call `refit_shipped` instead.
void run_refit_steps(const std::filesystem::path& data, const std::function<void(const std::string&)>& starting);

}  // namespace soctwin

#pragma once

#include <filesystem>
#include <string_view>

namespace soctwin {

/// Where a helper of this program is: beside it in a build, and in lib/soctwin once installed. It may not exist.
inline std::filesystem::path companion_path(std::string_view name) {
    std::error_code ignored;
    const std::filesystem::path bin = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
    return std::filesystem::exists(bin / name, ignored) ? bin / name : bin.parent_path() / "lib/soctwin" / name;
}

/// The address of a function in one of our libraries, which stays loaded. Throws a RunError that advises installing
/// `packages` if there is none.
void* load_companion(const char* library, const char* function, std::string_view packages);

}  // namespace soctwin

#include "common/files/companion.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include "common/error.hpp"
#include "common/files/bundle.hpp"

namespace soctwin {
namespace {

namespace fs = std::filesystem;

/// An installed program never looks in the folder in which it was built.
fs::path path_of_companion(const char* library) {
    std::error_code absent;
    if (fs::path beside = companion_path(library); fs::exists(beside, absent)) return beside;
    // Python, the tests and users' own programs lie elsewhere, but know where the bundle is.
    const fs::path installed = bundle_root() / "../../lib/soctwin";
    return (fs::is_directory(installed, absent) ? installed : fs::path{SOCTWIN_PROGRAM_DIR}) / library;
}

}  // namespace

void* load_companion(const char* library, const char* function, std::string_view packages) {
    const fs::path path = path_of_companion(library);
    if (std::error_code absent; !fs::exists(path, absent))
        throw RunError{fmt::format("this build has no {}; install {}, and run cmake again", library, packages)};
    void* loaded = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
    void* address = loaded != nullptr ? dlsym(loaded, function) : nullptr;
    if (address == nullptr) throw RunError{fmt::format("{}; install {}, and build again", dlerror(), packages)};
    return address;
}

}  // namespace soctwin

#include "common/files/companion.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include "common/error.hpp"
#include "common/files/bundle.hpp"

namespace soctwin {

void* load_companion(const char* library, const char* function, std::string_view packages) {
    namespace fs = std::filesystem;
    // Python, the tests and users' own programs lie elsewhere, but know where the bundle is.
    std::vector<fs::path> places{companion_path(library), bundle_root() / "../../lib/soctwin" / library};
    if (std::error_code absent; fs::equivalent(bundle_root(), SOCTWIN_SOURCE_DIR, absent))
        places.push_back(fs::path{SOCTWIN_PROGRAM_DIR} / library);
    for (const fs::path& path : places) {
        if (!fs::exists(path)) continue;
        void* loaded = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
        if (loaded == nullptr) throw RunError{fmt::format("{}; install {}", dlerror(), packages)};
        return dlsym(loaded, function);
    }
    throw RunError{fmt::format("this build has no {}; install {}, and run cmake again", library, packages)};
}

}  // namespace soctwin

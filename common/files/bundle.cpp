#include "common/files/bundle.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "common/files/used_files.hpp"
#include "common/text/strings.hpp"

namespace soctwin {

namespace fs = std::filesystem;

namespace {

fs::path& default_bundle() {
    static fs::path folder;
    return folder;
}

}  // namespace

void set_default_bundle(const fs::path& folder) { default_bundle() = folder; }

fs::path bundle_root() {
    if (const char* home = std::getenv("SOCTWIN_HOME"); home != nullptr && *home != '\0') return home;
    if (!default_bundle().empty()) return default_bundle();
    std::error_code ignored;
    fs::path installed = fs::read_symlink("/proc/self/exe", ignored).parent_path().parent_path() / "share/soctwin";
    if (fs::is_directory(installed / "configs", ignored)) return installed;
    return SOCTWIN_SOURCE_DIR;
}

std::vector<std::string> bundled_names(const BundleFolder& bundle) {
    const fs::path folder = bundle_root() / bundle.folder;
    std::vector<std::string> names;
    std::error_code absent;
    for (fs::recursive_directory_iterator entry{folder, absent}, end; entry != end; ++entry) {
        if (entry.depth() == (bundle.nested ? 1 : 0) && entry->path().extension() == ".yaml") {
            names.push_back(entry->path().lexically_relative(folder).replace_extension().generic_string());
        }
    }
    std::sort(names.begin(), names.end());
    return names;
}

fs::path path_from(const Place& place, std::string_view written) {
    const fs::path folder = place.is_in_file() ? fs::path{place.name}.parent_path() : fs::path{};
    fs::path path = folder / written;
    std::error_code ignored;
    if (!fs::exists(path, ignored)) {
        // A file saved on Windows may separate folders with backslashes.
        const fs::path with_slashes = folder / replace_all(std::string{written}, "\\", "/");
        if (fs::exists(with_slashes, ignored)) path = with_slashes;
    }
    // A file that is named is an input even where another process or a library opens it, or nothing does in this run.
    note_input(path);
    return path;
}

fs::path locate(const BundleFolder& bundle, std::string_view name_or_path, const Place& place) {
    std::error_code ignored;
    fs::path path = path_from(place, name_or_path);
    if (fs::exists(path, ignored) && !fs::is_directory(path, ignored)) return path;
    fs::path bundled = bundle_root() / bundle.folder / (std::string{name_or_path} + ".yaml");
    if (fs::path{name_or_path}.is_relative() && fs::is_regular_file(bundled, ignored)) return bundled;
    const std::vector<std::string> platforms = bundled_names(platform_folder);
    if (bundle.noun == scenario_folder.noun && std::count(platforms.begin(), platforms.end(), name_or_path) > 0) {
        throw InputError{place,
                         fmt::format("{} is a platform, and not a scenario; give it as the platform, beside a workload",
                                     quote(name_or_path))};
    }
    throw InputError{place, fmt::format("{} is neither a file nor a bundled {}; {}", quote(name_or_path), bundle.noun,
                                        suggest(name_or_path, bundled_names(bundle)))};
}

}  // namespace soctwin

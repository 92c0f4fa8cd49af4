#include "common/trace/capture_folders.hpp"

#include <fmt/core.h>

#include "common/error.hpp"
#include "common/files/output_file.hpp"
#include "common/text/strings.hpp"
#include "common/trace/capture.hpp"

namespace soctwin {

namespace fs = std::filesystem;

void check_room_for_capture(const fs::path& folder) {
    const Place place{printable(folder.string())};
    for (const char* name : {capture_file::header, capture_file::samples, capture_file::spans, capture_file::results}) {
        if (std::error_code absent; fs::exists(fs::symlink_status(folder / name, absent))) {
            throw InputError{place, fmt::format("this folder already holds a capture's {}; choose a new one", name)};
        }
    }
    if (const std::vector<fs::path> inside = captures_in(folder); !inside.empty()) {
        throw InputError{place, fmt::format("this folder holds other captures, such as {}; name a new folder in it",
                                            quote(inside.front().filename().string()))};
    }
}

void check_vacant(const fs::path& folder) {
    const Place place{printable(folder.string())};
    std::error_code absent;
    if (!fs::exists(folder, absent)) return;
    if (!fs::is_directory(folder, absent)) throw InputError{place, "a capture is a folder of this name; move the file"};
    remove_abandoned_drafts(folder);
    if (const fs::directory_iterator first{folder, absent}; first != fs::directory_iterator{}) {
        throw InputError{place, fmt::format("this folder holds {}, and the output needs an empty or new folder",
                                            quote(first->path().filename().string()))};
    }
}

void check_campaign_folder(const fs::path& folder, const std::vector<std::string>& names, const std::string& board) {
    for (const std::string& name : names) {
        if (!is_capture(folder / name)) check_vacant(folder / name);
    }
    for (const fs::path& capture : captures_in(folder)) {
        const std::string other = read_capture_header(capture).attributes["board"];
        if (other.empty() || board.empty() || other == board) continue;
        throw InputError{Place{printable(capture.string())},
                         fmt::format("this capture is of the board {}, and the new ones are of {}; choose a new folder",
                                     quote(other), quote(board))};
    }
}

void set_aside(const fs::path& capture) {
    if (!is_capture(capture)) return;
    const fs::path incomplete = capture.parent_path() / ".incomplete";
    fs::create_directories(incomplete);
    int attempt = 1;
    const auto target = [&] { return incomplete / fmt::format("{}.{}", capture.filename().string(), attempt); };
    while (fs::exists(target())) ++attempt;
    fs::rename(capture, target());
}

}  // namespace soctwin

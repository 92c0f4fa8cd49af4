#include "sim/sweep/input_watch.hpp"

#include <sys/stat.h>

#include <fstream>
#include <iomanip>
#include <sstream>
#include <utility>

#include "common/text/strings.hpp"

namespace soctwin {
namespace {

/// ASCII's record separator, which a row never holds.
constexpr char note_mark = '\x1e';

/// A path may hold a line end.
std::string escaped(const std::string& path) { return replace_all(replace_all(path, "%", "%25"), "\n", "%0A"); }

std::string unescaped(const std::string& text) { return replace_all(replace_all(text, "%0A", "\n"), "%25", "%"); }

}  // namespace

FileVersion present_version(const std::string& path) {
    if (std::error_code absent; !std::filesystem::is_regular_file(path, absent)) return {path, 0};
    std::ifstream file{path, std::ios::binary};
    std::string block(std::size_t{1} << 16U, '\0');
    std::uint64_t digest = 1;
    while (file.read(block.data(), static_cast<std::streamsize>(block.size())).gcount() > 0) {
        // The standard hash is quick, and may differ between programs, whose rows are never joined anyway.
        const std::string_view read{block.data(), static_cast<std::size_t>(file.gcount())};
        digest = 31 * digest + std::hash<std::string_view>{}(read);
    }
    return {path, digest};
}

InputWatch::InputWatch() : listener_{[this](const std::filesystem::path& path) { watch(path.string()); }} {}

void InputWatch::watch(const std::string& path) {
    if (named_.insert(path).second) look_at(path);
}

void InputWatch::look_at(const std::string& path) {
    struct stat found {};
    Stamp stamp{};
    if (stat(path.c_str(), &found) == 0) {
        stamp = {static_cast<std::int64_t>(found.st_dev), static_cast<std::int64_t>(found.st_ino), found.st_size,
                 found.st_ctim.tv_sec, found.st_ctim.tv_nsec};
    }
    const auto [known, is_new] = stamps_.try_emplace(path, stamp);
    if (!is_new && std::exchange(known->second, stamp) == stamp) return;
    std::ostringstream note;
    note << note_mark << std::hex << present_version(path).digest << ' ' << std::quoted(escaped(path));
    notes_ += note.str();
}

std::string InputWatch::take_notes() {
    // A file may have changed between being named and being read.
    for (const std::string& path : std::exchange(named_, {})) look_at(path);
    return std::exchange(notes_, {});
}

std::string_view without_notes(std::string_view line) { return line.substr(0, line.find(note_mark)); }

std::vector<FileVersion> notes_in(std::string_view line) {
    line.remove_prefix(without_notes(line).size());
    if (line.empty()) return {};
    std::istringstream notes{std::string{line}};
    std::vector<FileVersion> versions;
    for (FileVersion each; notes.ignore() >> std::hex >> each.digest >> std::quoted(each.path);)
        versions.push_back({unescaped(each.path), each.digest});
    return versions;
}

}  // namespace soctwin

#include "common/files/archive.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "common/error.hpp"
#include "common/text/strings.hpp"

namespace soctwin {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view opening = "soctwin-archive 1";
constexpr std::size_t longest_name = 4096;

bool copy_bytes(std::istream& from, std::ostream& to, std::uintmax_t bytes) {
    std::array<char, 1U << 16U> block;
    while (bytes > 0 && from && to) {
        from.read(block.data(), static_cast<std::streamsize>(std::min<std::uintmax_t>(bytes, block.size())));
        to.write(block.data(), from.gcount());
        bytes -= static_cast<std::uintmax_t>(from.gcount());
    }
    return bytes == 0;
}

}  // namespace

ArchiveWriter::ArchiveWriter(std::ostream& stream) : stream_{stream} { stream_ << opening << '\n'; }

void ArchiveWriter::start_entry(const fs::path& name, std::uintmax_t bytes) {
    stream_ << name.string().size() << ' ' << bytes << '\n' << name.string();
}

void ArchiveWriter::add_text(const fs::path& name, const std::string& content) {
    start_entry(name, content.size());
    stream_ << content;
}

void ArchiveWriter::add_file(const fs::path& name, const fs::path& file) {
    std::ifstream content{file, std::ios::binary};
    const std::uintmax_t bytes = fs::file_size(file);
    start_entry(name, bytes);
    if (!copy_bytes(content, stream_, bytes)) throw RunError{fmt::format("cannot send {}", quote(file.string()))};
}

void ArchiveWriter::add_folder(const fs::path& name, const fs::path& folder) {
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator{folder, absent}) {
        if (entry.is_regular_file()) add_file(name / entry.path().lexically_relative(folder), entry.path());
    }
}

void ArchiveWriter::finish() {
    start_entry("", 0);
    if (!stream_.flush()) throw RunError{"cannot write the files to send"};
}

bool unpack_archive(std::istream& stream, const fs::path& folder) {
    for (std::string line; std::getline(stream, line) && !ends_with(line, opening);) {
    }
    std::size_t length = 0;
    for (std::uintmax_t bytes = 0; stream >> length >> bytes && stream.get() == '\n' && length <= longest_name;) {
        if (length == 0) return true;
        std::string text(length, '\0');
        if (!stream.read(text.data(), static_cast<std::streamsize>(length))) break;
        const fs::path name{text};
        if (name.is_absolute() || std::count(name.begin(), name.end(), "..") > 0 ||
            text.find('\0') != std::string::npos) {
            throw RunError{
                fmt::format("the other machine sent the file name {}, which leads out of its folder", quote(text))};
        }
        fs::create_directories((folder / name).parent_path());
        std::ofstream file{folder / name, std::ios::binary};
        const bool is_whole = copy_bytes(stream, file, bytes);
        if (!file.flush()) throw RunError{fmt::format("cannot write {}", quote((folder / name).string()))};
        if (!is_whole) break;
    }
    return false;
}

}  // namespace soctwin

#include "common/files/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>

#include "common/error.hpp"
#include "common/text/strings.hpp"

namespace soctwin {
namespace {

namespace fs = std::filesystem;

/// The line before the tar, which tells it from what a login shell prints.
constexpr std::string_view opening = "soctwin-archive ";
constexpr std::string_view version = "2";
constexpr int file_mode = 0644;

using Block = std::array<char, 1U << 16U>;

struct Source {
    std::istream& stream;
    Block block = {};
};

la_ssize_t read_block(archive* /*tar*/, void* data, const void** bytes) {
    Source& source = *static_cast<Source*>(data);
    source.stream.read(source.block.data(), static_cast<std::streamsize>(source.block.size()));
    *bytes = source.block.data();
    return source.stream.gcount();
}

bool skip_to_archive(std::istream& stream) {
    for (std::string line; std::getline(stream, line) && !stream.eof();) {
        const std::size_t at = line.rfind(opening);
        if (at == std::string::npos) continue;
        if (line.substr(at + opening.size()) == version) return true;
        throw RunError{"the other machine has another release of soctwin; give the board this host's soctwin-bridge"};
    }
    return false;
}

fs::path checked_name(archive_entry* entry) {
    const char* const text = archive_entry_pathname(entry);
    fs::path name{text != nullptr ? text : ""};
    // A link could lead a later file out of the folder.
    if (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry) != nullptr) {
        throw RunError{fmt::format("the other machine sent {}, which is not a plain file", quote(name.string()))};
    }
    if (name.empty() || name.is_absolute() || std::count(name.begin(), name.end(), "..") > 0) {
        throw RunError{fmt::format("the other machine sent the file name {}, which leads out of its folder",
                                   quote(name.string()))};
    }
    return name;
}

/// Returns false if the archive ends inside the file.
bool unpack_file(archive* tar, const fs::path& path) {
    fs::create_directories(path.parent_path());
    std::ofstream file{path, std::ios::binary};
    Block block;
    la_ssize_t count = 0;
    while (file && (count = archive_read_data(tar, block.data(), block.size())) > 0) file.write(block.data(), count);
    if (!file.flush()) throw RunError{fmt::format("cannot write {}", quote(path.string()))};
    return count == 0;
}

}  // namespace

ArchiveWriter::ArchiveWriter(std::ostream& stream) : stream_{&stream}, tar_{archive_write_new(), archive_write_free} {
    stream << opening << version << '\n';
    const auto write_block = [](archive* /*tar*/, void* self, const void* bytes, std::size_t size) -> la_ssize_t {
        // A failure stays in the stream's state, for `finish` to report.
        if (std::ostream* const out = static_cast<ArchiveWriter*>(self)->stream_) {
            out->write(static_cast<const char*>(bytes), static_cast<std::streamsize>(size));
        }
        return static_cast<la_ssize_t>(size);
    };
    // GNU's format takes names of any length, and keeps their bytes in any locale.
    if (!tar_ || archive_write_set_format_gnutar(tar_.get()) != ARCHIVE_OK ||
        archive_write_set_bytes_in_last_block(tar_.get(), 1) != ARCHIVE_OK ||
        archive_write_open(tar_.get(), this, nullptr, write_block, nullptr) != ARCHIVE_OK) {
        throw RunError{"cannot start the archive of the files to send"};
    }
}

// libarchive ends an archive when it frees it, which would make an unfinished one look whole.
ArchiveWriter::~ArchiveWriter() { stream_ = nullptr; }

void ArchiveWriter::add(const fs::path& name, std::istream& content, std::uintmax_t bytes) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry{archive_entry_new(), archive_entry_free};
    archive_entry_copy_pathname(entry.get(), name.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | file_mode);
    archive_entry_set_size(entry.get(), static_cast<la_int64_t>(bytes));
    bool is_sent = archive_write_header(tar_.get(), entry.get()) == ARCHIVE_OK;
    for (Block block; is_sent && bytes > 0;) {
        const auto count = static_cast<std::size_t>(std::min<std::uintmax_t>(bytes, block.size()));
        is_sent = content.read(block.data(), static_cast<std::streamsize>(count)) &&
                  archive_write_data(tar_.get(), block.data(), count) == static_cast<la_ssize_t>(count);
        bytes -= count;
    }
    if (!is_sent) throw RunError{fmt::format("cannot send {}", quote(name.string()))};
}

void ArchiveWriter::add_text(const fs::path& name, const std::string& content) {
    std::istringstream stream{content};
    add(name, stream, content.size());
}

void ArchiveWriter::add_file(const fs::path& name, const fs::path& file) {
    std::ifstream stream{file, std::ios::binary};
    add(name, stream, fs::file_size(file));
}

void ArchiveWriter::add_folder(const fs::path& name, const fs::path& folder) {
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator{folder, absent}) {
        if (entry.is_regular_file()) add_file(name / entry.path().lexically_relative(folder), entry.path());
    }
}

void ArchiveWriter::finish() {
    if (archive_write_close(tar_.get()) != ARCHIVE_OK || !stream_->flush()) {
        throw RunError{"cannot write the files to send"};
    }
}

bool unpack_archive(std::istream& stream, const fs::path& folder) {
    if (!skip_to_archive(stream)) return false;
    Source source{stream};
    const std::unique_ptr<archive, int (*)(archive*)> tar{archive_read_new(), archive_read_free};
    archive_read_support_format_tar(tar.get());
    if (archive_read_open(tar.get(), &source, nullptr, read_block, nullptr) != ARCHIVE_OK) return false;
    archive_entry* entry = nullptr;
    int status = ARCHIVE_OK;
    while ((status = archive_read_next_header(tar.get(), &entry)) == ARCHIVE_OK) {
        if (!unpack_file(tar.get(), folder / checked_name(entry))) return false;
    }
    // libarchive also reports the end of a stream that was cut between two files, but then reads no end mark.
    return status == ARCHIVE_EOF && archive_filter_bytes(tar.get(), 0) > archive_read_header_position(tar.get());
}

}  // namespace soctwin

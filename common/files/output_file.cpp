#include "common/files/output_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "common/error.hpp"
#include "common/text/strings.hpp"

namespace soctwin {
namespace {

namespace fs = std::filesystem;

/// A signal handler can reach only static storage.
std::array<std::atomic<const char*>, 16> open_drafts{};

void replace_slot(const char* from, const char* to) {
    for (auto& slot : open_drafts) {
        const char* expected = from;
        if (slot.compare_exchange_strong(expected, to)) return;
    }
}

}  // namespace

OutputFile::OutputFile(const fs::path& target) : target_{target} {
    const Place place{printable(target.string())};
    std::error_code absent;
    const fs::file_status status = fs::status(target, absent);
    if (!target.has_filename() || (fs::exists(status) && !fs::is_regular_file(status))) {
        throw InputError{place, "the output must be a plain file, not a folder or a device; give a file name"};
    }
    // Renaming onto a link would replace the link and leave its target stale.
    if (fs::exists(status)) target_ = fs::canonical(target);
    draft_ = target_.parent_path() / fmt::format(".{:.200}.{}.part", target_.filename().string(), getpid());
    const int descriptor = open(draft_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        throw InputError{place, fmt::format("cannot write here: {}; choose an existing folder that you can write to",
                                            std::strerror(errno))};
    }
    close(descriptor);
    replace_slot(nullptr, draft_.c_str());
}

OutputFile::~OutputFile() {
    replace_slot(draft_.c_str(), nullptr);
    unlink(draft_.c_str());
}

void OutputFile::write(std::string_view content) const {
    std::ofstream stream{draft_, std::ios::binary};
    stream.write(content.data(), static_cast<std::streamsize>(content.size()));
    stream.close();
    if (!stream) throw RunError{fmt::format("cannot write {}: {}", quote(target_.string()), std::strerror(errno))};
}

void OutputFile::commit() {
    // Without this a power cut after the rename could leave an empty file in place of the earlier one.
    if (const int descriptor = open(draft_.c_str(), O_RDONLY | O_CLOEXEC); descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
    std::error_code error;
    fs::rename(draft_, target_, error);
    if (error) throw RunError{fmt::format("cannot write {}: {}", quote(target_.string()), error.message())};
}

void write_file(const fs::path& target, std::string_view content) {
    OutputFile file{target};
    file.write(content);
    file.commit();
}

void discard_drafts() noexcept {
    for (const auto& slot : open_drafts) {
        if (const char* path = slot.load()) unlink(path);
    }
}

}  // namespace soctwin

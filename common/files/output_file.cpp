#include "common/files/output_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <linux/limits.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "common/error.hpp"
#include "common/files/used_files.hpp"
#include "common/text/strings.hpp"

namespace soctwin {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view draft_ending = ".soctwin.part";
constexpr const char* access_list = "system.posix_acl_access";
constexpr const char* protection_notice = "the file is write-protected; choose another name, or run chmod u+w on it";

/// A signal handler can reach only static storage.
std::array<std::atomic<const char*>, 16> open_drafts{};

void replace_slot(const char* from, const char* to) {
    for (auto& slot : open_drafts) {
        const char* expected = from;
        if (slot.compare_exchange_strong(expected, to)) return;
    }
}

/// A rename asks only for the folder's permission, and root may write anything, so the mode is looked at as well.
bool is_protected(const fs::path& file) {
    struct stat status {};
    if (stat(file.c_str(), &status) != 0) return false;
    return (status.st_mode & S_IWUSR) == 0 || (access(file.c_str(), W_OK) != 0 && errno != EROFS);
}

/// False if another run took the new draft for an abandoned one before it was locked.
bool take_lock(const Descriptor& draft) {
    // Where the file system has no locks, no other run can take one either.
    if (flock(draft.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return false;
    struct stat status {};
    return fstat(draft.get(), &status) != 0 || status.st_nlink > 0;
}

/// Does nothing if there is no earlier file. Failures are ignored, since some file systems have no owners or modes.
void copy_permissions(const fs::path& earlier, const Descriptor& draft) {
    struct stat status {};
    if (stat(earlier.c_str(), &status) != 0) return;
    // Only root can give a file away, but any member of a group can give it to that group.
    const bool keeps_group = fchown(draft.get(), status.st_uid, status.st_gid) == 0 ||
                             fchown(draft.get(), static_cast<uid_t>(-1), status.st_gid) == 0;
    std::string list(XATTR_SIZE_MAX, '\0');
    if (const ssize_t size = getxattr(earlier.c_str(), access_list, list.data(), list.size()); size > 0) {
        fsetxattr(draft.get(), access_list, list.data(), static_cast<std::size_t>(size), 0);
    } else {
        fremovexattr(draft.get(), access_list);
    }
    // What one group was allowed must not pass to another.
    const mode_t kept_bits = keeps_group ? S_IRWXU | S_IRWXG | S_IRWXO : S_IRWXU | S_IRWXO;
    fchmod(draft.get(), status.st_mode & kept_bits);
}

}  // namespace

// Renaming onto a link would replace the link and leave its target stale.
OutputFile::OutputFile(const fs::path& target) : target_{resolve_links(target)} {
    const Place place{printable(target.string())};
    std::error_code absent;
    const bool replaces = fs::exists(target, absent);
    if (!target.has_filename() || fs::is_symlink(target_, absent) || (replaces && !fs::is_regular_file(target))) {
        throw InputError{place, "the output must be a plain file, not a folder or a device; give a file name"};
    }
    if (is_protected(target_)) throw InputError{place, protection_notice};
    remove_abandoned_drafts(target_.parent_path());
    // The draft of a replacement is private until `commit` gives it the earlier file's permissions.
    const mode_t mode = replaces ? 0600 : 0666;
    for (auto number = getpid(); !lock_.is_open() || !take_lock(lock_); ++number) {
        draft_ = target_.parent_path() / fmt::format(".{:.50}.{}{}", target_.filename().string(), number, draft_ending);
        const int descriptor = open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (descriptor < 0 && errno != EEXIST) {
            throw InputError{place,
                             fmt::format("cannot write here: {}; choose an existing folder that you can write to",
                                         std::strerror(errno))};
        }
        lock_ = Descriptor{descriptor};
    }
    replace_slot(nullptr, draft_.c_str());
}

OutputFile::~OutputFile() {
    replace_slot(draft_.c_str(), nullptr);
    if (lock_.is_open()) unlink(draft_.c_str());
}

void OutputFile::write(std::string_view content) const {
    std::ofstream stream{draft_, std::ios::binary};
    stream.write(content.data(), static_cast<std::streamsize>(content.size()));
    stream.close();
    if (!stream) throw RunError{fmt::format("cannot write {}: {}", quote(target_.string()), std::strerror(errno))};
}

void OutputFile::commit() {
    const auto failure = [&](std::string_view reason) {
        return RunError{fmt::format("cannot write {}: {}", quote(target_.string()), reason)};
    };
    if (is_protected(target_)) throw failure(protection_notice);
    copy_permissions(target_, lock_);
    // Without this a power cut after the rename could leave an empty file in place of the earlier one. It is also
    // where a network file system reports a full disk.
    if (fsync(lock_.get()) != 0 && errno != EINVAL) throw failure(std::strerror(errno));
    if (rename(draft_.c_str(), target_.c_str()) != 0) throw failure(std::strerror(errno));
    replace_slot(draft_.c_str(), nullptr);
    // Readers of HDF5 files take a lock of their own.
    flock(lock_.get(), LOCK_UN);
    lock_ = Descriptor{};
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

void remove_abandoned_drafts(const fs::path& folder) {
    std::error_code error;
    for (fs::directory_iterator entry{folder, error}, end; entry != end; entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        if (!starts_with(name, ".") || !ends_with(name, draft_ending)) continue;
        const Descriptor draft{open(entry->path().c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC)};
        if (draft.is_open() && flock(draft.get(), LOCK_SH | LOCK_NB) == 0) unlink(entry->path().c_str());
    }
}

}  // namespace soctwin

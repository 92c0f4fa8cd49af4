#include "sim/sweep/paged_array.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>

#include "common/error.hpp"
#include "common/files/temporary_folder.hpp"

namespace soctwin {
namespace {

[[noreturn]] void fail_on_pages() {
    throw RunError{fmt::format("a sweep of this size needs a temporary file: {}; set TMPDIR to a folder with room",
                               std::strerror(errno))};
}

off_t start_of_page(std::size_t number) { return static_cast<off_t>(number * PageStore::page_bytes); }

}  // namespace

char* PageStore::page(std::size_t number, bool will_change) {
    Held& held = held_[number % held_.size()];
    if (held.bytes.empty() || held.number != number) {
        if (held.has_changed) write_back(held);
        held.number = number;
        held.has_changed = false;
        held.bytes.assign(page_bytes, 0);
        if (file_ && pread(file_->get(), held.bytes.data(), page_bytes, start_of_page(number)) < 0) fail_on_pages();
    }
    held.has_changed |= will_change;
    return held.bytes.data();
}

void PageStore::write_back(const Held& held) {
    if (!file_) {
        // The file outlives its folder, so not even a kill leaves it behind.
        const TemporaryFolder folder;
        file_ =
            std::make_unique<Descriptor>(open((folder.path() / "pages").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
        if (!file_->is_open()) fail_on_pages();
    }
    if (pwrite(file_->get(), held.bytes.data(), page_bytes, start_of_page(held.number)) != page_bytes) fail_on_pages();
}

}  // namespace soctwin

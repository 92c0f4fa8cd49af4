#include "sim/sweep/paged_array.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "common/error.hpp"
#include "common/text/strings.hpp"

namespace soctwin {
namespace {

std::string pages_folder() {
    const char* chosen = std::getenv("TMPDIR");
    return chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
}

[[noreturn]] void fail_on_pages() {
    const char* cause = std::strerror(errno);
    throw RunError{
        fmt::format("a sweep of this size needs a temporary file in {}: {}; set TMPDIR to a folder with room",
                    printable(pages_folder()), cause)};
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
        std::string name = pages_folder() + "/soctwin-XXXXXX";
        file_ = std::make_unique<Descriptor>(mkostemp(name.data(), O_CLOEXEC));
        if (!file_->is_open()) fail_on_pages();
        unlink(name.c_str());
    }
    if (pwrite(file_->get(), held.bytes.data(), page_bytes, start_of_page(held.number)) != page_bytes) fail_on_pages();
}

}  // namespace soctwin

#include "hw-bridge/system/line_source.hpp"

#include <fcntl.h>

#include <array>

#include "common/error.hpp"
#include "common/text/strings.hpp"

namespace soctwin::bridge {
namespace {

/// A program that floods us is read only so far each time, and a line that never ends is dropped.
constexpr std::size_t most_pending_bytes = 1U << 16U;

}  // namespace

void LineSource::start() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw RunError{"cannot make a pipe for " + quote(words_[0])};
    output_ = Descriptor{ends[0]};
    const Descriptor far_end{ends[1]};
    const Descriptor no_input{open("/dev/null", O_RDONLY | O_CLOEXEC)};
    fcntl(output_.get(), F_SETFL, O_NONBLOCK);
    child_.emplace(ChildProcess::Setup{words_, no_input.get(), far_end.get(), {}, true});
}

std::vector<std::string> LineSource::take() {
    const std::optional<int> status = child_->status();
    std::array<char, 4096> block;
    for (ssize_t count = 0;
         pending_.size() < most_pending_bytes && (count = read(output_.get(), block.data(), block.size())) > 0;) {
        pending_.append(block.data(), static_cast<std::size_t>(count));
    }
    if (status) pending_ += '\n';
    std::vector<std::string> lines = split(pending_, '\n');
    pending_.erase(
        0, lines.size() == 1 && pending_.size() >= most_pending_bytes ? pending_.size() : pending_.rfind('\n') + 1);
    lines.pop_back();
    if (status == 0) start();
    return lines;
}

}  // namespace soctwin::bridge

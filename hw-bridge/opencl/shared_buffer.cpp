#include "hw-bridge/opencl/shared_buffer.hpp"

#include <algorithm>
#include <cstring>

#include "hw-bridge/system/clock.hpp"

namespace soctwin::bridge {
namespace {

template <typename Work>
void timed(Seconds& total, Work work) {
    const Seconds start = now();
    work();
    total += now() - start;
}

/// Copies to `merged` the elements in which `written` differs from `before`. Returns the first that
/// someone else had already changed to another value.
template <std::size_t element>
std::optional<std::uint64_t> merge_changes(const std::byte* before, const std::byte* written, const HostArray& merged) {
    // Most blocks have one writer, and need no look at their elements.
    constexpr std::size_t block = 1024;
    std::optional<std::uint64_t> clash;
    const auto differ = [](const std::byte* a, const std::byte* b, std::size_t at, std::size_t bytes) {
        return std::memcmp(a + at, b + at, bytes) != 0;
    };
    for (std::size_t start = 0; start < merged.size(); start += block) {
        const std::size_t length = std::min(block, merged.size() - start);
        if (!differ(written, before, start, length)) continue;
        if (!differ(merged.data(), before, start, length)) {
            std::memcpy(merged.data() + start, written + start, length);
            continue;
        }
        for (std::size_t at = start; at < start + length; at += element) {
            if (!differ(written, before, at, element)) continue;
            if (!clash && differ(merged.data(), before, at, element) && differ(merged.data(), written, at, element)) {
                clash = at / element;
            }
            std::memcpy(merged.data() + at, written + at, element);
        }
    }
    return clash;
}

/// With a constant size, comparing an element is one instruction.
auto merger_for(std::size_t element) {
    if (element == 8) return merge_changes<8>;
    if (element == 4) return merge_changes<4>;
    return element == 2 ? merge_changes<2> : merge_changes<1>;
}

}  // namespace

SharedBuffer::SharedBuffer(const Buffer& buffer, DataTimes& times)
    : buffer_{buffer}, times_{times}, host_{buffer.bytes()} {}

void SharedBuffer::add_lane(const DeviceContext& device, MemoryPath path) {
    copies_.push_back({DeviceBuffer{device, host_, path}});
}

void SharedBuffer::outdate_copies() {
    for (Copy& copy : copies_) copy.is_current = false;
}

void SharedBuffer::reset() {
    fill(buffer_, host_.data());
    writers_.clear();
    outdate_copies();
}

void SharedBuffer::share_with(const Lanes& lanes) {
    // A lone writer has the present content itself.
    if (writers_.size() == 1 && writers_ == lanes) return;
    settle();
    for (const std::size_t lane : lanes) {
        Copy& copy = copies_[lane];
        if (!copy.is_current) timed(times_.transfer[lane], [&] { copy.buffer.upload(); });
        copy.is_current = true;
    }
}

void SharedBuffer::lend_to(const Lanes& lanes, std::optional<std::size_t> pattern) {
    if (pattern && pattern == pattern_ && writers_ == lanes) return;
    share_with(lanes);
    const auto has_own_copy = [&](std::size_t lane) { return !copies_[lane].buffer.is_in_place(); };
    if (lanes.size() > 1 && std::any_of(lanes.begin(), lanes.end(), has_own_copy)) {
        if (before_.data() == nullptr) before_ = HostArray{host_.size()};
        timed(times_.merge, [&] { std::memcpy(before_.data(), host_.data(), host_.size()); });
    }
    writers_ = lanes;
    pattern_ = pattern;
}

std::optional<std::uint64_t> SharedBuffer::settle() {
    if (writers_.empty()) return std::nullopt;
    outdate_copies();
    std::optional<std::uint64_t> clash;
    for (const std::size_t lane : writers_) {
        DeviceBuffer& copy = copies_[lane].buffer;
        if (writers_.size() == 1) {
            timed(times_.transfer[lane], [&] { copy.download(); });
            copies_[lane].is_current = true;
        } else if (!copy.is_in_place()) {
            Seconds merging;
            const auto merge = [&](const std::byte* written) {
                const auto found = merger_for(buffer_.type->bytes)(before_.data(), written, host_);
                if (!clash) clash = found;
            };
            timed(times_.transfer[lane],
                  [&] { copy.inspect([&](const std::byte* written) { timed(merging, [&] { merge(written); }); }); });
            times_.transfer[lane] -= merging;
            times_.merge += merging;
        }
    }
    writers_.clear();
    return clash;
}

void SharedBuffer::undo() {
    std::memcpy(host_.data(), before_.data(), host_.size());
    writers_.clear();
    outdate_copies();
}

}  // namespace soctwin::bridge

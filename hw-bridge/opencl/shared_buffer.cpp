#include "hw-bridge/opencl/shared_buffer.hpp"

#include <algorithm>

#include "hw-bridge/opencl/merge.hpp"
#include "hw-bridge/system/clock.hpp"

namespace soctwin::bridge {
namespace {

constexpr std::size_t host = BufferCopies::host;

template <typename Work>
void timed(MoveTotals& totals, const ByteRanges& ranges, Work work) {
    const Seconds start = now();
    work();
    totals += {now() - start, 1, ranges.bytes()};
}

}  // namespace

SharedBuffer::SharedBuffer(const Buffer& buffer, std::size_t lanes, DataTimes& times)
    : buffer_{buffer}, times_{times}, host_{buffer.bytes()}, copies_{buffer.bytes(), lanes + 1} {}

void SharedBuffer::add_lane(const DeviceContext& device, MemoryPath path) { lanes_.emplace_back(device, host_, path); }

void SharedBuffer::carry_out(const std::vector<Transfer>& transfers, const HostArray& source) {
    for (const Transfer& transfer : transfers) {
        const std::size_t lane = (transfer.to == host ? transfer.from : transfer.to) - 1;
        timed(times_.transfer[lane], transfer.ranges, [&] {
            transfer.to == host ? lanes_[lane].download(transfer.ranges, host_)
                                : lanes_[lane].upload(transfer.ranges, source);
        });
    }
}

void SharedBuffer::save(const ByteRanges& ranges) {
    if (ranges.empty()) return;
    if (before_.data() == nullptr) {
        before_ = HostArray{host_.size()};
        written_ = HostArray{host_.size()};
    }
    timed(times_.merge, ranges, [&] { copy_ranges(ranges, host_, before_); });
}

void SharedBuffer::merge() {
    for (const Transfer& merge : std::exchange(merges_, {})) {
        timed(times_.transfer[merge.from - 1], merge.ranges,
              [&] { lanes_[merge.from - 1].download(merge.ranges, written_); });
        timed(times_.merge, merge.ranges, [&] { merge_changes(merge.ranges, before_, written_, host_); });
    }
    copies_.write(host, std::exchange(chunks_writes_, {}));
    pattern_.reset();
}

const HostArray& SharedBuffer::collect() { return collect(ByteRanges::all_of(host_.size())); }

const HostArray& SharedBuffer::collect(const ByteRanges& ranges) {
    prefetch({host, ranges, {}});
    return host_;
}

const HostArray& SharedBuffer::overwrite() { return overwrite(ByteRanges::all_of(host_.size())); }

const HostArray& SharedBuffer::overwrite(const ByteRanges& ranges) {
    merge();
    copies_.write(host, ranges);
    return host_;
}

void SharedBuffer::reset() { fill(buffer_, overwrite().data()); }

void SharedBuffer::assign(const HostArray& content) {
    copy_ranges(ByteRanges::all_of(host_.size()), content, overwrite());
}

void SharedBuffer::prefetch(const PartUse& part) {
    merge();
    carry_out(copies_.fetch(part.copy, part.touched), host_);
}

void SharedBuffer::begin_parts(const std::vector<PartUse>& parts, std::optional<std::size_t> pattern) {
    if (pattern && pattern == pattern_) return;
    merge();
    Moves moves = copies_.launch(parts);
    carry_out(moves.before, host_);
    save(moves.contested);
    merges_ = std::move(moves.merges);
    pattern_ = pattern;
}

void SharedBuffer::begin_chunks(const PartUse& whole) {
    prefetch({host, whole.touched, {}});
    const auto is_in_place = [](const DeviceBuffer& lane) { return lane.is_in_place(); };
    if (whole.written.empty() || std::all_of(lanes_.begin(), lanes_.end(), is_in_place)) return;
    // Lanes that work in place change the host's array meanwhile, so the others are served from the saved one.
    save(whole.touched);
    chunks_writes_ = whole.written;
}

void SharedBuffer::begin_chunk(const PartUse& chunk) {
    std::unique_lock lock{chunk_mutex_};
    const std::vector<Transfer> uploads = copies_.fetch(chunk.copy, chunk.touched);
    const auto is_own = [&](const Transfer& merge) { return merge.from == chunk.copy; };
    if (const auto own = std::find_if(merges_.begin(), merges_.end(), is_own); own != merges_.end()) {
        own->ranges = own->ranges | chunk.written;
    } else if (!chunk.written.empty()) {
        merges_.push_back({chunk.copy, host, chunk.written});
    }
    lock.unlock();
    carry_out(uploads, chunks_writes_.empty() ? host_ : before_);
}

}  // namespace soctwin::bridge

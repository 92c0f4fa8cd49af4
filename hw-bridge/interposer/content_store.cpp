#include "hw-bridge/interposer/content_store.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <utility>

#include "hw-bridge/interposer/follower.hpp"

namespace soctwin::bridge {
namespace {

/// Smaller inputs are always stored anew, so that every round of a loop takes its bytes in the same way.
constexpr std::size_t least_shared_bytes = 256;
constexpr std::size_t most_known_inputs = 4096;
constexpr std::size_t most_outputs = 1024;

std::string_view view_of(const std::vector<char>& bytes) { return {bytes.data(), bytes.size()}; }

std::optional<std::string> repeated_word(const std::vector<char>& bytes) {
    if (bytes.size() % 4 != 0 || !std::equal(bytes.begin() + 4, bytes.end(), bytes.begin())) return std::nullopt;
    return "word:" + hexadecimal(bytes.data(), 4);
}

}  // namespace

Descriptor create_file(const std::string& path, int flags) {
    return Descriptor{open64(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | flags, 0666)};
}

bool write_at(const Descriptor& file, std::string_view bytes, std::uint64_t at) {
    while (!bytes.empty()) {
        const ssize_t written = pwrite64(file.get(), bytes.data(), bytes.size(), static_cast<off64_t>(at));
        if (written <= 0) return false;
        bytes.remove_prefix(static_cast<std::size_t>(written));
        at += static_cast<std::uint64_t>(written);
    }
    return true;
}

bool append_to(const Descriptor& file, std::string_view bytes) {
    return bytes.empty() || write(file.get(), bytes.data(), bytes.size()) == static_cast<ssize_t>(bytes.size());
}

ContentStore::ContentStore(std::string stem, double budget_bytes)
    : stem_{std::move(stem)},
      lines_{create_file(stem_ + ".contents", O_APPEND)},
      inputs_{create_file(stem_ + ".inputs")},
      outputs_{create_file(stem_ + ".outputs")},
      bytes_left_{budget_bytes} {}

void ContentStore::start(Read read, const Allocation& memory, ByteRange range, const ReadPoint& point) {
    if (static_cast<double>(range.size()) <= bytes_left_) {
        bytes_left_ -= static_cast<double>(range.size());
        read.content.resize(static_cast<std::size_t>(range.size()));
        read.event = enqueue_read(point.queue, memory, range, read.content.data(), point.wait_count, point.waits);
        // It keeps an out-of-order queue from running the program's command beside the read.
        SOCTWIN_REAL(clEnqueueBarrier)(point.queue);
    }
    reads_.push_back(std::move(read));
}

void ContentStore::save_first(const Allocation& memory, const ReadPoint& point) {
    start({Use::first, memory.id}, memory, {0, memory.bytes}, point);
}

void ContentStore::save_input(const Allocation& memory, ByteRange range, const ReadPoint& point) {
    start({Use::input}, memory, range, point);
}

void ContentStore::save_zeros() { reads_.push_back({Use::input, 0, nullptr, "word:00000000"}); }

void ContentStore::save_output(const Allocation& memory, ByteRange range, const ReadPoint& point) {
    const std::tuple key{memory.id, range.first, range.end};
    const auto bytes = static_cast<double>(range.size());
    // Inputs matter more, so an output takes no more than a part of what is left.
    if (output_places_.count(key) == 0 && output_places_.size() < most_outputs && 3 * bytes <= bytes_left_) {
        output_places_[key] = outputs_end_;
        outputs_end_ += range.size();
        bytes_left_ -= bytes;
    }
    const auto place = output_places_.find(key);
    if (place == output_places_.end() || 2 * bytes > bytes_left_) return reads_.push_back({Use::output});
    start({Use::output, place->second}, memory, range, point);
}

std::string ContentStore::store_input(const std::vector<char>& content) {
    const bool may_share = content.size() >= least_shared_bytes;
    if (const auto word = may_share ? repeated_word(content) : std::nullopt) return *word;
    // Two halves, since a board's hash may have 32 bits.
    const auto hash = [&](std::size_t first, std::size_t count) -> std::uint64_t {
        return std::hash<std::string_view>{}(view_of(content).substr(first, count));
    };
    const std::size_t half = content.size() / 2;
    const std::pair key{content.size(), (hash(0, half) * 0x100000001U) ^ hash(half, content.size())};
    if (const auto known = known_inputs_.find(key); known != known_inputs_.end())
        return "at:" + std::to_string(known->second);
    if (!write_at(inputs_, view_of(content), inputs_end_)) return "unsaved";
    if (may_share && known_inputs_.size() < most_known_inputs) known_inputs_[key] = inputs_end_;
    bytes_left_ -= static_cast<double>(content.size());
    return "at:" + std::to_string(std::exchange(inputs_end_, inputs_end_ + content.size()));
}

std::string ContentStore::store(const Read& read) {
    if (read.use == Use::input) return store_input(read.content);
    const std::string place = std::to_string(read.place);
    if (read.use == Use::output)
        return write_at(outputs_, view_of(read.content), read.place) ? "at:" + place : "unsaved";
    if (const auto word = repeated_word(read.content)) return *word;
    bytes_left_ -= static_cast<double>(read.content.size());
    return write_at(create_file(stem_ + "." + place + ".bin"), view_of(read.content), 0) ? "file" : "unsaved";
}

void ContentStore::collect() {
    for (; !reads_.empty(); reads_.pop_front()) {
        Read& read = reads_.front();
        if (read.event != nullptr) {
            const cl_int state = state_of(read.event);
            if (state > CL_COMPLETE) return;
            if (state == CL_COMPLETE) read.line = store(read);
            SOCTWIN_REAL(clReleaseEvent)(read.event);
        }
        bytes_left_ += static_cast<double>(read.content.size());
        append_to(lines_, read.line + '\n');
    }
}

}  // namespace soctwin::bridge

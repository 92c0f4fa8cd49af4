#pragma once

#include <deque>
#include <tuple>
#include <vector>

#include "common/descriptor.hpp"
#include "hw-bridge/interposer/memory_objects.hpp"

namespace soctwin::bridge {

/// Where a read of ours goes: ahead of one of the program's commands, and behind what that waits for.
struct ReadPoint {
    cl_command_queue queue;
    cl_uint wait_count;
    const cl_event* waits;
};

/// Saves buffers' bytes without making the program wait. Each call but `collect` adds a line to PID.contents, as
/// log_format.hpp says.
class ContentStore {
public:
    ContentStore(std::string stem, double budget_bytes);

    void save_first(const Allocation& memory, const ReadPoint& point);
    void save_input(const Allocation& memory, ByteRange range, const ReadPoint& point);
    void save_zeros();
    /// Only the last from each range is kept.
    void save_output(const Allocation& memory, ByteRange range, const ReadPoint& point);
    /// Writes those whose reads have ended.
    void collect();

private:
    enum class Use { first, input, output };

    struct Read {
        Use use = Use::input;
        /// The buffer's id for its first content, and the place in the file for an output.
        std::uint64_t place = 0;
        /// Null if the line is known already.
        cl_event event = nullptr;
        std::string line = "unsaved";
        std::vector<char> content = {};
    };

    void start(Read read, const Allocation& memory, ByteRange range, const ReadPoint& point);
    std::string store(const Read& read);
    std::string store_input(const std::vector<char>& content);

    std::string stem_;
    Descriptor lines_;
    Descriptor inputs_;
    Descriptor outputs_;
    /// Less the bytes that are saved, and those that are being read.
    double bytes_left_;
    std::uint64_t inputs_end_ = 0;
    std::uint64_t outputs_end_ = 0;
    std::deque<Read> reads_;
    /// Where earlier inputs are, by size and hash.
    std::map<std::pair<std::size_t, std::uint64_t>, std::uint64_t> known_inputs_;
    /// By buffer and range.
    std::map<std::tuple<unsigned, std::uint64_t, std::uint64_t>, std::uint64_t> output_places_;
};

/// Each returns whether all was written.
bool write_at(const Descriptor& file, std::string_view bytes, std::uint64_t at);
bool append_to(const Descriptor& file, std::string_view bytes);
Descriptor create_file(const std::string& path, int flags = 0);

}  // namespace soctwin::bridge

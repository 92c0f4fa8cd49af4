#pragma once

#include "workloads/coherence/byte_ranges.hpp"

namespace soctwin {

/// What one device's part of a launch may do to one buffer.
struct PartUse {
    /// The copy that it works on. Devices that share memory share a copy.
    std::size_t copy = 0;
    /// Read or written.
    ByteRanges touched;
    ByteRanges written;
};

struct Transfer {
    std::size_t from = 0;
    std::size_t to = 0;
    ByteRanges ranges;
};

/// What has to move for one launch.
struct Moves {
    /// In this order, before the launch.
    std::vector<Transfer> before;
    /// The bytes that may be written in several copies. The host saves them before the launch.
    ByteRanges contested;
    /// After it, the host takes from each of these the bytes that differ from the saved ones.
    std::vector<Transfer> merges;
};

/// Knows which copies of one buffer hold the present value of each byte, and so what a launch has to move.
///
/// A part gets the bytes that it touches and that its copy lacks, always by way of the host. What it alone writes stays
/// with it until another needs it. Nothing moves between parts that share a copy.
class BufferCopies {
public:
    static constexpr std::size_t host = 0;

    /// At first only the host's copy holds the content.
    BufferCopies(std::uint64_t bytes, std::size_t copies);

    /// What brings those bytes of a copy up to date. It counts as done.
    std::vector<Transfer> fetch(std::size_t copy, const ByteRanges& needed);
    /// From now on only that copy holds those bytes.
    void write(std::size_t copy, const ByteRanges& ranges);

    /// For parts that run at once. The launch and its moves count as done.
    Moves launch(const std::vector<PartUse>& parts);

private:
    std::vector<ByteRanges> current_;
};

}  // namespace soctwin

#include "hw-bridge/probes/mali_counters.hpp"

#include <array>
#include <utility>

#include "common/text/strings.hpp"
#include "hw-bridge/probes/finders.hpp"

namespace soctwin::bridge {
namespace {

// The layout and the indices are those of Arm's kbase driver and HWCPipe.
constexpr std::size_t block_words = 64;
constexpr std::size_t blocks_per_group = 8;
/// A block that is absent or off has no bits in this word of its header.
constexpr std::size_t enable_mask_word = 2;
constexpr double bytes_per_beat = 16;

enum class Block { shader, tiler, memory, unused, job_manager };

constexpr std::array<Block, blocks_per_group> group_layout{Block::shader, Block::shader,     Block::shader,
                                                           Block::shader, Block::tiler,      Block::memory,
                                                           Block::unused, Block::job_manager};

struct MaliCounter {
    Block block;
    std::size_t index;
    const char* name;
};

/// The two bus counters come first, since the bandwidth is made of them.
constexpr std::array<MaliCounter, 17> counters{{
    {Block::memory, 30, "L2_EXT_WRITE_BEATS"},
    {Block::memory, 31, "L2_EXT_READ_BEATS"},
    {Block::memory, 33, "L2_READ_LOOKUP"},
    {Block::memory, 37, "L2_READ_HIT"},
    {Block::job_manager, 6, "GPU_ACTIVE"},
    {Block::job_manager, 18, "JS1_ACTIVE"},
    {Block::job_manager, 26, "JS2_ACTIVE"},
    {Block::shader, 22, "COMPUTE_ACTIVE"},
    {Block::shader, 24, "COMPUTE_THREADS"},
    {Block::shader, 26, "TRIPIPE_ACTIVE"},
    {Block::shader, 27, "ARITH_WORDS"},
    {Block::shader, 31, "LS_WORDS"},
    {Block::shader, 32, "LS_ISSUES"},
    {Block::shader, 34, "LS_REISSUES_MISS"},
    {Block::shader, 38, "TEX_WORDS"},
    {Block::shader, 48, "LSC_READ_HITS"},
    {Block::shader, 49, "LSC_READ_MISSES"},
}};

double total(const std::vector<std::uint32_t>& words, const MaliCounter& counter) {
    double sum = 0;
    for (std::size_t block = 0; block < words.size() / block_words; ++block) {
        const bool is_kind = group_layout.at(block % blocks_per_group) == counter.block;
        // Only the first core group has a job manager.
        const bool exists = counter.block != Block::job_manager || block < blocks_per_group;
        if (is_kind && exists && words[block * block_words + enable_mask_word] != 0) {
            sum += words[block * block_words + counter.index];
        }
    }
    return sum;
}

}  // namespace

std::vector<Signal> MaliCounters::signals() const {
    std::vector<Signal> signals;
    for (const MaliCounter& counter : counters)
        signals.push_back({ChannelKind::counter, std::string{"gpu."} + counter.name, source_});
    signals.push_back({ChannelKind::bandwidth, "gpu", source_});
    return signals;
}

std::vector<Reading> MaliCounters::read(Seconds time) {
    std::vector<Reading> readings(counters.size() + 1);
    const std::vector<std::uint32_t> words = dump_();
    const auto before = std::exchange(last_time_, words.empty() ? std::nullopt : std::optional{time});
    if (!before || words.empty() || time <= *before) return readings;
    for (std::size_t i = 0; i < counters.size(); ++i)
        readings[i] = total(words, counters.at(i)) / (time - *before).value();
    readings.back() = (*readings[0] + *readings[1]) * bytes_per_beat;
    return readings;
}

void find_mali_counters(const Board& board, Findings& findings) {
    const auto add = [&](const fs::path& device, auto open) {
        try {
            findings.probes.push_back(std::make_unique<MaliCounters>(open(device, DeviceCalls::real()), device));
        } catch (const RunError& error) {
            findings.problems.push_back(std::string{"no Mali counters: "} + error.what());
        }
    };
    const std::size_t found_before = findings.probes.size() + findings.problems.size();
    // The T60x and the T72x report the same layout, but count other things in its places.
    const std::string model = read_attribute(board.root / "sys/class/misc/mali0/device/gpuinfo").value_or("");
    if (matches("*mali-t62*", model)) add(board.root / "dev/mali0", open_kbase_counters);
    for (const fs::path& node : find_paths(board.root, {"sys/class/drm/renderD*"})) {
        if (matches("*panfrost*mali-t62*", read_attribute(node / "device/uevent").value_or(""))) {
            add(board.root / "dev/dri" / node.filename(), open_panfrost_counters);
        }
    }
    if (findings.probes.size() + findings.problems.size() > found_before) return;
    findings.problems.push_back("no GPU counters: only those of a Mali-T62x are known" +
                                (model.empty() ? "" : ", and this is " + quote(model)));
}

}  // namespace soctwin::bridge

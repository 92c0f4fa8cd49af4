#pragma once

#include <utility>

#include "workloads/profiler/conflicts.hpp"
#include "workloads/profiler/oclgrind/loop_sampler.hpp"

namespace soctwin::profiler {

/// A site's first address in an iteration of one of its loops.
struct Anchor {
    std::uint64_t entry = 0;
    std::uint64_t pass = 0;
    std::uint64_t iteration = 0;
    std::uint64_t inner_iterations = 0;
    double address = 0;
};

/// The work-item that is running.
struct Runner {
    Id id{};
    Id group{};
    LoopSampler loops;
    const llvm::Instruction* instruction = nullptr;
    /// For each site that it has met, one per enclosing loop.
    std::unordered_map<std::size_t, std::vector<Anchor>> anchors = {};
};

struct MemoryEvent {
    Space space = Space::global;
    bool is_store = false;
    bool is_atomic = false;
    /// For global memory: the buffer, and the place within it.
    std::size_t buffer = 0;
    std::uint64_t offset = 0;
    std::size_t bytes = 0;
    bool is_writable = false;
    /// Stands for the stored bytes.
    std::uint64_t value = 0;
};

/// Gathers what the work-items of one launch do.
class Recorder {
public:
    enum class Purpose {
        /// For strides, conflicts and faults. Nothing is counted.
        probe,
        sample,
        /// For reuse distances. Nothing is counted.
        window,
    };

    explicit Recorder(const KernelShape& shape);

    void set_purpose(Purpose purpose) { purpose_ = purpose; }
    /// From now on a sampled item counts this many times.
    void set_weight(double weight) { weight_ = weight; }
    void block(const BlockShape& block, LoopSampler::Event event, const Runner& runner);
    void memory(const MemoryEvent& event, Runner& runner);
    /// The high words of a floating-point operation's operands.
    void operands(const std::array<std::uint32_t, 3>& words);

    /// Instructions so far, with those that were left out.
    double work() const { return work_; }
    const std::vector<Site>& sites() const { return sites_; }
    /// By block: whether it has run since the last call, and how often the sample ran it.
    std::vector<bool> take_visits() { return std::exchange(visits_, std::vector<bool>(visits_.size())); }
    const std::vector<double>& block_runs() const { return block_runs_; }
    /// Divides the counts among that many items.
    Observation conclude(double items, const NdRange& range);

private:
    std::size_t site_index(const MemoryEvent& event, const Runner& runner);
    void follow_strides(std::size_t index, double address, Runner& runner);
    void watch_for_conflicts(const MemoryEvent& event, const Runner& runner);

    const KernelShape& shape_;
    Purpose purpose_ = Purpose::probe;
    double work_ = 0;
    double weight_ = 1;
    std::vector<bool> visits_;
    std::vector<double> block_runs_;
    std::vector<double> loop_entries_;
    std::vector<double> loop_repeats_;
    std::array<double, 4> loads_{};
    std::array<double, 4> stores_{};

    std::map<std::tuple<const llvm::Instruction*, std::size_t, bool>, std::size_t> index_of_;
    std::vector<Site> sites_;
    ConflictWatch conflicts_;
    std::string conflict_line_;
    std::string atomic_line_;

    std::array<std::uint32_t, 3> last_operands_{};
    double flipped_bits_ = 0;
    double operations_ = 0;
};

}  // namespace soctwin::profiler

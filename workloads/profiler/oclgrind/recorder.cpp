#include "workloads/profiler/oclgrind/recorder.hpp"

#include <algorithm>
#include <bitset>
#include <cmath>

namespace soctwin::profiler {
namespace {

constexpr std::size_t most_steps = 4096;
constexpr std::size_t most_first_touches = 2048;
constexpr std::size_t longest_window = 65536;
constexpr unsigned offset_bits = 48;

}  // namespace

Recorder::Recorder(const KernelShape& shape)
    : shape_{shape},
      visits_(shape.blocks.size()),
      block_runs_(shape.blocks.size()),
      loop_entries_(shape.loops.size()),
      loop_repeats_(shape.loops.size()) {}

void Recorder::block(const BlockShape& block, LoopSampler::Event event, const Runner& runner) {
    work_ += runner.loops.weight() * static_cast<double>(block.instructions);
    visits_[block.index] = true;
    if (purpose_ != Purpose::sample) return;
    const double weight = weight_ * runner.loops.weight();
    block_runs_[block.index] += weight;
    if (event == LoopSampler::Event::entered) loop_entries_[*block.loop] += weight;
    if (event == LoopSampler::Event::repeated) loop_repeats_[*block.loop] += weight;
}

void Recorder::operands(const std::array<std::uint32_t, 3>& words) {
    if (purpose_ != Purpose::sample) return;
    // A constant operand never flips, so the busiest one stands for the operation.
    std::size_t flipped = 0;
    for (std::size_t i = 0; i < words.size(); ++i)
        flipped = std::max(flipped, std::bitset<32>{words[i] ^ last_operands_[i]}.count());
    last_operands_ = words;
    flipped_bits_ += static_cast<double>(flipped);
    ++operations_;
}

void Recorder::memory(const MemoryEvent& event, Runner& runner) {
    const double weight = purpose_ == Purpose::sample ? weight_ * runner.loops.weight() : 0;
    (event.is_store ? stores_ : loads_).at(static_cast<std::size_t>(event.space)) += weight;
    if (event.space == Space::local || event.space == Space::private_memory) return;
    const std::size_t index = site_index(event, runner);
    Site& site = sites_[index];
    if (purpose_ == Purpose::window) {
        if (site.window.size() < longest_window) site.window.push_back(event.offset);
        return;
    }
    const auto address = static_cast<double>(event.offset);
    site.count += weight;
    site.lowest = std::min(site.lowest, address);
    site.highest = std::max(site.highest, address);
    follow_strides(index, address, runner);
    if (event.is_writable) watch_for_conflicts(event, runner);
}

std::size_t Recorder::site_index(const MemoryEvent& event, const Runner& runner) {
    const auto [entry, is_new] =
        index_of_.try_emplace({runner.instruction, event.buffer, event.is_store}, sites_.size());
    if (!is_new) return entry->second;
    Site& site = sites_.emplace_back();
    site.buffer = event.buffer;
    site.is_store = event.is_store;
    site.element = static_cast<double>(event.bytes);
    site.lowest = site.highest = static_cast<double>(event.offset);
    for (const LoopSampler::Frame& frame : runner.loops.frames()) site.loops.push_back(frame.loop);
    site.loop_steps.resize(site.loops.size());
    return entry->second;
}

void Recorder::follow_strides(std::size_t index, double address, Runner& runner) {
    Site& site = sites_[index];
    const auto [anchors, is_first] = runner.anchors.try_emplace(index, site.loops.size());
    const std::vector<LoopSampler::Frame>& frames = runner.loops.frames();
    std::uint64_t inner_iterations = 0;
    for (std::size_t depth = std::min(frames.size(), site.loops.size()); depth-- > 0;) {
        const LoopSampler::Frame& frame = frames[depth];
        Anchor& anchor = anchors->second[depth];
        const bool is_same_loop = anchor.entry == frame.entry;
        if (is_same_loop && anchor.pass == frame.pass) return;
        if (is_same_loop && anchor.inner_iterations == inner_iterations && site.loop_steps[depth].size() < most_steps) {
            const auto iterations = static_cast<double>(frame.iteration - anchor.iteration);
            const double moved = address - anchor.address;
            // Divided by a leap, a random move would pass for a small step.
            site.loop_steps[depth].push_back(std::fmod(moved, iterations) == 0 ? moved / iterations : moved);
        }
        anchor = {frame.entry, frame.pass, frame.iteration, inner_iterations, address};
        inner_iterations = scramble(inner_iterations + frame.iteration);
    }
    if (!is_first || site.first_touches.size() == most_first_touches) return;
    site.first_touches.try_emplace(runner.id, FirstTouch{inner_iterations, address});
}

void Recorder::watch_for_conflicts(const MemoryEvent& event, const Runner& runner) {
    if (event.is_atomic) {
        if (atomic_line_.empty()) atomic_line_ = source_line_of(runner.instruction);
        return;
    }
    const std::uint64_t address = (std::uint64_t{event.buffer} << offset_bits) + event.offset;
    if (event.is_store ? conflicts_.write(address, runner.group, event.value)
                       : conflicts_.read(address, runner.group)) {
        conflict_line_ = source_line_of(runner.instruction);
    }
}

Observation Recorder::conclude(double items, const NdRange& range) {
    const double share = 1 / items;
    Observation seen;
    std::vector<const BlockShape*> in_order(block_runs_.size());
    for (const auto& entry : shape_.blocks) in_order[entry.second.index] = &entry.second;
    for (const BlockShape* block : in_order) seen.arithmetic.add(block->arithmetic, block_runs_[block->index] * share);
    for (std::size_t space = 0; space < loads_.size(); ++space) {
        seen.loads.at(space) = loads_.at(space) * share;
        seen.stores.at(space) = stores_.at(space) * share;
    }
    for (std::size_t loop = 0; loop < shape_.loops.size(); ++loop) {
        const double repeats = loop_entries_[loop] > 0 ? loop_repeats_[loop] / loop_entries_[loop] : 0;
        seen.trips.push_back(repeats + (shape_.loops[loop].tests_first ? 0 : 1));
    }
    seen.sites = std::move(sites_);
    for (Site& site : seen.sites) site.count *= share;
    if (operations_ > 0) seen.toggle_rate = flipped_bits_ / operations_ / 32;
    if (!atomic_line_.empty()) {
        seen.split.obstacle = "it uses an atomic on global memory at " + atomic_line_;
    } else if (!(seen.split.dimension = conflicts_.free_dimension(range))) {
        seen.split.obstacle = "one work-group writes what another uses, at " + conflict_line_;
    }
    return seen;
}

}  // namespace soctwin::profiler

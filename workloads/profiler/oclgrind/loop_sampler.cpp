#include "workloads/profiler/oclgrind/loop_sampler.hpp"

#include <oclgrind/WorkItem.h>

#include <algorithm>
#include <cmath>

namespace soctwin::profiler {
namespace {

constexpr std::uint64_t leading_iterations = 2;
constexpr double least_stratum = 3;
/// Cheap iterations get more strata, up to about this many instructions in all.
constexpr double instructions_per_loop = 400;
constexpr double fewest_strata = 4;
constexpr double most_trips = 1e15;

long double number_of(const llvm::Value* value, bool is_signed, const oclgrind::WorkItem& item) {
    const oclgrind::TypedValue held = item.getOperand(value);
    return is_signed ? static_cast<long double>(held.getSInt()) : static_cast<long double>(held.getUInt());
}

long double gap_of(const LoopTest& test, const oclgrind::WorkItem& item) {
    return number_of(test.right, test.is_signed, item) - number_of(test.left, test.is_signed, item);
}

/// How many iterations pass the test; 0 if they may never end.
double trips_of(LoopTest::Relation relation, long double first_gap, long double second_gap) {
    const long double closing = first_gap - second_gap;
    if (closing == 0) return 0;
    const long double steps = first_gap / closing;
    if (steps < 0 || steps > most_trips) return 0;
    if (relation == LoopTest::Relation::unequal) return steps == std::floor(steps) ? static_cast<double>(steps) : 0;
    return static_cast<double>(relation == LoopTest::Relation::less ? std::ceil(steps) : std::floor(steps) + 1);
}

}  // namespace

LoopSampler::Event LoopSampler::enter(const BlockShape& block, const oclgrind::WorkItem& item) {
    leap_ = 0;
    instructions_ += block.instructions;
    const auto holds_block = [&](std::size_t loop) {
        auto around = block.loop;
        while (around && *around != loop) around = shape_->loops[*around].parent;
        return around.has_value();
    };
    while (!frames_.empty() && !holds_block(frames_.back().loop)) frames_.pop_back();
    if (!block.is_header) return Event::none;
    ++passes_;
    if (frames_.empty() || frames_.back().loop != block.loop) {
        frames_.push_back({*block.loop, 0, weight(), passes_, passes_, instructions_});
        return Event::entered;
    }
    Frame& frame = frames_.back();
    frame.pass = passes_;
    if (frame.iteration < leading_iterations) plan(frame, item);
    advance(frame);
    return Event::repeated;
}

void LoopSampler::plan(Frame& frame, const oclgrind::WorkItem& item) const {
    const LoopShape& loop = shape_->loops[frame.loop];
    if (!loop.test) return;
    if (frame.iteration == 0) {
        frame.first_gap = gap_of(*loop.test, item);
        return;
    }
    const double trips = trips_of(loop.test->relation, frame.first_gap, gap_of(*loop.test, item));
    // The items of a group must meet at the same barriers, so nothing of their own may bear on the plan.
    const double each = loop.has_barrier
                            ? instructions_per_loop
                            : static_cast<double>(instructions_ - frame.instructions_at_entry) / leading_iterations;
    const double strata = std::max(fewest_strata, 2 * std::floor(instructions_per_loop / each / 2));
    const double rest = trips - 1 - leading_iterations;
    if (rest < least_stratum * strata || rest * each <= patience_) return;
    frame.strata = static_cast<std::uint64_t>(strata);
    frame.sampled_until = static_cast<std::uint64_t>(trips) - 1;
}

void LoopSampler::advance(Frame& frame) {
    const double outer = frames_.size() > 1 ? frames_[frames_.size() - 2].weight : 1;
    std::uint64_t next = std::max(frame.iteration + 1, frame.sampled_until);
    frame.weight = outer;
    if (frame.stratum < frame.strata) {
        // Mirrored pairs are exact for a cost that grows linearly, as a triangle's does.
        const std::uint64_t draw = scramble(seed_ + frame.loop) + frame.stratum;
        frame.jitter = frame.stratum % 2 == 0 ? scrambled_fraction(draw) : 1 - frame.jitter;
        const double width =
            static_cast<double>(frame.sampled_until - leading_iterations) / static_cast<double>(frame.strata);
        const auto drawn = static_cast<std::uint64_t>((static_cast<double>(frame.stratum) + frame.jitter) * width);
        next = std::clamp(leading_iterations + drawn, frame.iteration + 1,
                          frame.sampled_until - (frame.strata - frame.stratum));
        frame.weight = outer * width;
        ++frame.stratum;
    }
    leap_ = next - frame.iteration - 1;
    frame.iteration = next;
}

}  // namespace soctwin::profiler

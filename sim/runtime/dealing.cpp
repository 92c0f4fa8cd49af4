#include "sim/runtime/dealing.hpp"

#include "platform-models/compute/simt_cost.hpp"

namespace soctwin {
namespace {

/// The work of some consecutive ones of the job's work-groups, in mean work-groups of the launch.
class Groups {
public:
    Groups(const Demand& demand, std::uint64_t count, Stretch stretch)
        : demand_{demand}, count_{count}, stretch_{stretch} {}

    double work(std::uint64_t first, std::uint64_t end) const {
        end = std::min(end, count_);
        return static_cast<double>(end - first) * demand_.relative_cost(position(first), position(end));
    }

    /// The profile is straight between its points, so the dearest lies at one of them or at an end.
    double dearest() const {
        double most = std::max(work(0, 1), work(count_ - 1, count_));
        for (std::size_t point = 1; point + 1 < demand_.cost_profile.size(); ++point) {
            const double at = static_cast<double>(point) / static_cast<double>(demand_.cost_profile.size() - 1);
            if (at <= stretch_.from || at >= stretch_.to) continue;
            const auto group = static_cast<std::uint64_t>((at - stretch_.from) / (stretch_.to - stretch_.from) *
                                                          static_cast<double>(count_));
            most = std::max(most, work(group, group + 1));
        }
        return most;
    }

    /// The most that one core gets, if each gets consecutive ones.
    double dearest_block(std::size_t cores) const {
        const std::uint64_t block = (count_ + cores - 1) / cores;
        double most = 0;
        for (std::uint64_t first = 0; first < count_; first += block) most = std::max(most, work(first, first + block));
        return most;
    }

    /// The most that one core gets in so many turns, if they take turns.
    double dearest_hand(std::size_t cores, std::uint64_t turns) const {
        const std::uint64_t end = std::min(count_, turns * cores);
        double most = 0;
        for (std::size_t core = 0; core < cores; ++core) {
            double hand = 0;
            for (std::uint64_t group = core; group < end; group += cores) hand += work(group, group + 1);
            most = std::max(most, hand);
        }
        return most;
    }

private:
    double position(std::uint64_t group) const {
        return stretch_.from + (stretch_.to - stretch_.from) * static_cast<double>(group) / static_cast<double>(count_);
    }

    const Demand& demand_;
    std::uint64_t count_;
    Stretch stretch_;
};

/// A compute unit hides its waits behind its other resident work-groups. With fewer of them, each takes no less time.
double fewest_waves(const Device& device, const Launch& launch) {
    const auto* gpu = std::get_if<Gpu>(&device.model);
    const auto* simt = gpu != nullptr ? std::get_if<SimtCore>(&gpu->core) : nullptr;
    if (simt == nullptr) return 1;
    const double whole_launch =
        std::ceil(static_cast<double>(launch.range.groups()) / static_cast<double>(device.cores));
    return std::min(resident_groups(*simt, *launch.demand, launch.range), whole_launch);
}

/// For how many turns the cores get work-groups whether they are free or not.
std::uint64_t turns_in_order(const Device& device, Dealing dealing) {
    // Over more turns than this, the cores' work is as good as even.
    constexpr double most_turns = 64;
    const auto* gpu = std::get_if<Gpu>(&device.model);
    const auto* tripipe = gpu != nullptr ? std::get_if<TripipeCore>(&gpu->core) : nullptr;
    // A shader core takes as many as it can hold, also while some of them wait for threads.
    const double held = tripipe != nullptr ? tripipe->groups : 1;
    return static_cast<std::uint64_t>(dealing == Dealing::in_turn ? most_turns : std::min(held, most_turns));
}

}  // namespace

Job dealt_job(const Device& device, std::size_t cores, Dealing dealing, const Launch& launch, std::uint64_t groups,
              Stretch stretch, const GroupCost& cost) {
    const Seconds latency = device.processor().launch_latency;
    if (groups == 0) return {&cost, latency};
    const Groups dealt{*launch.demand, groups, stretch};
    const std::uint64_t in_full_waves = groups - groups % cores;
    const double full_waves = dealt.work(0, in_full_waves) / static_cast<double>(cores);
    const double last_wave =
        groups > in_full_waves ? dealt.work(in_full_waves, groups) / static_cast<double>(groups % cores) : 0;
    double longest = fewest_waves(device, launch) * dealt.dearest();
    if (!launch.demand->cost_profile.empty()) {
        longest =
            std::max(longest, dealing == Dealing::blocks ? dealt.dearest_block(cores)
                                                         : dealt.dearest_hand(cores, turns_in_order(device, dealing)));
    }
    if (longest <= full_waves + last_wave) return {&cost, latency, cores, full_waves, groups % cores, last_wave};
    const double work = dealt.work(0, groups);
    if (work == 0) return {&cost, latency};
    return Job::spread(cost, latency, cores, work, std::max(longest, full_waves + last_wave));
}

}  // namespace soctwin

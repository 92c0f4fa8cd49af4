#include <algorithm>

#include "sim/optimize/trials.hpp"
#include "sim/runtime/layer_planner.hpp"

namespace soctwin {
namespace {

/// What a second is worth, in multiples of the board's idle power: from the least power, past the least energy at 1,
/// to the least time.
constexpr std::array worths_of_time{0.0, 0.25, 1.0, 2.0, 4.0, 8.0, 16.0, 64.0, 1e6};
/// How many settings along the front are simulated first.
constexpr std::size_t coarse_trials = 6;

/// Forecasts find the settings that no other beats in both time and power. Runs, which have heat and governors, then
/// choose among those.
class MappingSearch {
public:
    MappingSearch(const Scenario& scenario, const Goal& goal, const SearchSpace& space)
        : scenario_{scenario},
          platform_{scenario.platform},
          space_{space},
          graph_{task_graph_of(scenario.workload)},
          task_{*mapped_network(scenario.workload, *graph_)},
          clocks_{space.clocks(platform_)},
          program_{scenario},
          planner_{program_, task_},
          trials_{scenario, goal, false} {
        for (const Application& application : graph_->applications) {
            for (const Task& task : application.tasks) stages_ = &task == &task_ ? application.in_flight : stages_;
        }
    }

    Optimum run() {
        ClockPoints top = scenario_.conditions.requested_points;
        for (const ClockId clock : clocks_) top[clock] = platform_.clocks[clock].top();
        search_plans(top, space_.devices, false);
        for (const DeviceId device : space_.devices.size() > 1 ? space_.devices : DeviceSet{})
            search_plans(top, {device}, false);
        if (stages_ > 1 && space_.devices.size() > 1) search_plans(top, space_.devices, true);
        for (const DeviceId device : space_.devices)
            trials_.run(setting_of({top, planner_.in_turn(top, {device}, Watts{1})}));
        // A pipeline's frames take longer, so each kind has a front of its own.
        for (const auto& front : fronts_) search_along(front);
        step_clocks();
        return {trials_.best(), trials_.count()};
    }

private:
    struct Candidate {
        ClockPoints points;
        LayerPlan plan;
        double power_w = 0;
    };

    /// By time. The power falls along it.
    using Front = std::map<double, Candidate>;

    double idle_w(const ClockPoints& points) const {
        Watts sum;
        for (const Device& device : platform_.devices)
            sum += DevicePower{device, platform_.clocks[device.clock], points[device.clock]}.total(0, 1);
        return sum.value();
    }

    static void offer(Front& front, Candidate candidate) {
        auto slower = front.upper_bound(candidate.plan.time_s);
        if (slower != front.begin() && std::prev(slower)->second.power_w <= candidate.power_w) return;
        while (slower != front.end() && slower->second.power_w >= candidate.power_w) slower = front.erase(slower);
        front.insert_or_assign(double{candidate.plan.time_s}, std::move(candidate));
    }

    /// For each worth of time, moves one clock at a time to its best point.
    void search_plans(ClockPoints points, const DeviceSet& devices, bool is_pipeline) {
        const double top_idle_w = std::max(idle_w(points), 1e-3);
        for (auto worth = worths_of_time.rbegin(); worth != worths_of_time.rend(); ++worth) {
            const auto price_j = [&] {
                const double own_idle_w = idle_w(points);
                const double time_w = std::max(own_idle_w + (*worth - 1) * top_idle_w, 0.0);
                LayerPlan plan = is_pipeline ? planner_.pipeline(points, devices, stages_)
                                             : planner_.in_turn(points, devices, Watts{time_w});
                const double price = plan.energy_j + (time_w + 1e-3 * own_idle_w) * plan.time_s;
                const double power_w = own_idle_w + plan.energy_j / plan.time_s;
                offer(fronts_.at(is_pipeline ? 1 : 0), {points, std::move(plan), power_w});
                return price;
            };
            double least_j = price_j();
            for (const ClockId clock : clocks_) {
                const std::size_t start = points[clock];
                std::size_t best = start;
                // A device that is not used only has to rest.
                const bool is_used = std::any_of(devices.begin(), devices.end(),
                                                 [&](DeviceId id) { return platform_.devices[id].clock == clock; });
                for (points[clock] = 0; points[clock] < (is_used ? start : std::min<std::size_t>(start, 1));
                     ++points[clock]) {
                    if (const double price = price_j(); price < least_j)
                        std::tie(least_j, best) = std::pair{price, points[clock]};
                }
                points[clock] = best;
            }
        }
    }

    Setting setting_of(const Candidate& candidate) const {
        Setting setting{candidate.points, candidate.plan.shares.front()};
        for (std::size_t layer = 0; layer < task_.launch_count; ++layer)
            setting.kernel_shares[scenario_.workload.launches[task_.first_launch + layer].kernel] =
                candidate.plan.shares[layer];
        // Other tasks and threads may need a device that the plan lets rest.
        const bool has_others = !scenario_.workload.programs.empty() || graph_->has_several_tasks();
        for (const ClockId clock : has_others ? clocks_ : std::vector<ClockId>{}) {
            const DeviceSet devices = platform_.devices_on(clock);
            const auto uses_it = [&](const Shares& shares) {
                return std::any_of(devices.begin(), devices.end(), [&](DeviceId id) { return shares[id] > 0; });
            };
            if (std::none_of(candidate.plan.shares.begin(), candidate.plan.shares.end(), uses_it))
                setting.points[clock] = platform_.clocks[clock].top();
        }
        return setting;
    }

    void search_along(const Front& front) {
        std::vector<const Candidate*> all;
        for (const auto& entry : front) all.push_back(&entry.second);
        if (all.empty()) return;
        const auto rank_at = [&](std::size_t i) { return trials_.rank(setting_of(*all[std::min(i, all.size() - 1)])); };
        std::size_t best = 0;
        const auto consider = [&](std::size_t i) {
            best = rank_at(i) < rank_at(best) ? std::min(i, all.size() - 1) : best;
        };
        std::size_t step = all.size() / coarse_trials + 1;
        for (std::size_t i = 0; i < all.size() + step - 1; i += step) consider(i);
        while (step > 1) {
            step = (step + 1) / 2;
            const std::size_t middle = best;
            consider(middle - std::min(middle, step));
            consider(middle + step);
        }
    }

    /// Moves each clock on for as long as the runs gain.
    void step_clocks() {
        for (double before = NAN; before != trials_.best_rank();) {
            before = trials_.best_rank();
            for (const ClockId clock : clocks_) {
                for (const bool is_up : {false, true}) {
                    Setting trial = trials_.best().setting;
                    for (double last = trials_.best_rank();
                         trial.points[clock] != (is_up ? platform_.clocks[clock].top() : 0);) {
                        is_up ? ++trial.points[clock] : --trial.points[clock];
                        if (std::exchange(last, trials_.rank(trial)) <= trials_.rank(trial)) break;
                    }
                }
            }
        }
    }

    const Scenario& scenario_;
    const Platform& platform_;
    const SearchSpace& space_;
    std::shared_ptr<const TaskGraph> graph_;
    const Task& task_;
    std::vector<ClockId> clocks_;
    std::size_t stages_ = 1;
    Program program_;
    LayerPlanner planner_;
    /// Of inferences in turn, and of pipelines.
    std::array<Front, 2> fronts_;
    Trials trials_;
};

}  // namespace

const Task* mapped_network(const Workload& workload, const TaskGraph& graph) {
    std::vector<const Task*> followers;
    for (const Application& application : graph.applications) {
        for (const Task& task : application.tasks) {
            if (graph.follows_split(task)) followers.push_back(&task);
        }
    }
    const bool is_network = followers.size() == 1 && workload.launches[followers[0]->first_launch].layer() != nullptr;
    return is_network ? followers[0] : nullptr;
}

Optimum optimize_mapping(const Scenario& scenario, const Goal& goal, const SearchSpace& space) {
    return MappingSearch{scenario, goal, space}.run();
}

}  // namespace soctwin

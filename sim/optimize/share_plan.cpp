#include "sim/optimize/share_plan.hpp"

namespace soctwin {
namespace {

/// Without limits the best shares lie near the level ones, or on the border that another set of devices covers.
constexpr ShareSteps steps_from_level{0.0625};
constexpr ShareSteps steps_under_limits{0.25};
/// One kernel may suit a device that the program as a whole does not.
constexpr ShareSteps steps_for_a_kernel{0.5};
constexpr std::size_t most_polished_kernels = 8;
/// A kernel with less than this share of the time has too little to gain from runs of the whole program.
constexpr double least_polished_share = 0.01;

}  // namespace

double plan_shares(Setting& setting, const DeviceSet& devices, Forecast& forecast, const Goal& goal,
                   const ForecastError& error) {
    WorkForecast& work = forecast.at(setting.points);
    const LaunchSet& launches = forecast.launches();
    const ShareRank rank = [&](const Shares& trial) {
        return goal.rank(forecast.score_of(work.of(launches, trial, error.slowdown), error));
    };
    setting.shares = level_shares(work, launches, devices, [&](const Shares& /*shares*/) { return error.slowdown; });
    return trade_shares(setting.shares, {work.scenario(), launches, devices}, rank,
                        goal.has_limits() ? steps_under_limits : steps_from_level);
}

double plan_kernel_shares(Setting& setting, const DeviceSet& devices, Forecast& forecast, const Goal& goal,
                          const ForecastError& error) {
    WorkForecast& work = forecast.at(setting.points);
    Work all = work.of(forecast.launches(), setting.shares, error.slowdown);
    double reached = HUGE_VAL;
    for (const auto& kernel : forecast.kernels()) {
        const LaunchSet& launches = kernel.second;
        Shares& shares = setting.kernel_shares[kernel.first] = setting.shares;
        Work others = all;
        others.add(work.of(launches, shares, error.slowdown), -1);
        const auto with_others = [&](const Shares& trial) {
            Work sum = work.of(launches, trial, error.slowdown);
            sum.add(others);
            return sum;
        };
        const ShareRank rank = [&](const Shares& trial) {
            return goal.rank(forecast.score_of(with_others(trial), error));
        };
        reached = trade_shares(shares, {work.scenario(), launches, devices}, rank, steps_for_a_kernel);
        all = with_others(shares);
    }
    return reached;
}

double polish_shares(Setting& setting, const DeviceSet& devices, Forecast& forecast,
                     const std::function<double(const Setting&)>& rank, ShareSteps steps) {
    WorkForecast& work = forecast.at(setting.points);
    const auto trade = [&](Shares& own, const LaunchSet& launches) {
        Shares traded = own;
        const ShareRank rank_of_shares = [&](const Shares& trial) {
            own = trial;
            return rank(setting);
        };
        const double reached = trade_shares(traded, {work.scenario(), launches, devices}, rank_of_shares, steps);
        own = std::move(traded);
        return reached;
    };
    if (setting.kernel_shares.empty()) return trade(setting.shares, forecast.launches());
    std::multimap<double, std::string, std::greater<>> by_time;
    const double all_s = forecast.work_of(setting, {}).time_s;
    for (const auto& [kernel, launches] : forecast.kernels()) {
        const double own_s = work.of(launches, setting.kernel_shares.at(kernel)).time_s;
        if (own_s >= least_polished_share * all_s) by_time.emplace(own_s, kernel);
    }
    double reached = rank(setting);
    std::size_t polished = 0;
    for (auto each = by_time.begin(); each != by_time.end() && polished++ < most_polished_kernels; ++each)
        reached = trade(setting.kernel_shares.at(each->second), forecast.kernels().at(each->second));
    return reached;
}

}  // namespace soctwin

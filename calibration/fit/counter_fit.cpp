#include "calibration/fit/counter_fit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "calibration/fit/counter_baseline.hpp"
#include "calibration/fit/counter_regression.hpp"
#include "common/text/strings.hpp"

namespace soctwin {
namespace {

void check_table(const RunTable& table) {
    const auto fail = [&](const std::string& problem) { throw InputError{Place{table.name}, problem}; };
    std::set<std::string> workloads;
    for (const RunMeans& run : table.runs) workloads.insert(run.workload);
    if (table.counters.empty()) fail(fmt::format("no column counts events of {}; add some", quote(table.device)));
    if (workloads == std::set<std::string>{""}) {
        fail("no column names each row's workload, which cross-validation needs; add one called 'workload'");
    }
    if (workloads.size() < fewest_counter_workloads) {
        fail(fmt::format("there are {} workloads and cross-validation needs {}; measure more, as unlike as possible",
                         workloads.size(), fewest_counter_workloads));
    }
    if (table.runs.size() > most_counter_runs || table.counters.size() > most_counters) {
        fail(
            fmt::format("there are {} runs and {} counters, and the limits are {} and {}; average each run into one "
                        "row, or leave counters out",
                        table.runs.size(), table.counters.size(), most_counter_runs, most_counters));
    }
}

/// Calls `use` with the runs outside each fold and those inside it.
template <typename Use>
void for_each_fold(const RunTable& table, const Use& use) {
    const std::vector<std::size_t> fold_of = folds_by_workload(table.runs, counter_folds);
    for (std::size_t fold = 0; fold < counter_folds; ++fold) {
        RunTable train{table.name, table.device, table.counters, {}, {}};
        RunTable test = train;
        for (std::size_t i = 0; i < fold_of.size(); ++i)
            (fold_of[i] == fold ? test : train).runs.push_back(table.runs[i]);
        if (!test.runs.empty()) use(train, test);
    }
}

std::vector<ScoredSet> best_sets(const CounterRegression& regression, const RunTable& table) {
    return best_set_of_each_size(table.counters.size(),
                                 [&](const CounterSet& counters) { return regression.validation_error(counters); });
}

/// The table with just these counters, in this order.
RunTable with_counters(RunTable table, const std::vector<std::string>& events) {
    std::vector<std::size_t> positions;
    for (const std::string& event : events) {
        const auto found = std::find(table.counters.begin(), table.counters.end(), event);
        if (found == table.counters.end()) {
            throw InputError{Place{table.name}, fmt::format("the model needs the counter {}, and this table has {}",
                                                            quote(event), quote(join(table.counters)))};
        }
        positions.push_back(static_cast<std::size_t>(found - table.counters.begin()));
    }
    for (RunMeans& run : table.runs) {
        std::vector<double> rates_per_s;
        for (const std::size_t position : positions) rates_per_s.push_back(run.rates_per_s[position]);
        run.rates_per_s = std::move(rates_per_s);
    }
    table.counters = events;
    return table;
}

/// The model's relative error on each run.
std::vector<double> errors_of(const CounterModel& model, const RunTable& table) {
    const std::vector<Watts> predicted = model_powers(model, table);
    std::vector<double> errors(predicted.size());
    for (std::size_t i = 0; i < errors.size(); ++i) errors[i] = std::abs(predicted[i] / table.runs[i].power - 1);
    return errors;
}

CounterFit fit_unchecked(const RunTable& table, std::optional<double> max_error) {
    const CounterRegression regression{table};
    std::vector<ScoredSet> sets = best_sets(regression, table);
    // The error that chose a set among many flatters it. A size is judged by choosing again without each fold.
    for (ScoredSet& set : sets) set.error = 0;
    for_each_fold(table, [&](const RunTable& train, const RunTable& test) {
        const CounterRegression without_fold{train};
        for (const ScoredSet& set : best_sets(without_fold, train)) {
            const std::vector<double> errors = errors_of(without_fold.model(set.counters), test);
            sets[set.counters.size() - 1].error +=
                std::accumulate(errors.begin(), errors.end(), 0.0) / static_cast<double>(table.runs.size());
        }
    });
    const ScoredSet chosen = smallest_sufficient(sets, max_error);
    return {regression.model(chosen.counters), regression.origin(chosen.counters), std::move(sets), chosen.error};
}

/// Sums the errors of predictions, by workload.
class Tally {
public:
    void add(const CounterModel& model, const RunTable& train, const RunTable& test) {
        const RunMeans& first = test.runs.front();
        if ((model.uses_voltage && !first.voltage) || (model.clock && !first.frequency) ||
            (model.leakage_doubling && !first.temperature)) {
            throw InputError{Place{test.name},
                             fmt::format("this table lacks the voltage, frequency or temperature that "
                                         "{} has; give both the same columns",
                                         quote(train.name))};
        }
        const std::vector<double> errors = errors_of(model, test);
        const std::vector<Watts> baseline = baseline_of(train, test);
        for (std::size_t i = 0; i < test.runs.size(); ++i) {
            const RunMeans& run = test.runs[i];
            Sum& sum = by_workload_[run.workload];
            sum.error += errors[i];
            ++sum.runs;
            baseline_error_ += std::abs(baseline[i] / run.power - 1);
        }
    }

    CounterScore score() const {
        CounterScore score;
        score.workloads = by_workload_.size();
        for (const auto& [workload, sum] : by_workload_) {
            score.runs += sum.runs;
            score.mape += sum.error;
            const double mape = sum.error / static_cast<double>(sum.runs);
            if (mape < score.worst_workload_mape) continue;
            score.worst_workload = workload;
            score.worst_workload_mape = mape;
        }
        score.mape /= static_cast<double>(score.runs);
        score.baseline_mape = baseline_error_ / static_cast<double>(score.runs);
        return score;
    }

private:
    struct Sum {
        double error = 0;
        std::size_t runs = 0;
    };

    /// On what the two tables share.
    static std::vector<Watts> baseline_of(const RunTable& train, const RunTable& test) {
        std::vector<std::string> shared;
        std::copy_if(train.counters.begin(), train.counters.end(), std::back_inserter(shared), [&](const auto& event) {
            return std::count(test.counters.begin(), test.counters.end(), event) > 0;
        });
        RunTable alike = with_counters(test, shared);
        for (RunMeans& run : alike.runs) {
            if (!train.runs.front().voltage) run.voltage.reset();
            if (!train.runs.front().temperature) run.temperature.reset();
        }
        return predict_with_baseline(with_counters(train, shared), alike);
    }

    std::map<std::string, Sum> by_workload_;
    double baseline_error_ = 0;
};

}  // namespace

std::vector<Watts> model_powers(const CounterModel& model, const RunTable& table) {
    std::vector<std::string> events;
    for (const CounterTerm& term : model.terms) events.push_back(term.event);
    const RunTable inputs = with_counters(table, events);
    std::vector<Watts> powers;
    for (const RunMeans& run : inputs.runs) {
        powers.push_back(counter_power(model, {run.voltage.value_or(Volts{1}), run.frequency.value_or(Hertz{}),
                                               run.temperature.value_or(Celsius{}), run.rates_per_s}));
    }
    return powers;
}

CounterFit fit_counters(const RunTable& table, std::optional<double> max_error) {
    check_table(table);
    return fit_unchecked(table, max_error);
}

CounterScore cross_validate_counters(const RunTable& table, std::optional<double> max_error) {
    check_table(table);
    Tally tally;
    for_each_fold(table, [&](const RunTable& train, const RunTable& test) {
        tally.add(fit_unchecked(train, max_error).model, train, test);
    });
    return tally.score();
}

CounterScore score_counters(const CounterModel& model, const RunTable& train, const RunTable& test) {
    Tally tally;
    tally.add(model, train, test);
    return tally.score();
}

}  // namespace soctwin

#include "calibration/fit/counter_regression.hpp"

#include <algorithm>
#include <boost/math/tools/minima.hpp>
#include <cmath>
#include <map>
#include <numeric>

#include "calibration/fit/counter_design.hpp"

namespace soctwin {
namespace {

using namespace counter_design;

constexpr std::size_t inner_folds = 10;
/// A run that is off by this share has half its weight (Cauchy's loss).
constexpr double outlier_scale = 0.25;
/// Kept where the table spans under 5 % in voltage or 5 K.
constexpr double assumed_exponent = 2;
constexpr Kelvin assumed_doubling{25};

/// The place of the least cost between `low` and `high`, by Brent's method.
template <typename Cost>
double minimise(double low, double high, const Cost& cost) {
    // Boost's tolerance has an absolute part, so the search runs from 0 to 1 whatever the range.
    constexpr int precision_bits = 14;
    const auto at = [&](double along) { return low + along * (high - low); };
    const auto cost_along = [&](double along) { return cost(at(along)); };
    return at(boost::math::tools::brent_find_minima(cost_along, 0.0, 1.0, precision_bits).first);
}

}  // namespace

struct CounterRegression::Problem {
    struct Fold {
        MatrixXd design;
        VectorXd watts;
        Sums others;
    };

    explicit Problem(const RunTable& runs) : table{runs}, watts{watts_of(runs)}, everything(runs.counters.size()) {
        std::iota(everything.begin(), everything.end(), std::size_t{0});
        lay_out_design();
        // Until there is a prediction to judge them by, the smallest readings must not outweigh the rest.
        weights = watts.cwiseMax(watts.mean() / 2).cwiseAbs2().cwiseInverse();
        for (int round = 0; round < 6; ++round) {
            weigh_runs();
            shape_leakage();
        }
        split_into_folds();
        choose_damping();
    }

    void lay_out_design() {
        const RunMeans& first = table.runs.front();
        shape.device = table.device;
        shape.uses_voltage = first.voltage.has_value();
        shape.leakage_voltage_exponent = first.voltage ? assumed_exponent : 0;
        if (first.frequency) shape.clock = Farads{};
        if (first.temperature) shape.leakage_doubling = assumed_doubling;
        const auto found = std::find(table.counters.begin(), table.counters.end(), cycle_counter);
        if (found != table.counters.end()) cycles = static_cast<std::size_t>(found - table.counters.begin());

        const VectorXd squared_volts = per_run(table, volts_of).cwiseAbs2();
        design.resize(watts.size(), capacitance_column(everything.size()));
        design.col(leakage_column) = leakage_factors();
        design.col(clock_column) = squared_volts.cwiseProduct(per_run(table, hertz_of));
        for (const std::size_t i : everything) {
            const VectorXd per_cycle = per_run(table, [&](const RunMeans& run) {
                return cycles && run.rates_per_s[*cycles] > 0 ? run.rates_per_s[i] / run.rates_per_s[*cycles] : 0;
            });
            design.col(capacitance_column(i)) =
                squared_volts.cwiseProduct(per_run(table, [&](const RunMeans& run) { return run.rates_per_s[i]; }));
            design.col(slope_column(i)) = design.col(capacitance_column(i)).cwiseProduct(per_cycle);
            shape.terms.push_back({table.counters[i], {}, {}, per_cycle.maxCoeff()});
        }
    }

    VectorXd leakage_factors() const {
        return per_run(table, [&](const RunMeans& run) {
            return leakage_factor(shape, Volts{volts_of(run)}, temperature_of(run));
        });
    }

    Columns columns_of(const CounterSet& counters) const {
        const bool has_slopes = damping && cycles && std::binary_search(counters.begin(), counters.end(), *cycles);
        Columns columns{leakage_column};
        if (shape.clock) columns.push_back(clock_column);
        for (const std::size_t i : counters) {
            columns.push_back(capacitance_column(i));
            if (has_slopes && i != *cycles) columns.push_back(slope_column(i));
        }
        return columns;
    }

    VectorXd solve(const Sums& sums, const CounterSet& counters) const {
        return sums.solve(columns_of(counters), damping.value_or(0));
    }

    void weigh_runs() {
        const VectorXd predicted = design * solve({design, watts, weights}, everything);
        for (Index i = 0; i < watts.size(); ++i) {
            // Relative to the smaller of the two, so that a reading near 0 counts as the outlier it is.
            const double least = std::max(std::min(watts[i], predicted[i]), watts[i] / 10);
            const double misfit = (predicted[i] - watts[i]) / least / outlier_scale;
            weights[i] = 1 / (std::pow(std::max(watts[i], predicted[i] / 2), 2) * (1 + misfit * misfit));
        }
    }

    /// The rest of the model is linear, and is solved afresh for each shape that is tried.
    void shape_leakage() {
        Sums sums{design, watts, weights};
        const auto misfit = [&] {
            design.col(leakage_column) = leakage_factors();
            const VectorXd weighted = weights.cwiseProduct(design.col(leakage_column));
            const VectorXd products = design.transpose() * weighted;
            sums.products.col(leakage_column) = products;
            sums.products.row(leakage_column) = products;
            sums.targets[leakage_column] = weighted.dot(watts);
            return weights.dot((design * solve(sums, everything) - watts).cwiseAbs2());
        };
        const VectorXd volts = per_run(table, volts_of);
        const VectorXd celsius = per_run(table, [](const RunMeans& run) { return temperature_of(run).value(); });
        exponent_is_fitted = volts.maxCoeff() > 1.05 * volts.minCoeff();
        doubling_is_fitted = celsius.maxCoeff() > celsius.minCoeff() + 5;
        const auto with_exponent = [&](double exponent) {
            shape.leakage_voltage_exponent = exponent;
            return misfit();
        };
        const auto with_doublings_per_k = [&](double doublings) {
            shape.leakage_doubling = Kelvin{1 / doublings};
            return misfit();
        };
        if (exponent_is_fitted) with_exponent(minimise(0, 8, with_exponent));
        if (doubling_is_fitted) with_doublings_per_k(minimise(1.0 / 1000, 1.0 / 8, with_doublings_per_k));
    }

    void split_into_folds() {
        std::map<std::size_t, Columns> rows_of_fold;
        const std::vector<std::size_t> fold_of = folds_by_workload(table.runs, inner_folds);
        for (std::size_t row = 0; row < fold_of.size(); ++row)
            rows_of_fold[fold_of[row]].push_back(static_cast<Index>(row));
        const Sums all{design, watts, weights};
        for (const auto& [number, rows] : rows_of_fold) {
            Fold fold{design(rows, Eigen::all), watts(rows), all};
            const Sums own{fold.design, fold.watts, weights(rows)};
            fold.others.products -= own.products;
            fold.others.targets -= own.targets;
            // What rounding leaves of a counter that only this fold moves is not evidence.
            for (Index i = 0; i < all.targets.size(); ++i) {
                if (fold.others.products(i, i) < 1e-10 * all.products(i, i)) fold.others.products(i, i) = 0;
            }
            folds.push_back(std::move(fold));
        }
    }

    double validation_error(const CounterSet& counters) const {
        double sum = 0;
        const Columns columns = columns_of(counters);
        for (const Fold& fold : folds) {
            const VectorXd coefficients = solve(fold.others, counters);
            VectorXd misfit = -fold.watts;
            for (const Index column : columns) misfit += coefficients[column] * fold.design.col(column);
            sum += misfit.cwiseQuotient(fold.watts).lpNorm<1>();
        }
        return sum / static_cast<double>(watts.size());
    }

    /// Slopes are used only as far as they help on workloads that the fit has not seen.
    void choose_damping() {
        double least_error = validation_error(everything);
        for (const double tried : {0.3, 0.1, 0.03, 0.01, 0.003}) {
            const std::optional<double> best = std::exchange(damping, tried);
            const double error = validation_error(everything);
            if (error >= least_error) damping = best;
            least_error = std::min(least_error, error);
        }
    }

    CounterModel to_model(const VectorXd& coefficients, const CounterSet& counters) const {
        CounterModel model = shape;
        model.leakage = Watts{coefficients[leakage_column]};
        if (model.clock) model.clock = Farads{coefficients[clock_column]};
        model.terms.clear();
        for (const std::size_t i : counters) {
            model.terms.push_back({table.counters[i], Farads{coefficients[capacitance_column(i)]},
                                   Farads{coefficients[slope_column(i)]}, shape.terms[i].most_per_cycle});
        }
        return model;
    }

    const RunTable& table;
    VectorXd watts;
    CounterSet everything;
    std::optional<std::size_t> cycles;
    /// All of the model but its linear coefficients.
    CounterModel shape;
    bool exponent_is_fitted = false;
    bool doubling_is_fitted = false;
    MatrixXd design;
    VectorXd weights;
    /// Without it there are no slopes.
    std::optional<double> damping;
    std::vector<Fold> folds;
};

std::vector<std::size_t> folds_by_workload(const std::vector<RunMeans>& runs, std::size_t most_folds) {
    std::map<std::string, std::size_t> fold_of;
    for (const RunMeans& run : runs) fold_of[run.workload] = 0;
    std::size_t dealt = 0;
    for (auto& entry : fold_of) entry.second = dealt++ % most_folds;
    std::vector<std::size_t> folds;
    for (const RunMeans& run : runs) folds.push_back(fold_of[run.workload]);
    return folds;
}

CounterRegression::CounterRegression(const RunTable& table) : problem_{std::make_unique<Problem>(table)} {}

CounterRegression::~CounterRegression() = default;

double CounterRegression::validation_error(const CounterSet& counters) const {
    return problem_->validation_error(counters);
}

CounterModel CounterRegression::model(const CounterSet& counters) const {
    const Problem& problem = *problem_;
    return problem.to_model(problem.solve({problem.design, problem.watts, problem.weights}, counters), counters);
}

CounterModelOrigin CounterRegression::origin(const CounterSet& counters) const {
    const Problem& problem = *problem_;
    const auto count = static_cast<Index>(problem.folds.size());
    MatrixXd estimates(problem.design.cols(), count);
    for (Index i = 0; i < count; ++i) {
        estimates.col(i) = problem.solve(problem.folds[static_cast<std::size_t>(i)].others, counters);
    }
    const VectorXd mean = estimates.rowwise().mean();
    const VectorXd errors =
        (estimates.colwise() - mean).rowwise().norm() * std::sqrt(1 - 1 / static_cast<double>(count));
    return {std::filesystem::path{problem.table.name}.filename().string(), problem.table.notes.sha256,
            problem.to_model(errors, counters), problem.exponent_is_fitted, problem.doubling_is_fitted};
}

}  // namespace soctwin

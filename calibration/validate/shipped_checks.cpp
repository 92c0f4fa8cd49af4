#include "calibration/fit/counter_fit.hpp"
#include "calibration/validate/coexecution_checks.hpp"
#include "calibration/validate/mali_sweep.hpp"
#include "calibration/validate/odroid_checks.hpp"
#include "calibration/validate/optimum_checks.hpp"
#include "calibration/validate/pi_heat.hpp"
#include "calibration/validate/policy_checks.hpp"
#include "calibration/validate/shipped.hpp"
#include "calibration/validate/source_alone.hpp"
#include "common/files/bundle.hpp"

namespace soctwin {
namespace {

CheckGroup counter_checks() {
    const auto compute = [](const Subject& subject) {
        const CounterScore score = cross_validate_counters(read_run_table(*subject.data / powmon_table_path));
        return std::vector<Figure>{{score.mape, score.baseline_mape}};
    };
    return {
        {{"counters/a15-power",
          "Predicted. Mean error in A15 power from counters, five folds by workload, the counters chosen within each",
          Check::Unit::fraction, 0.035, "a plain linear model of every counter, on the same folds"}},
        {"xu3-powmon"},
        compute};
}

}  // namespace

Suite shipped_suite() {
    const auto twins = std::make_shared<optic::HeldOutTwins>();
    return {{published_checks(), coexecution_checks(twins), optimum_checks(twins), gain_checks(),
             optic::source_alone_checks(), mali::sweep_checks(), counter_checks(), odroid::xu3_checks(),
             odroid::xu4_checks(), governor_checks(), pi::heat_checks(), thread_cost_checks(), thread_ranking_checks(),
             corun_class_checks()},
            bundle_root() / "results/accuracy.yaml"};
}

}  // namespace soctwin

#include "calibration/studies/shipped_suite.hpp"

#include "calibration/studies/clocks/checks.hpp"
#include "calibration/studies/networks/checks.hpp"
#include "calibration/studies/odroid/checks.hpp"
#include "calibration/studies/optic/checks.hpp"
#include "calibration/studies/powmon/counter_model.hpp"
#include "calibration/studies/prakash/checks.hpp"
#include "calibration/studies/rucl/checks.hpp"
#include "calibration/studies/scheduler/checks.hpp"
#include "calibration/studies/servers/checks.hpp"
#include "calibration/studies/stressberry/checks.hpp"
#include "calibration/studies/ufpel/checks.hpp"
#include "calibration/studies/zhang/checks.hpp"
#include "common/files/bundle.hpp"

namespace soctwin {

Suite shipped_suite() {
    const auto twins = std::make_shared<optic::HeldOutTwins>();
    Suite suite;
    suite.groups = {
        optic::published_checks(),    optic::coexecution_checks(twins),
        optic::optimum_checks(twins), prakash::gain_checks(),
        ufpel::source_alone_checks(), ufpel::rail_checks(),
        clocks::xu3_task_checks(),    clocks::orin_checks(),
        clocks::xavier_checks(),      servers::split_checks(),
        powmon::counter_checks(),     odroid::xu3_checks(),
        odroid::xu4_checks(),         odroid::fan_checks(),
        optic::governor_checks(),     stressberry::cool_down_checks(),
        rucl::thread_cost_checks(),   rucl::best_count_checks(),
        zhang::corun_class_checks(),  scheduler::native_mix_checks(),
        rk3399::network_checks(),
    };
    suite.baseline_file = bundle_root() / "results/accuracy.yaml";
    return suite;
}

}  // namespace soctwin

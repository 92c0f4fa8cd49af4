#pragma once

#include <memory>

#include "calibration/studies/optic/held_out_twins.hpp"

// The checks against the OPTiC paper.
namespace soctwin::optic {

/// The shipped files against the measurements that they were fitted to.
CheckGroup published_checks();

/// The co-execution times, each kernel predicted by a twin that was fitted without it.
CheckGroup coexecution_checks(std::shared_ptr<HeldOutTwins> twins);

/// What `optimize` chooses on those twins, against the optima that the authors found by trying every setting.
CheckGroup optimum_checks(std::shared_ptr<HeldOutTwins> twins);

/// The gains over the interactive and MISER governors, against Table VI.
CheckGroup governor_checks();

}  // namespace soctwin::optic

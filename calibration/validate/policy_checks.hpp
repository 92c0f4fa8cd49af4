#pragma once

#include "calibration/validate/check_group.hpp"

namespace soctwin {

/// OPTiC's gains over the interactive and MISER governors, beside its Table VI.
CheckGroup governor_checks();
/// The thread model against native runs, and against the RuCL paper's ranking.
CheckGroup thread_cost_checks();
CheckGroup thread_ranking_checks();
/// The co-run classes on the A10-7850K, beside Zhang et al.'s.
CheckGroup corun_class_checks();

}  // namespace soctwin

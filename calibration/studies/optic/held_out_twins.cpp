#include "calibration/studies/optic/held_out_twins.hpp"

#include "calibration/studies/boards.hpp"
#include "calibration/studies/optic/board_fit.hpp"
#include "common/yaml/emit.hpp"

namespace soctwin::optic {

const std::vector<KernelTwin>& HeldOutTwins::of(const Subject& subject) {
    std::string board_text = yaml::emit(subject.document(boards::xu3_fanless));
    if (board_text == board_text_) return twins_;
    const Study study = load_study();
    const Platform board = subject.platform(boards::xu3_fanless);
    const BoardFitter fitter{board, study};
    std::vector<KernelTwin> twins;
    for (const Kernel& kernel : study.kernels) {
        if (!kernel.co_runs.empty()) twins.emplace_back(kernel, board).refit_on(fitter.fit(kernel.name).board);
    }
    twins_ = std::move(twins);
    board_text_ = std::move(board_text);
    return twins_;
}

}  // namespace soctwin::optic

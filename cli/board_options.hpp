#pragma once

#include "api/calibration/capture.hpp"
#include "common/console/command_line.hpp"

namespace soctwin::cli {

/// `own`, and then those that say how to reach a board.
inline std::vector<Option> with_board_options(std::vector<Option> own) {
    using Kind = Option::Kind;
    own.insert(own.end(),
               {{"--ssh", Kind::value, "HOST", "Reach the board with ssh"},
                {"--adb", Kind::value, "SERIAL", "Reach the board with adb"},
                {"--bridge", Kind::value, "PATH",
                 "Where soctwin-bridge is on the board, if not on its PATH or in /data/local/tmp"},
                {"--sudo", Kind::flag, "", "Start the bridge with sudo, which must need no password"},
                needing("--ssh", {"--ssh-config", Kind::value, "FILE", "In place of ~/.ssh/config"}),
                {"--pass", Kind::values, "FLAG", "A flag for 'soctwin-bridge campaign': --pass=--stop-at=90C"}});
    return own;
}

inline api::BoardLink board_link(const Arguments& flags) {
    return {flags.value("--ssh"), flags.value("--adb"), flags.value("--ssh-config"), flags.value("--bridge"),
            flags.has("--sudo")};
}

}  // namespace soctwin::cli

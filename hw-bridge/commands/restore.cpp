#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "common/console/program.hpp"
#include "common/text/strings.hpp"
#include "hw-bridge/commands/commands.hpp"
#include "hw-bridge/commands/flags.hpp"

namespace soctwin::bridge {
namespace {

int restore(const Arguments& flags) {
    const Board board = find_board(read_rig_flags(flags).root);
    const std::vector<Undo> writes = Settings{board.root, cli::warn}.recover();
    cli::Json list = cli::Json::array();
    std::string text = writes.empty() ? "nothing to restore\n" : "";
    for (const Undo& write : writes) {
        const std::string file = board.root / write.file;
        list.push_back({{"file", file}, {"value", write.value}});
        text += fmt::format("{} = {}\n", printable(file), printable(write.value));
    }
    flags.has("--json") ? cli::print_json({{"restored", list}}) : cli::print(text);
    return 0;
}

}  // namespace

Command restore_command() {
    return {"restore",
            "Put back the clocks, governors and fan after the bridge was killed",
            "sudo soctwin-bridge restore",
            {sysroot_flag(), cli::json_option()},
            restore};
}

}  // namespace soctwin::bridge

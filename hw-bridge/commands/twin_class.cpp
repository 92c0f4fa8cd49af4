#include "hw-bridge/commands/twin_class.hpp"

#include <fcntl.h>

#include <nlohmann/json.hpp>

#include "common/child_process.hpp"
#include "common/descriptor.hpp"
#include "common/files/companion.hpp"
#include "common/files/temporary_folder.hpp"
#include "common/files/text_file.hpp"
#include "common/scenario_document.hpp"

namespace soctwin::bridge {
namespace {

using Words = std::vector<std::string>;

constexpr std::uint64_t most_printed_bytes = std::uint64_t{1} << 30U;

/// Returns what it printed.
std::string run_step(const Words& words, const std::filesystem::path& scratch) {
    const auto create = [&](const char* name) {
        return Descriptor{open((scratch / name).c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600)};
    };
    const Descriptor output = create("output");
    const Descriptor errors = create("errors");
    const Descriptor nothing{open("/dev/null", O_RDONLY | O_CLOEXEC)};
    if (ChildProcess{{words, nothing.get(), output.get(), {}, false, errors.get()}}.wait() == 0)
        return read_file(scratch / "output", most_printed_bytes);
    const std::string said = read_file(scratch / "errors", most_printed_bytes);
    const std::size_t last = said.rfind("error: ");
    throw RunError{quote(words[1]) + " failed" +
                   (last != said.npos ? ": " + split(said.substr(last + 7), '\n').front() : "")};
}

void pass_on(const Arguments& flags, const Words& names, Words& words) {
    for (const std::string& name : names) {
        for (const std::string& value : flags.values(name)) words.insert(words.end(), {name, value});
    }
}

}  // namespace

SplitTimes simulate_splits(const Arguments& flags, const Words& devices) {
    const std::string twin = companion_path("soctwin");
    const std::string bridge = companion_path("soctwin-bridge");
    if (!is_program(twin))
        throw RunError{
            "this machine has only the bridge; record the program, and run 'soctwin profile' and 'soctwin classify' on "
            "a PC"};
    const TemporaryFolder temporary;
    const std::filesystem::path& scratch = temporary.path();
    Words classify{twin, "classify", "--json"};
    pass_on(flags, {"--platform", "--workload", "--freq", "--governor"}, classify);
    if (flags.has("--platform")) {
        classify.insert(classify.end(), {"--devices", join(devices, ",")});
    } else if (flags.has("--devices")) {
        throw RunError{"its devices have names of their own; add --platform, and name those in --devices"};
    } else {
        Words probe{bridge, "probe", "--write-platform", scratch / "machine.yaml"};
        pass_on(flags, {"--sysroot", "--channel"}, probe);
        run_step(probe, scratch);
        classify.insert(classify.end(), {"--platform", scratch / "machine.yaml"});
    }
    if (!flags.has("--workload")) {
        Words record{bridge, "record", "-o", scratch / "capture"};
        pass_on(flags, {"--sysroot", "--channel"}, record);
        if (flags.has("--from-source")) record.emplace_back("--from-source");
        record.emplace_back("--");
        for (const std::string& word : flags.values("COMMAND")) record.push_back(word);
        run_step(record, scratch);
        run_step({twin, "profile", scratch / "capture/workload.yaml", "-o", scratch / "program.yaml"}, scratch);
        classify.insert(classify.end(), {"--workload", scratch / "program.yaml"});
    }
    if (const auto named = flags.value("--workload");
        !named || load_workload_document(*named).find("commands") != nullptr)
        classify.insert(classify.end(), {"--set", "kernels_only=true"});
    const nlohmann::json splits = nlohmann::json::parse(run_step(classify, scratch)).at("splits");
    SplitTimes times;
    for (std::size_t i = 0; i < times.size(); ++i) times.at(i) = Seconds{splits.at(i).at("time_s").get<double>()};
    return times;
}

}  // namespace soctwin::bridge

#include <fmt/core.h>

#include <set>

#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"
#include "common/trace/capture.hpp"
#include "sim/analytic/stream_runs.hpp"

namespace soctwin::analytic {
namespace {

/// Eq. 11 on steady streams has four terms that the data can tell apart.
constexpr std::size_t least_co_runs = 4;
constexpr std::string_view bandwidth_key = "bandwidth_bytes_per_s.";

using Attributes = std::map<std::string, std::string>;

std::optional<StreamRun> run_of(const Attributes& attributes, const std::string& device, double intensity,
                                const Place& place) {
    const auto number = [&](const std::string& key) {
        const auto found = attributes.find(key);
        try {
            const double value = found != attributes.end() ? parse_quantity(found->second, Dimension::number) : 0;
            if (value > 0) return value;
        } catch (const InputError& error) {
            throw InputError{place, fmt::format("{}: {}", key, error.what())};
        }
        throw InputError{place, fmt::format("it has no {} above 0; capture it again with the clocks set", key)};
    };
    if (attributes.count(std::string{bandwidth_key} + device) == 0) return std::nullopt;
    const BytesPerSecond rate{number(std::string{bandwidth_key} + device)};
    const auto threads = attributes.find("threads." + device);
    return StreamRun{threads != attributes.end() ? threads->second : "",
                     megahertz(number("frequency_mhz." + device)),
                     intensity,
                     {rate, rate}};
}

const StreamRun* same_but_alone(const StreamRun& run, const std::vector<StreamRun>& alone) {
    for (const StreamRun& other : alone) {
        if (other.variant == run.variant && other.clock == run.clock) return &other;
    }
    return nullptr;
}

std::size_t clocks_in(const std::vector<StreamRun>& runs) {
    std::set<Hertz> clocks;
    for (const StreamRun& run : runs) clocks.insert(run.clock);
    return clocks.size();
}

}  // namespace

StreamRuns read_stream_captures(const StreamCaptures& captures, const Platform& platform, DevicePair devices,
                                const StreamRuns& simulated) {
    const std::filesystem::path& folder = captures.folder;
    const Place place{printable(folder.string())};
    if (std::error_code absent; !std::filesystem::is_directory(folder, absent)) {
        throw InputError{place, "there is no such folder; name one that the campaign optic-stream filled"};
    }
    const std::string& cpu_name = platform.devices[devices.cpu].name;
    const std::string& gpu_name = platform.devices[devices.gpu].name;
    StreamRuns runs;
    std::vector<std::pair<StreamRun, StreamRun>> pairs;
    std::string left_out;
    for (const std::filesystem::path& capture : captures_in(folder)) {
        const TraceHeader header = read_capture_header(capture);
        Attributes attributes = header.attributes;
        if (attributes["experiment"] != "stream") continue;
        const Place source{printable(capture.string())};
        const Quality quality = quality_of(header);
        std::optional<std::string> objection = quality.objection(Need::results, captures.is_rehearsal);
        if (objection) objection = left_out = source.name + " is left out: " + *objection;
        if (captures.notice) captures.notice(quality, objection);
        if (objection) continue;
        const auto cpu = run_of(attributes, cpu_name, simulated.cpu.front().intensity, source);
        const auto gpu = run_of(attributes, gpu_name, simulated.gpu.front().intensity, source);
        const auto streamers = std::count_if(attributes.begin(), attributes.end(),
                                             [](const auto& entry) { return starts_with(entry.first, bandwidth_key); });
        if (cpu && gpu && streamers == 2) pairs.emplace_back(*cpu, *gpu);
        if (cpu && streamers == 1) runs.cpu.push_back(*cpu);
        if (gpu && streamers == 1) runs.gpu.push_back(*gpu);
    }
    for (const auto& [cpu, gpu] : pairs) {
        const StreamRun* cpu_alone = same_but_alone(cpu, runs.cpu);
        const StreamRun* gpu_alone = same_but_alone(gpu, runs.gpu);
        if (cpu_alone == nullptr || gpu_alone == nullptr) continue;
        runs.together.push_back({cpu_alone->rates, gpu_alone->rates, cpu_alone->rates.mean / cpu.rates.mean - 1});
    }
    if (clocks_in(runs.cpu) < 2 || clocks_in(runs.gpu) < 2 || runs.together.size() < least_co_runs) {
        throw InputError{
            place, fmt::format("it has STREAM on {} alone at {} clocks, on {} alone at {}, and {} co-runs at "
                               "those clocks; the fit needs 2, 2 and {}, which the campaign optic-stream records{}",
                               cpu_name, clocks_in(runs.cpu), gpu_name, clocks_in(runs.gpu), runs.together.size(),
                               least_co_runs, left_out.empty() ? "" : ". " + left_out)};
    }
    return runs;
}

}  // namespace soctwin::analytic
